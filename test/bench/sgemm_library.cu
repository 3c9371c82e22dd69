// cuBLAS's SGEMM in full single precision.
#include <cublas_v2.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "square_product.h"

using namespace bench;

// Linking the library would add its loading to the time that the program takes to start.
static void* cublasFunction(const char* name) {
#ifdef __COCL__
  const std::string file = "libcocl_blas.so";
#else
  const std::string file = "libcublas.so." + std::to_string(CUBLAS_VER_MAJOR);
#endif
  void* const library = dlopen(file.c_str(), RTLD_NOW);
  if (void* const function = library != nullptr ? dlsym(library, name) : nullptr) return function;
  std::fprintf(stderr, "%s\n", dlerror());
  std::exit(1);
}
#define CUBLAS(name) reinterpret_cast<decltype(&(name))>(cublasFunction(#name))

BENCHMARK(cublas_sgemm, Library) {
  const auto sgemm = CUBLAS(cublasSgemm_v2);
  const float one = 1, zero = 0;
  cublasHandle_t handle = nullptr;
  run.expect(CUBLAS(cublasCreate_v2)(&handle), CUBLAS_STATUS_SUCCESS);
  // The matrices are by rows, so the operands change places.
  timeSquareProduct(run, run.size(4096, 1024, 64), [&](const float* a, const float* b, float* c, int n) {
    sgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n);
  });
  run.expect(CUBLAS(cublasDestroy_v2)(handle), CUBLAS_STATUS_SUCCESS);
}
