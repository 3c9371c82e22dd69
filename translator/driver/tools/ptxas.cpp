// ptxas: makes a module image of PTX. The image stores the text, and each kernel is translated when it is launched.
#include <iostream>

#include "image/any_module.h"
#include "image/ptx/loader.h"
#include "translator/driver/support/error.h"
#include "translator/driver/support/files.h"
#include "translator/driver/tools/tool.h"
#include "translator/ptx_units.h"

namespace cocl::driver {
namespace {

constexpr ToolOption kOptions[] = {
    {"output-file", "o", "FILE", "Write the image to this file, and not to elf.o."},
    {"input-as-string", "ias", "PTX", "Take this text as an input."},
    {"fmad", "fmad", "true|false", "Whether a multiplication and an addition without a rounding may be fused."},
    {"disable-warnings", "w", "", "Say nothing of functions that cannot run."},
    {"warning-as-error", "Werror", "", "Fail if a function cannot run."},
    {"gpu-name", "arch", "NAME", "Ignored, like all that follow."},
    {"allow-expensive-optimizations", "allow-expensive-optimizations", "true|false", ""},
    {"compile-only", "c", "", ""},
    {"def-load-cache", "dlcm", "MODE", ""},
    {"def-store-cache", "dscm", "MODE", ""},
    {"device-debug", "g", "", ""},
    {"dont-merge-basicblocks", "no-bb-merge", "", ""},
    {"extensible-whole-program", "ewp", "", ""},
    {"generate-line-info", "lineinfo", "", ""},
    {"m64", "m64", "", ""},
    {"machine", "m", "BITS", ""},
    {"maxrregcount", "maxrregcount", "N", ""},
    {"O0", "O0", "", ""},
    {"O1", "O1", "", ""},
    {"O2", "O2", "", ""},
    {"O3", "O3", "", ""},
    {"O4", "O4", "", ""},
    {"Ofast-compile", "Ofc", "LEVEL", ""},
    {"opt-level", "O", "N", ""},
    {"position-independent-code", "pic", "", ""},
    {"register-usage-level", "regUsageLevel", "N", ""},
    {"return-at-end", "ret-end", "", ""},
    {"split-compile", "split-compile", "N", ""},
    {"suppress-debug-info", "suppress-debug-info", "", ""},
    {"verbose", "v", "", ""},
    {"warn-on-double-precision-use", "warn-double-usage", "", ""},
    {"warn-on-local-memory-usage", "warn-lmem-usage", "", ""},
    {"warn-on-spills", "warn-spills", "", ""},
};

std::vector<image::Image> readInputs(const ToolArguments& arguments) {
  std::vector<image::Image> inputs;
  for (const std::string& text : arguments.all("input-as-string")) inputs.push_back(image::readAnyModule(text, ""));
  for (const std::string& file : arguments.files) {
    try {
      inputs.push_back(image::readAnyModule(readFile(file), file));
    } catch (const image::FormatError& error) {
      throw Error("cannot read '" + file + "' as PTX: " + error.what());
    }
  }
  if (inputs.empty()) throw Error("no input files; --help lists the options");
  return inputs;
}

// The other kernels of a module stay usable, so only a module of nothing else fails.
void reportUnusableFunctions(const image::Image& stored, const ToolArguments& arguments) {
  Strings problems;
  for (const image::PtxSource& source : stored.ptxSources) append(problems, findUnusableFunctions(source));
  const size_t kernels = ptx::load(stored.ptxSources).kernels.size();
  if (!problems.empty() && (kernels <= 1 || arguments.has("warning-as-error"))) throw Error(join(problems, "\n"));
  if (arguments.has("disable-warnings")) return;
  for (const std::string& problem : problems) std::cerr << "ptxas: warning: " << problem << "\n";
}

void run(const ToolArguments& arguments) {
  const Path output = arguments.last("output-file").value_or("elf.o");
  for (const std::string& file : arguments.files) {
    if (isFile(output) && isSameFile(file, output)) throw Error("the output '" + file + "' would overwrite an input");
  }
  std::vector<image::Image> inputs = readInputs(arguments);
  // What cocl -ptx writes is a module image already.
  if (inputs.size() == 1 && inputs.front().ptxSources.empty())
    return writeFile(output,
                     arguments.files.empty() ? *arguments.last("input-as-string") : readFile(arguments.files.front()));
  image::Image stored;
  for (image::Image& input : inputs) {
    if (input.ptxSources.empty()) throw Error("a module image among several inputs; link them with cocl -dlink -cubin");
    for (image::PtxSource& source : input.ptxSources) {
      source.mayFuse &= arguments.last("fmad") != "false";
      stored.ptxSources.push_back(std::move(source));
    }
  }
  reportUnusableFunctions(stored, arguments);
  writeFile(output, image::write(stored));
}

}  // namespace
}  // namespace cocl::driver

int main(int argc, char** argv) {
  using namespace cocl::driver;
  return runTool({"ptxas", "OPTION... FILE...", kOptions, run}, {argv + 1, argv + argc});
}
