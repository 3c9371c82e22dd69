#include "translator/driver/frontend/nvrtc_environment.h"

#include "translator/driver/device_code.h"

namespace cocl::driver {
namespace {

// NV_IF_TARGET still knows these, for which CUDA 12 does not compile.
constexpr uint32_t kRetiredArchitectures[] = {35, 37};

std::string truthMacro(const std::string& name, bool value) { return "-D" + name + (value ? "=1" : "=0"); }

Strings macros(const Options& options) {
  const DeviceSettings settings = deviceSettings(options);
  Strings macros = {"-D__CUDANVVM__",
                    "-D__EDG__",
                    "-D__EDG_VERSION__=606",
                    "-D__CUDACC_RTC_BUILTIN_VECTOR_TYPES__",
                    "-D__CUDACC_DEVICE_ATOMIC_BUILTINS__",
                    "-D__NVCC_DIAG_PRAGMA_SUPPORT__",
                    "-D__NV_BUILTIN_MOVE_FORWARD",
                    "-D__NV_BUILTIN_INITIALIZER_LIST",
                    truthMacro("__CUDA_FTZ", settings.flushToZero),
                    truthMacro("__CUDA_PREC_DIV", settings.preciseDivision),
                    truthMacro("__CUDA_PREC_SQRT", settings.preciseRoot)};
  const auto describe = [&](uint32_t number) {
    append(macros, {truthMacro("NV_PROVIDES_SM_" + std::to_string(number), settings.architecture >= number),
                    truthMacro("NV_IS_EXACTLY_SM_" + std::to_string(number), settings.architecture == number)});
  };
  for (const uint32_t number : kRetiredArchitectures) describe(number);
  for (const uint32_t number : kListedArchitectures) describe(number);
  append(macros, options.macros);
  return macros;
}

}  // namespace

Strings nvrtcEnvironment(const Session& session) {
  const Options& options = session.options();
  const Path headers = session.installation().nvrtcIncludeFolder();
  Strings arguments = macros(options);
  if (options.standard.empty()) arguments.emplace_back("-std=c++17");
  append(arguments,
         {"-nostdinc", "-include", headers / "cocl/nvrtc/environment.h",
          // The built-in header declares the math functions for both sides. Clang would take them for the C
          // library's, and pass over their fast versions.
          "-Xclang", "-fno-math-builtin",
          // For the `host` in __device__ on a variable, a -default-device that meets no variable, and <nv/target>.
          "-Wno-ignored-attributes", "-Wno-pragma-clang-attribute", "-Wno-macro-redefined",
          "@" + options.nvrtcOptions.string()});
  // A program's own copy of CCCL turns off clang's warnings only if it knows that it meets clang.
  for (const char* library : {"cub/", "cuda/", "nv/", "thrust/"})
    arguments.push_back(std::string("--system-header-prefix=") + library);
  for (const std::string& folder : options.includeFolders) {
    // Programs name the toolkit's folder, whose headers need the standard library.
    if (isFile(Path(folder) / "cocl/device.h")) continue;
    // NVIDIA's headers, which Python packages bring, leave their functions for NVIDIA's NVRTC to define.
    append(arguments, {isFile(Path(folder) / "cuda_fp16.hpp") ? "-idirafter" : "-I", folder});
  }
  append(arguments, {"-isystem", headers, "-isystem", session.installation().includeFolder() / "cccl"});
  for (const std::string& folder : options.systemIncludeFolders) append(arguments, {"-isystem", folder});
  return arguments;
}

}  // namespace cocl::driver
