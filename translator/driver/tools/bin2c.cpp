// bin2c: prints a file as a C array.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <iterator>

#include "translator/driver/support/error.h"
#include "translator/driver/support/files.h"
#include "translator/driver/tools/tool.h"

namespace cocl::driver {
namespace {

constexpr ToolOption kOptions[] = {
    {"name", "n", "NAME", "Name the array. The default is imageBytes."},
    {"type", "t", "char|short|int|longlong", "Choose the type of its elements. The default is char."},
    {"padd", "p", "BYTE,...", "Append these bytes."},
    {"const", "c", "", "Make the array const."},
    {"static", "st", "", "Make the array static."},
    {"length", "l", "", "Also define NAMELength, the number of elements."},
    {"alignment", "a", "BYTES", "Align the array."},
    {"section", "s", "LITERAL", "Put the array in the section that this C string names."},
    {"stdint", "stdint", "", "Spell longlong as uint64_t."},
    {"nvint", "nvint", "", "Spell longlong as nv_uint64."},
};

struct ElementType {
  std::string_view name;
  const char* spelling;
  size_t bytes;
};
constexpr ElementType kTypes[] = {{"char", "unsigned char", 1},
                                  {"short", "unsigned short", 2},
                                  {"int", "unsigned int", 4},
                                  {"longlong", "unsigned long long", 8}};

long numberIn(const std::string& text) {
  char* end = nullptr;
  const long number = std::strtol(text.c_str(), &end, 0);
  if (text.empty() || *end != '\0') throw Error("'" + text + "' is not a number");
  return number;
}

std::string bytesToPrint(const ToolArguments& arguments) {
  if (arguments.files.size() > 1) throw Error("there is more than one input file");
  std::string bytes = arguments.files.empty() ? std::string(std::istreambuf_iterator<char>(std::cin), {})
                                              : readFile(arguments.files.front());
  for (const std::string& byte : split(join(arguments.all("padd"), ","), ','))
    bytes += static_cast<char>(numberIn(byte));
  return bytes;
}

void run(const ToolArguments& arguments) {
  const std::string typeName = arguments.last("type").value_or("char");
  const ElementType* type = std::ranges::find(kTypes, typeName, &ElementType::name);
  if (type == std::end(kTypes)) throw Error("the type '" + typeName + "' is not one of char, short, int, longlong");
  const std::string name = arguments.last("name").value_or("imageBytes");
  const std::string bytes = bytesToPrint(arguments);

  std::string text;
  std::string spelling = type->spelling;
  const bool isWide = type->bytes == sizeof(uint64_t);
  if (arguments.has("length") || (isWide && arguments.has("stdint"))) text += "#include <stdint.h>\n";
  if (isWide && arguments.has("stdint")) {
    spelling = "uint64_t";
  } else if (isWide && arguments.has("nvint")) {
    text += "typedef unsigned long long nv_uint64;\n";
    spelling = "nv_uint64";
  }
  text += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
  if (arguments.has("static")) text += "static ";
  if (arguments.has("const")) text += "const ";
  text += spelling + " " + name + "[] ";
  if (const auto section = arguments.last("section")) text += "__attribute__ ((section (" + *section + ")))";
  if (const auto alignment = arguments.last("alignment"))
    text += "__attribute__ ((aligned (" + std::to_string(numberIn(*alignment)) + ")))";
  text += "= {\n" + arrayElements(bytes, type->bytes) + "};\n\n";
  if (arguments.has("length"))
    text += "uint32_t " + name + "Length = " + std::to_string((bytes.size() + type->bytes - 1) / type->bytes) + ";\n\n";
  writeFile("-", text + "#ifdef __cplusplus\n}\n#endif\n\n");
}

}  // namespace
}  // namespace cocl::driver

int main(int argc, char** argv) {
  using namespace cocl::driver;
  return runTool({"bin2c", "[OPTION...] [FILE]", kOptions, run}, {argv + 1, argv + argc});
}
