#include "translator/driver/toolkit_environment.h"

#include <algorithm>
#include <cstdlib>

#include "translator/driver/foreign_toolkit.h"
#include "translator/driver/support/installation.h"
#include "translator/driver/support/process.h"

namespace cocl::driver {

void pointEnvironmentAtToolkit() {
  const Path toolkit = Installation().toolkit();
  const auto prepend = [](const char* variable, const Path& folder) {
    const std::string rest = environmentVariable(variable);
    setenv(variable, (folder.string() + (rest.empty() ? "" : ":") + rest).c_str(), 1);
  };
  prepend("PATH", toolkit / "bin");
  prepend("CMAKE_LIBRARY_PATH", toolkit / "lib");
  // For what the build compiles and links itself, ahead of any toolkit in a system folder.
  const Path mirror = Installation().toolkitMirror();
  prepend("LIBRARY_PATH", mirror / "lib");
  for (const char* variable : {"C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) prepend(variable, mirror / "include");
  prepend("PKG_CONFIG_PATH", Installation().runtimeFolder() / "pkgconfig");
  prepend("LD_LIBRARY_PATH", toolkit / "loadable");
  prepend("PYTHONPATH", toolkit / "python");
  for (const char* variable :
       {"CUDA_PATH", "CUDAPATH", "CUDA_HOME", "CUDAHOME", "CUDA_ROOT", "CUDAROOT", "CUDA_DIR", "CUDADIR",
        "CUDA_BIN_PATH", "CUDA_INSTALL_PATH", "CUDA_INSTALL_DIR", "CUDA_TOOLKIT_PATH", "CUDA_TOOLKIT_ROOT",
        "CUDA_TOOLKIT_ROOT_DIR", "CUDAToolkit_ROOT", "CUDNN_ROOT", "CUDNN_ROOT_DIR", "CUDNN_PATH"}) {
    setenv(variable, toolkit.c_str(), 1);
  }
  setenv("CUDA_INC_PATH", (toolkit / "include").c_str(), 1);
  setenv("CUDA_LIB_PATH", (toolkit / "lib64").c_str(), 1);
  for (const char* variable : {"CUDACXX", "NVCC", "CUDA_NVCC_EXECUTABLE"})
    setenv(variable, (toolkit / "bin/nvcc").c_str(), 1);
  // Triton brings NVIDIA's ptxas, and prefers any libcuda.so.1 that the loader's cache lists.
  setenv("TRITON_PTXAS_PATH", (toolkit / "bin/ptxas").c_str(), 1);
  setenv("TRITON_LIBCUDA_PATH", (toolkit / "loadable").c_str(), 1);
  // Projects use NCCL if CMake finds it, and NVIDIA's cannot work. Only a toolchain file lets a variable hide a
  // package.
  if (std::ranges::count(searchedForeignPackages({}), "nccl") > 0)
    setenv("CMAKE_TOOLCHAIN_FILE", (toolkit / "without_nccl.cmake").c_str(), 0);
}

}  // namespace cocl::driver
