// Plain C++ that calls the CUDA runtime and a kernel in another file.
#include <cstdio>

#include "saxpy.h"

int main() {
  float values[] = {1, 2, 3, 10, 20, 30};
  float* device = nullptr;
  cudaError_t error = cudaMalloc(&device, sizeof values);
  if (!error) error = cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  if (!error) error = saxpy(3, 2, device, device + 3);
  if (!error) error = cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
  if (error) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("saxpy: %g %g %g\n", values[3], values[4], values[5]);
  return cudaFree(device);
}
