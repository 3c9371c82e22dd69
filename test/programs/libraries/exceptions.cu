// Whatever is thrown inside a library comes out as a status. Here the program's operator new throws.
// flags: -lcublas -lcudnn -lcufft -lcurand
#include <cublasLt.h>
#include <cudnn.h>
#include <cufft.h>
#include <curand.h>

#include <new>
#include <stdexcept>

#include "check.h"

thread_local void (*throwAtNextAllocation)() = nullptr;

#ifndef __CUDA_ARCH__
void* operator new(size_t bytes) {
  if (const auto raise = throwAtNextAllocation) {
    throwAtNextAllocation = nullptr;
    raise();
  }
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
#endif

template <class Call, class Status>
void expectStatuses(Call call, Status outOfMemory, Status internalError) {
  throwAtNextAllocation = [] { throw std::bad_alloc(); };
  CHECK(call() == outOfMemory);
  throwAtNextAllocation = [] { throw std::length_error("thrown by the test"); };
  CHECK(call() == internalError);
  throwAtNextAllocation = [] { throw 7; };
  CHECK(call() == internalError);
  CHECK(call() == Status{});
}

int main() {
  cublasLtMatmulDesc_t product;
  expectStatuses([&] { return cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F); },
                 CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_INTERNAL_ERROR);
  cudnnTensorDescriptor_t tensor;
  expectStatuses([&] { return cudnnCreateTensorDescriptor(&tensor); }, CUDNN_STATUS_ALLOC_FAILED,
                 CUDNN_STATUS_INTERNAL_ERROR);
  cufftHandle plan;
  int length = 8;
  expectStatuses([&] { return cufftPlanMany(&plan, 1, &length, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1); },
                 CUFFT_ALLOC_FAILED, CUFFT_INTERNAL_ERROR);
  curandGenerator_t generator;
  expectStatuses([&] { return curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW); },
                 CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_INTERNAL_ERROR);
  return finish();
}
