// nvprune: drops the code for other architectures from an object or a library. cocl's hold one image for every device,
// so the file is copied.
#include <regex>

#include "translator/driver/support/error.h"
#include "translator/driver/support/files.h"
#include "translator/driver/tools/tool.h"

namespace cocl::driver {
namespace {

constexpr ToolOption kOptions[] = {
    {"output-file", "o", "FILE", "Write the copy to this file."},
    {"arch", "arch", "ARCH", "Ignored."},
    {"generate-code", "gencode", "SPECIFICATION", "Ignored."},
    {"no-relocatable-elf", "no-relocatable-elf", "", "Ignored."},
    {"verbose", "v", "", "Ignored."},
};

// The toolkit's libraries are linker scripts with a relative path, which would lead nowhere from the copy's folder.
std::string relocated(const std::string& contents, const Path& folder) {
  std::smatch script;
  if (!contents.starts_with("/*") || !std::regex_search(contents, script, std::regex(R"(INPUT\((\.\./.*)\))")))
    return contents;
  const Path library = std::filesystem::weakly_canonical(folder / script.str(1));
  return script.prefix().str() + "INPUT(\"" + library.string() + "\")" + script.suffix().str();
}

void run(const ToolArguments& arguments) {
  if (arguments.files.size() != 1) throw Error("name one object or library");
  const std::optional<std::string> output = arguments.last("output-file");
  if (!output) throw Error("no output; --output-file names one");
  const std::string contents = readFile(arguments.files.front());
  writeFile(*output, relocated(contents, std::filesystem::canonical(arguments.files.front()).parent_path()));
}

}  // namespace
}  // namespace cocl::driver

int main(int argc, char** argv) {
  using namespace cocl::driver;
  return runTool({"nvprune", "OPTION... FILE", kOptions, run}, {argv + 1, argv + argc});
}
