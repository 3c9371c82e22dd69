#include "translator/driver/foreign_toolkit.h"

#include <algorithm>
#include <cstdlib>

namespace cocl::driver {
namespace {

// The last two are Coriander's.
constexpr std::string_view kRuntimeLibraries[] = {"cocl", "cuda", "cudart", "cudadevrt", "culibos", "clew", "easycl"};

constexpr std::string_view kNvidiaLibraries[] = {
    "cublas",   "cublasLt",   "cudnn",    "cufft",      "cufftw",   "cufile", "cupti",      "curand",
    "cusolver", "cusolverMg", "cusparse", "cusparseLt", "cutensor", "nccl",   "nppc",       "nppial",
    "nppicc",   "nppidei",    "nppif",    "nppig",      "nppim",    "nppist", "nppisu",     "nppitc",
    "npps",     "nvblas",     "nvfatbin", "nvJitLink",  "nvjpeg",   "nvrtc",  "nvToolsExt", "nvvm"};

template <size_t kCount>
bool isListed(std::string_view name, const std::string_view (&list)[kCount]) {
  if (name.ends_with("_static")) name.remove_suffix(std::string_view("_static").size());
  return std::ranges::find(list, name) != std::end(list);
}

// A toolkit that was installed among other packages, as in /usr or a conda environment, cannot be removed. There it is
// enough that cocl's folders come first.
bool isSharedPrefix(const Path& root) {
  return isFolder(root / "etc") || isFolder(root / "sbin") || isFolder(root / "conda-meta");
}

bool holdsForeignHeaders(const Path& folder) { return isFile(folder / "crt/host_config.h"); }

bool isForeignFolder(const std::string& folder) {
  // The folder is ROOT/include or ROOT/lib64, or one below those, such as stubs and cccl.
  for (const char* up : {"..", "../.."}) {
    const Path root = Path(folder) / up;
    if (!holdsForeignHeaders(root / "include") || isSharedPrefix(root)) continue;
    const Path top = std::string_view(up) == ".." ? Path(folder) : Path(folder) / "..";
    return std::ranges::any_of(Strings{"include", "lib", "lib64"},
                               [&](const std::string& name) { return isSameFile(top, root / name); });
  }
  return false;
}

// Empty if the linker is not given a file's name.
std::string fileNamedBy(const Input& input) {
  if (input.kind == InputKind::Library && input.name.starts_with(':')) return input.name.substr(1);
  if (input.kind == InputKind::Binary || input.kind == InputKind::LinkerOption) return Path(input.name).filename();
  return {};
}

}  // namespace

bool isRuntimeLibrary(const std::string& name) { return isListed(name, kRuntimeLibraries); }

bool isNvidiaLibrary(const std::string& name) { return isListed(name, kNvidiaLibraries); }

void removeForeignToolkit(Options& options) {
  for (Strings* folders : {&options.includeFolders, &options.systemIncludeFolders, &options.libraryFolders}) {
    std::erase_if(*folders, isForeignFolder);
  }
  // The folders of -isystem come after cocl's.
  std::ranges::copy_if(options.includeFolders, std::back_inserter(options.systemIncludeFolders), holdsForeignHeaders);
  std::erase_if(options.includeFolders, holdsForeignHeaders);
  std::erase_if(options.hostOptions, [](const std::string& option) {
    return (option.starts_with("-I") || option.starts_with("-L")) && isForeignFolder(option.substr(2));
  });
  // On Coriander's link line, CLBlast was there for Coriander's own use.
  if (std::ranges::count(options.inputs, Input{InputKind::Library, "easycl"}) > 0)
    std::erase(options.inputs, Input{InputKind::Library, "clblast"});
  for (Input& input : options.inputs) {
    const std::string file = fileNamedBy(input);
    if (!file.starts_with("lib")) continue;
    const size_t end = std::min(file.find(".so"), file.find(".a"));
    if (end == std::string::npos) continue;
    const std::string name = file.substr(3, end - 3);
    if (isRuntimeLibrary(name) || isNvidiaLibrary(name)) input = {InputKind::Library, name};
  }
}

bool searchesForeignHeaders(const Options& options) {
  return holdsForeignHeaders("/usr/local/include") || holdsForeignHeaders("/usr/include") ||
         std::ranges::any_of(options.systemIncludeFolders, holdsForeignHeaders);
}

void removeForeignToolkitFromEnvironment() {
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}) {
    Strings folders = split(environmentVariable(variable), ':');
    if (std::erase_if(folders, isForeignFolder) == 0) continue;
    folders.empty() ? unsetenv(variable) : setenv(variable, join(folders, ":").c_str(), 1);
  }
}

}  // namespace cocl::driver
