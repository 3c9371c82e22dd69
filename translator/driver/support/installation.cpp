#include "translator/driver/support/installation.h"

#include "translator/driver/support/error.h"
#include "translator/driver/support/text.h"

namespace cocl::driver {
namespace {

[[noreturn]] void failToFind(const std::string& what, const std::string& searched) {
  throw Error("cannot find " + what + "; searched " + searched);
}

Path require(const std::string& what, const Path& file) {
  if (!isFile(file)) failToFind(what, file.string() + ". The installation is incomplete");
  return file;
}

// The file that an environment variable names, or nothing if it is not set.
std::optional<Path> overridden(const std::string& what, const char* variable) {
  Path file = environmentVariable(variable);
  if (file.empty()) return std::nullopt;
  if (!isFile(file)) failToFind(what, file.string() + ", which " + variable + " names");
  return file;
}

}  // namespace

Installation::Installation() : prefix_(std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path()) {}

Path Installation::clang() const {
  if (std::optional<Path> chosen = overridden("clang " COCL_LLVM_MAJOR, "COCL_CLANG")) return *chosen;
  if (isFile(COCL_CLANG_PATH)) return COCL_CLANG_PATH;
  if (std::optional<Path> found = findOnPath("clang++-" COCL_LLVM_MAJOR)) return *found;
  failToFind("clang " COCL_LLVM_MAJOR,
             COCL_CLANG_PATH " and PATH for clang++-" COCL_LLVM_MAJOR ". Install it, or name it in COCL_CLANG");
}

Path Installation::customDeviceLibrary() {
  return overridden("the device library", "COCL_DEVICE_LIBRARY").value_or("");
}

Path Installation::deviceLibraryFolder() const {
  return require("the device library", prefix_ / "lib/cocl/translator/common.bc").parent_path();
}

Path Installation::deviceLister() const { return require("the device lister", prefix_ / "lib/cocl/cocl-devices"); }
Path Installation::selfTest() const { return require("the self-test", prefix_ / "lib/cocl/cocl-self-test"); }
Path Installation::cacheWarmer() const { return require("the cache's warmer", prefix_ / "lib/cocl/cocl-warm-cache"); }

Path Installation::diagnosticsPlugin() const {
  return require("the plug-in for clang", prefix_ / "lib/cocl/diagnostics.so");
}

Path Installation::lambdaTraitsPlugin() const {
  return require("the plug-in for clang", prefix_ / "lib/cocl/lambda_traits.so");
}

Path Installation::openMpLibrary() const { return require("the OpenMP library", prefix_ / "lib/cocl/openmp.bc"); }

Path Installation::runtimeFolder() const { return require("the runtime", prefix_ / "lib/libcocl.so").parent_path(); }

Path Installation::toolkit() const {
  return require("the toolkit folder", prefix_ / "lib/cocl/toolkit/bin/nvcc").parent_path().parent_path();
}

Path Installation::toolkitMirror() const {
  return require("the toolkit's mirror", prefix_ / "lib/cocl/mirror/lib/libcudart.so").parent_path().parent_path();
}

Path Installation::includeFolder() const {
  return require("cocl's headers", prefix_ / "lib/cocl/toolkit/include/cuda_runtime.h").parent_path();
}

Path Installation::nvrtcIncludeFolder() const {
  return require("NVRTC's headers", prefix_ / "lib/cocl/nvrtc/cuda_runtime.h").parent_path();
}

Path Installation::corianderFolder() const {
  return require("the files for Coriander's programs", prefix_ / "lib/cocl/coriander/start.o").parent_path();
}

Path Installation::absentIncludeFolder() const {
  return require("cocl's guard headers", prefix_ / "lib/cocl/absent/nccl/nccl.h").parent_path().parent_path();
}

Path Installation::hostIncludeFolder() const {
  return require("cocl's host headers", prefix_ / "lib/cocl/include/omp.h").parent_path();
}

}  // namespace cocl::driver
