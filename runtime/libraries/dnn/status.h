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
  static constexpr cudnnStatus_t kInvalidValue = CUDNN_STATUS_BAD_PARAM;
  static constexpr cudnnStatus_t kNotSupported = CUDNN_STATUS_NOT_SUPPORTED;
  static constexpr cudnnStatus_t kExecutionFailed = CUDNN_STATUS_EXECUTION_FAILED;
};

namespace cocl::dnn {

[[noreturn]] void fail(cudnnStatus_t status);

using library::at;
using library::check;
using library::require;
using library::unsupported;

// For an enumeration whose values run from 0 to `last`.
template <class Enum>
Enum upTo(Enum value, Enum last) {
  require(static_cast<unsigned>(value) <= static_cast<unsigned>(last));
  return value;
}

template <class T, class Value>
void tell(T* optionalResult, Value value) {
  if (optionalResult != nullptr) *optionalResult = value;
}

void tellSome(int* results, int room, const int* values, int rank);
// Those past the rank get 0.
void tellEach(std::initializer_list<int*> results, const int* values, int rank);

// Tells the program's callback, if it has one for errors.
void logFailure(const char* function, cudnnStatus_t status) noexcept;

cudnnStatus_t guarded(const auto& body, const char* function = __builtin_FUNCTION()) noexcept {
  const cudnnStatus_t status = library::guarded<cudnnStatus_t>(body);
  if (status != CUDNN_STATUS_SUCCESS) logFailure(function, status);
  return status;
}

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
