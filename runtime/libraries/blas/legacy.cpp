// The legacy interface, in terms of the current one and a handle for the whole process.
#include <cublas.h>

#include <atomic>
#include <cctype>
#include <string_view>
#include <type_traits>

#include "runtime/libraries/blas/entry.h"

using namespace cocl::blas;

namespace {

Handle sharedHandle;
std::atomic<cublasStatus_t> lastError{CUBLAS_STATUS_SUCCESS};

// A letter's place among `letters` is its value.
template <class Mode>
Mode modeOf(char letter, std::string_view letters) {
  const size_t place = letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(letter))));
  require(place != std::string_view::npos);
  return static_cast<Mode>(place);
}

template <class Wanted, class Given>
Wanted converted(Given& argument) {
  if constexpr (std::is_same_v<Wanted, cublasOperation_t>) {
    return modeOf<Wanted>(argument, "NTC");
  } else if constexpr (std::is_same_v<Wanted, cublasFillMode_t>) {
    return modeOf<Wanted>(argument, "LU");
  } else if constexpr (std::is_same_v<Wanted, cublasDiagType_t>) {
    return modeOf<Wanted>(argument, "NU");
  } else if constexpr (std::is_same_v<Wanted, cublasSideMode_t>) {
    return modeOf<Wanted>(argument, "LR");
  } else if constexpr (std::is_pointer_v<Wanted> && !std::is_pointer_v<Given>) {
    return &argument;
  } else {
    return argument;
  }
}

template <class Result, class... Parameters, class... Arguments>
Result call(cublasStatus_t (*routine)(cublasHandle_t, Parameters...), Arguments... arguments) {
  if constexpr (std::is_void_v<Result>) {
    const cublasStatus_t status = guarded([&] {
      if (const cublasStatus_t failure = routine(&sharedHandle, converted<Parameters>(arguments)...)) fail(failure);
    });
    if (status != CUBLAS_STATUS_SUCCESS) lastError = status;
  } else {
    Result result{};
    call<void>(routine, arguments..., &result);
    return result;
  }
}

}  // namespace

cublasStatus_t cublasInit() {
  cublasHandle_t probe = nullptr;
  const cublasStatus_t status = cublasCreate_v2(&probe);
  delete probe;
  return status;
}

cublasStatus_t cublasShutdown() {
  sharedHandle = {};
  return guarded([] { check(cudaDeviceSynchronize()); });
}

cublasStatus_t cublasGetError() { return lastError.exchange(CUBLAS_STATUS_SUCCESS); }
cublasStatus_t cublasGetVersion(int* version) { return cublasGetVersion_v2(&sharedHandle, version); }
cublasStatus_t cublasSetKernelStream(cudaStream_t stream) { return cublasSetStream_v2(&sharedHandle, stream); }

cublasStatus_t cublasAlloc(int n, int elemSize, void** devicePtr) {
  return guarded([&] {
    require(n > 0 && elemSize > 0);
    check(cudaMalloc(&at(devicePtr), static_cast<size_t>(n) * elemSize));
  });
}

cublasStatus_t cublasFree(void* devicePtr) {
  return cudaFree(devicePtr) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

#define DEFINE(Result, prefix, stem, parameters, ...)                                               \
  Result prefix##stem(__BLAS_OLD_WITHOUT_COMMA(__BLAS_PARAMETERS(parameters))) {                    \
    return call<Result>(prefix##stem##_v2 __BLAS_ARGUMENTS(parameters) __VA_OPT__(, ) __VA_ARGS__); \
  }
#define DEFINE_IN_PLACE(Result, prefix, stem, parameters) DEFINE(Result, prefix, stem, parameters, __b, __ldb)
__BLAS_OLD_ROUTINES(DEFINE)
__BLAS_OLD_TRMMS(DEFINE_IN_PLACE)
