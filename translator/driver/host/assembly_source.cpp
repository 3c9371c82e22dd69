#include "translator/driver/host/assembly_source.h"
#include "image/escaped.h"

namespace cocl::driver {

Strings assemblyAction() { return {"-S", "-fno-integrated-as", "-fno-addrsig", "-fno-verbose-asm"}; }

std::string sourceHolding(std::string_view assembly) {
  std::string source = "__asm__(\n\".pushsection .text\\n\"\n";
  for (const std::string& line : split(assembly, '\n')) {
    if (line.starts_with("\t.file\t")) continue;
    // Two question marks could start a trigraph.
    source.append("\"").append(image::escaped(line, "\"\\?")).append("\\n\"\n");
  }
  return source + "\".popsection\\n\");\n";
}

}  // namespace cocl::driver
