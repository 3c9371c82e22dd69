// What every entry point does: it checks arguments, hands out results, and turns a failure into a status.
#pragma once

#include <cudnn.h>

#include <initializer_list>

#include "runtime/libraries/common/edge.h"

template <>
struct cocl::library::Edge<cudnnStatus_t> {
  static constexpr std::string_view kName = "cuDNN";
  static constexpr cudnnStatus_t kSuccess = CUDNN_STATUS_SUCCESS;
  static constexpr cudnnStatus_t kOutOfMemory = CUDNN_STATUS_ALLOC_FAILED;
  static constexpr cudnnStatus_t kInternalError = CUDNN_STATUS_INTERNAL_ERROR;
};

namespace cocl::dnn {

[[noreturn]] void fail(cudnnStatus_t status);
// Also tells the user what it is that is not supported.
[[noreturn]] void unsupported(const char* what);
void check(cudaError_t error);

inline void require(bool valid) {
  if (!valid) fail(CUDNN_STATUS_BAD_PARAM);
}

// For an enumeration whose values run from 0 to `last`.
template <class Enum>
Enum upTo(Enum value, Enum last) {
  require(static_cast<unsigned>(value) <= static_cast<unsigned>(last));
  return value;
}

template <class T>
T& at(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

template <class T, class Value>
void tell(T* optionalResult, Value value) {
  if (optionalResult != nullptr) *optionalResult = value;
}

void tellSome(int* results, int room, const int* values, int rank);
// Those past the rank get 0.
void tellEach(std::initializer_list<int*> results, const int* values, int rank);

cudnnStatus_t guarded(const auto& body) noexcept { return library::guarded<cudnnStatus_t>(body); }

template <class Object>
cudnnStatus_t create(Object** made) {
  return guarded([&] {
    Object*& result = at(made);
    result = new Object;
  });
}

template <class Object>
cudnnStatus_t destroy(Object* object) {
  delete object;
  return CUDNN_STATUS_SUCCESS;
}

}  // namespace cocl::dnn
