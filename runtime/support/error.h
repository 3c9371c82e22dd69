// How the runtime fails. An Error becomes a status code at the API's edge.
#pragma once

#include <driver_types.h>

#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "runtime/support/text.h"

namespace cocl::runtime {

class Error : public std::runtime_error {
 public:
  Error(cudaError_t code, const std::string& explanation) : std::runtime_error(explanation), code_(code) {}
  [[nodiscard]] cudaError_t code() const { return code_; }

 private:
  cudaError_t code_;
};

// The explanation is printed for the user. Leave it out only where CUDA fails too and the code says enough.
[[noreturn]] void fail(cudaError_t code, const std::string& explanation = {});
[[noreturn]] void unsupported(const std::string& what);

inline void require(bool holds, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!holds) fail(otherwise);
}

// Dereferences a pointer that the program passed. Throws if it is null.
template <class T>
T& at(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

template <class T>
std::span<T> spanOf(T* first, size_t count) {
  require(first != nullptr || count == 0);
  return {first, count};
}

template <class T>
void setIfWanted(T* pointer, const std::type_identity_t<T>& value) {
  if (pointer != nullptr) *pointer = value;
}

}  // namespace cocl::runtime
