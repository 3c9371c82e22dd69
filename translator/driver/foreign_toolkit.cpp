#include "translator/driver/foreign_toolkit.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace cocl::driver {
namespace {

// The last two are Coriander's.
constexpr std::string_view kRuntimeLibraries[] = {"cocl", "cuda", "cudart", "cudadevrt", "culibos", "clew", "easycl"};

constexpr std::string_view kNvidiaLibraries[] = {"cublas",
                                                 "cublasLt",
                                                 "cudnn",
                                                 "cudnn_adv",
                                                 "cudnn_adv_infer",
                                                 "cudnn_adv_train",
                                                 "cudnn_cnn",
                                                 "cudnn_cnn_infer",
                                                 "cudnn_cnn_train",
                                                 "cudnn_engines_precompiled",
                                                 "cudnn_engines_runtime_compiled",
                                                 "cudnn_graph",
                                                 "cudnn_heuristic",
                                                 "cudnn_ops",
                                                 "cudnn_ops_infer",
                                                 "cudnn_ops_train",
                                                 "cufft",
                                                 "cufft_static_nocallback",
                                                 "cufftw",
                                                 "cufile",
                                                 "cufile_rdma",
                                                 "cufilt",
                                                 "cupti",
                                                 "curand",
                                                 "cusolver",
                                                 "cusolver_lapack",
                                                 "cusolver_metis",
                                                 "cusolverMg",
                                                 "cusparse",
                                                 "cusparseLt",
                                                 "cutensor",
                                                 "cutensorMg",
                                                 "nccl",
                                                 "nppc",
                                                 "nppial",
                                                 "nppicc",
                                                 "nppicom",
                                                 "nppidei",
                                                 "nppif",
                                                 "nppig",
                                                 "nppim",
                                                 "nppist",
                                                 "nppisu",
                                                 "nppitc",
                                                 "npps",
                                                 "nvblas",
                                                 "nvfatbin",
                                                 "nvJitLink",
                                                 "nvjpeg",
                                                 "nvperf_host",
                                                 "nvperf_target",
                                                 "nvptxcompiler",
                                                 "nvrtc",
                                                 "nvrtc-builtins",
                                                 "nvToolsExt",
                                                 "nvtx3interop",
                                                 "nvvm",
                                                 "pcsamplingutil"};

// One of NVIDIA's packages, each of which can be installed without the others. share/package/foreign_headers.txt has
// the same names.
struct Package {
  const char* name;
  const char* header;  // one that only this package has
};
constexpr Package kToolkit = {"toolkit", "crt/host_config.h"};
constexpr Package kPackages[] = {
    kToolkit, {"cudnn", "cudnn.h"}, {"cusparseLt", "cusparseLt.h"}, {"cutensor", "cutensor.h"}, {"nccl", "nccl.h"}};

constexpr const char* kSystemIncludeVariables[] = {"C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};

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

bool holdsForeignHeaders(const Path& folder) { return isFile(folder / kToolkit.header); }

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

// The NAME of -lNAME, for a library that the linker is given in some other way. Empty for anything else.
std::string libraryNamedBy(const Input& input) {
  if (input.kind == InputKind::LinkerOption && input.name.starts_with("-l")) return input.name.substr(2);
  std::string file;
  if (input.kind == InputKind::Library && input.name.starts_with(':')) file = input.name.substr(1);
  if (input.kind == InputKind::Binary || input.kind == InputKind::LinkerOption) file = Path(input.name).filename();
  const size_t end = std::min(file.find(".so"), file.find(".a"));
  return file.starts_with("lib") && end != std::string::npos ? file.substr(3, end - 3) : "";
}

void setFolders(const char* variable, const Strings& folders) {
  folders.empty() ? unsetenv(variable) : setenv(variable, join(folders, ":").c_str(), 1);
}

}  // namespace

bool isRuntimeLibrary(const std::string& name) { return isListed(name, kRuntimeLibraries); }

bool isNvidiaLibrary(const std::string& name) { return isListed(name, kNvidiaLibraries); }

void removeForeignToolkit(Options& options) {
  for (Strings* folders : {&options.includeFolders, &options.systemIncludeFolders, &options.libraryFolders}) {
    std::erase_if(*folders, isForeignFolder);
  }
  std::erase_if(options.hostOptions, [](const std::string& option) {
    return (option.starts_with("-I") || option.starts_with("-L")) && isForeignFolder(option.substr(2));
  });
  // The folders of -isystem come after cocl's.
  std::ranges::copy_if(options.includeFolders, std::back_inserter(options.systemIncludeFolders), holdsForeignHeaders);
  std::erase_if(options.includeFolders, holdsForeignHeaders);
  for (const std::string& option : std::exchange(options.hostOptions, {})) {
    if (option.starts_with("-I") && holdsForeignHeaders(option.substr(2))) {
      options.systemIncludeFolders.push_back(option.substr(2));
    } else if (option.starts_with("-l") && isNvidiaLibrary(option.substr(2))) {
      options.inputs.push_back({InputKind::Library, option.substr(2)});
    } else {
      options.hostOptions.push_back(option);
    }
  }
  // On Coriander's link line, CLBlast was there for Coriander's own use.
  if (std::ranges::count(options.inputs, Input{InputKind::Library, "easycl"}) > 0)
    std::erase(options.inputs, Input{InputKind::Library, "clblast"});
  for (Input& input : options.inputs) {
    const std::string name = libraryNamedBy(input);
    if (isRuntimeLibrary(name) || isNvidiaLibrary(name)) input = {InputKind::Library, name};
  }
}

Strings searchedForeignPackages(const Options& options) {
  Strings folders = {"/usr/local/include", "/usr/include/" COCL_MULTIARCH, "/usr/include"};
  // A folder that the user names may hold a stand-in for one package. It is NVIDIA's only if it has the toolkit too.
  Strings named = options.systemIncludeFolders;
  for (const char* variable : kSystemIncludeVariables) append(named, split(environmentVariable(variable), ':'));
  std::ranges::copy_if(named, std::back_inserter(folders), holdsForeignHeaders);

  Strings packages;
  for (const Package& package : kPackages) {
    if (std::ranges::any_of(folders, [&](const Path& folder) { return isFile(folder / package.header); }))
      packages.emplace_back(package.name);
  }
  return packages;
}

void removeForeignToolkitFromEnvironment() {
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}) {
    Strings folders = split(environmentVariable(variable), ':');
    if (std::erase_if(folders, isForeignFolder) > 0) setFolders(variable, folders);
  }
  // The folders of CPATH come before cocl's, and those of the other two variables after it.
  Strings early = split(environmentVariable("CPATH"), ':');
  Strings shared;
  std::ranges::copy_if(early, std::back_inserter(shared), holdsForeignHeaders);
  if (std::erase_if(early, holdsForeignHeaders) == 0) return;
  setFolders("CPATH", early);
  for (const char* variable : kSystemIncludeVariables) {
    Strings late = shared;
    append(late, split(environmentVariable(variable), ':'));
    setFolders(variable, late);
  }
}

}  // namespace cocl::driver
