// Inside the library a failure is an exception. The entry points turn it into a status.
#pragma once

#include <cuda_runtime_api.h>

namespace cocl::blas {

[[noreturn]] void invalidValue();
// Also tells the user, once, that `what` is not supported.
[[noreturn]] void unsupported(const char* what);
void check(cudaError_t error);

inline void require(bool holds) {
  if (!holds) invalidValue();
}

template <class T>
T& at(T* pointer) {
  if (pointer == nullptr) invalidValue();
  return *pointer;
}

}  // namespace cocl::blas
