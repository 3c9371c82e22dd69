// Loads PTX through the driver API, and launches its kernels.
#pragma once

#include <cuda.h>

#include <string>

#include "check.h"

inline std::string with_header(const std::string& body) {
  return ".version 8.0\n.target sm_80\n.address_size 64\n" + body;
}

inline CUmodule load(const std::string& body) {
  OK(cudaFree(nullptr));
  CUmodule module = nullptr;
  OK(cuModuleLoadData(&module, with_header(body).c_str()));
  return module;
}

inline CUfunction function(CUmodule module, const char* name) {
  CUfunction found = nullptr;
  OK(cuModuleGetFunction(&found, module, name));
  return found;
}

// One block, with 1 KiB of dynamic shared memory.
template <class... Arguments>
CUresult launch(CUfunction kernel, unsigned threads, Arguments... arguments) {
  void* addresses[] = {static_cast<void*>(&arguments)..., nullptr};
  const CUresult status = cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 1024, nullptr, addresses, nullptr);
  return status != CUDA_SUCCESS ? status : cuCtxSynchronize();
}

// Runs a kernel whose first parameter leads to `count` results.
template <class... Arguments>
std::vector<int> results(CUmodule module, const char* name, unsigned threads, size_t count, Arguments... arguments) {
  int* out = device_array<int>(count);
  OK(launch(function(module, name), threads, out, arguments...));
  return to_host(out, count);
}
