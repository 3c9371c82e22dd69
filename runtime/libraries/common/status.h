// The failures that every library has. edge.h turns them into the library's own status.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace cocl::library {

// The user sees the text, if there is any. It is a std::exception, since it may also leave an interop::Work.
template <class Status>
struct Failure : std::runtime_error {
  explicit Failure(Status result, const std::string& text = "") : std::runtime_error(text), status(result) {}
  Status status;
};

enum class CommonStatus : uint8_t { InvalidValue, NotSupported, ExecutionFailed };

[[noreturn]] void invalidValue();
// Also tells the user, once, what is not supported.
[[noreturn]] void unsupported(const char* what);
// For the result of a call to the CUDA runtime.
void check(cudaError_t error);

inline void require(bool holds) {
  if (!holds) invalidValue();
}

template <class Status>
void require(bool holds, Status otherwise) {
  if (!holds) throw Failure(otherwise);
}

// What a caller's pointer, which must not be null, points to.
template <class T>
T& at(T* pointer) {
  if (pointer == nullptr) invalidValue();
  return *pointer;
}

}  // namespace cocl::library
