// Linked into the benchmark, this keeps device memory on the host and runs the loops of kernels.cpp in place of the
// kernels. The inputs and the checks stay the benchmark's own.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "kernels.h"

namespace {

using bench::openmp::Image;

constexpr std::align_val_t kAlignment{256};  // that of cudaMalloc

std::map<const void*, std::string>& namesByStub() {
  static std::map<const void*, std::string> names;
  return names;
}

std::vector<float> floatsIn(const void* memory, size_t bytes) {
  std::vector<float> floats(bytes / sizeof(float));
  std::memcpy(floats.data(), memory, bytes);
  return floats;
}

}  // namespace

extern "C" {

int __cudaRegisterFunction(void** /*handle*/, const void* stub, const char* /*hostName*/, const char* name) {
  char* start = nullptr;
  const size_t length = std::strtoul(name + std::strlen("_Z"), &start, 10);
  namesByStub()[stub].assign(start, length);
  return 0;
}

cudaError_t cudaLaunchKernel(const void* stub, dim3 /*grid*/, dim3 /*block*/, void** arguments, size_t /*sharedBytes*/,
                             cudaStream_t /*stream*/) {
  bench::openmp::kernels().at(namesByStub().at(stub))(arguments);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  std::snprintf(properties->name, sizeof properties->name, "the host");
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }

cudaError_t cudaMalloc(void** address, size_t bytes) {
  *address = operator new(bytes, kAlignment);
  return cudaSuccess;
}

cudaError_t cudaFree(void* address) {
  operator delete(address, kAlignment);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/) {
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  std::memset(to, value, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void* /*symbol*/, const void* from, size_t bytes, size_t /*offset*/,
                               cudaMemcpyKind /*kind*/) {
  bench::openmp::constants() = floatsIn(from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* /*format*/, size_t width, size_t height,
                            unsigned /*flags*/) {
  *array = reinterpret_cast<cudaArray_t>(new Image{static_cast<int>(width), static_cast<int>(height), {}});
  return cudaSuccess;
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t array, size_t /*x*/, size_t /*y*/, const void* from, size_t pitch,
                                size_t /*rowBytes*/, size_t rows, cudaMemcpyKind /*kind*/) {
  reinterpret_cast<Image*>(array)->pixels = floatsIn(from, rows * pitch);
  return cudaSuccess;
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  delete reinterpret_cast<Image*>(array);
  return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* /*sampling*/, const cudaResourceViewDesc* /*view*/) {
  *texture = reinterpret_cast<cudaTextureObject_t>(resource->res.array.array);
  return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t /*texture*/) { return cudaSuccess; }

}  // extern "C"
