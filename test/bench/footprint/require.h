#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

inline void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(2);
}
