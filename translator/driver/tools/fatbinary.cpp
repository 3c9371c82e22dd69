// fatbinary: makes one module image of those for several architectures. An image runs on every device, so one is kept.
#include <algorithm>

#include "image/any_module.h"
#include "image/ptx/loader.h"
#include "translator/driver/options/architecture.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"
#include "translator/driver/support/files.h"
#include "translator/driver/tools/tool.h"

namespace cocl::driver {
namespace {

constexpr ToolOption kOptions[] = {
    {"create", "create", "FILE", "Write the image to this file."},
    {"embedded-fatbin", "fatbin", "FILE", "Write the image as C source, in the array fatbinData."},
    {"image", "im", "profile=ARCH,file=FILE", "Add PTX, or an output of cocl -ptx, -cubin or -fatbin."},
    {"image2", "image2", "kind=KIND,file=FILE", "The same."},
    {"image3", "image3", "kind=KIND,sm=NN,file=FILE", "The same."},
    {"64", "64", "", "Ignored."},
    {"cmdline", "cmdline", "OPTIONS", "Ignored."},
    {"compress", "compress", "", "Ignored."},
    {"compress-all", "compress-all", "", "Ignored."},
    {"compress-mode", "compress-mode", "MODE", "Ignored."},
    {"cuda", "cuda", "", "Ignored."},
    {"debug", "g", "", "Ignored."},
    {"device-c", "c", "", "Ignored."},
    {"ident", "ident", "NAME", "Ignored."},
    {"link", "link", "", "Ignored."},
    {"no-asm", "no-asm", "", "Ignored."},
};

struct InputImage {
  std::string file;
  std::string bytes;
  uint32_t architecture = 0;
};

InputImage readInput(const std::string& specification) {
  const Strings items = splitList(specification);
  const auto item = std::ranges::find_if(items, [](const std::string& text) { return text.starts_with("file="); });
  if (item == items.end()) throw Error("'" + specification + "' has no file=FILE");
  InputImage input;
  input.file = pathIn(item->substr(item->find('=') + 1));
  try {
    input.bytes = readFile(input.file);
    const image::Image module = image::readAnyModule(input.bytes, input.file);
    input.architecture = module.ptxSources.empty() ? module.architecture : ptx::load(module.ptxSources).architecture;
  } catch (const image::FormatError& error) {
    throw Error("'" + input.file + "' is not PTX, and was not written by cocl: " + error.what());
  }
  return input;
}

// The one that cocl compiles when it is asked for all of these architectures.
std::string chooseImage(const std::vector<InputImage>& inputs) {
  std::vector<Architecture> architectures(inputs.size());
  std::ranges::transform(inputs, architectures.begin(),
                         [](const InputImage& input) { return Architecture{input.architecture}; });
  return std::ranges::find(inputs, chooseArchitecture(architectures).number, &InputImage::architecture)->bytes;
}

std::string embeddedSource(const std::string& image) {
  return "static const unsigned long long fatbinData[] = {\n" + arrayElements(image + '\0', sizeof(uint64_t)) +
         "};\n\n"
         "static const struct {\n  int magic, version;\n  const unsigned long long* data;\n  void* unused;\n"
         "} __fatDeviceText __attribute__((unused)) = {0x466243b1, 1, fatbinData, 0};\n";
}

void run(const ToolArguments& arguments) {
  for (const std::string& word : arguments.files) {
    // The value of --compress may stand apart from it.
    if (word != "true" && word != "false") throw Error("'" + word + "' is not an option; --image3 names an input");
  }
  std::vector<InputImage> inputs;
  for (const char* option : {"image", "image2", "image3"}) {
    for (const std::string& specification : arguments.all(option)) inputs.push_back(readInput(specification));
  }
  if (inputs.empty()) throw Error("no input; --image3 names one");
  if (!arguments.has("create") && !arguments.has("embedded-fatbin")) throw Error("no output; --create names one");
  const std::string image = chooseImage(inputs);
  if (const auto file = arguments.last("create")) writeFile(*file, image);
  if (const auto file = arguments.last("embedded-fatbin")) writeFile(*file, embeddedSource(image));
}

}  // namespace
}  // namespace cocl::driver

int main(int argc, char** argv) {
  using namespace cocl::driver;
  return runTool({"fatbinary", "OPTION...", kOptions, run}, {argv + 1, argv + argc});
}
