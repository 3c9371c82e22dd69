// How the library fails.
#pragma once

#include <cusolver_common.h>

#include "runtime/libraries/common/edge.h"

template <>
struct cocl::library::Edge<cusolverStatus_t> {
  static constexpr std::string_view kName = "cuSOLVER";
  static constexpr cusolverStatus_t kSuccess = CUSOLVER_STATUS_SUCCESS;
  static constexpr cusolverStatus_t kOutOfMemory = CUSOLVER_STATUS_ALLOC_FAILED;
  static constexpr cusolverStatus_t kInternalError = CUSOLVER_STATUS_INTERNAL_ERROR;
  static constexpr cusolverStatus_t kInvalidValue = CUSOLVER_STATUS_INVALID_VALUE;
  static constexpr cusolverStatus_t kNotSupported = CUSOLVER_STATUS_NOT_SUPPORTED;
  static constexpr cusolverStatus_t kExecutionFailed = CUSOLVER_STATUS_EXECUTION_FAILED;
};

namespace cocl::solver {

using library::at;
using library::check;
using library::require;
using library::unsupported;

cusolverStatus_t guarded(const auto& body) noexcept { return library::guarded<cusolverStatus_t>(body); }

// For a call that gives the host a result, and so must wait for the stream.
inline void requireNoCapture(cudaStream_t stream, const std::string& what) {
  cudaStreamCaptureStatus status{};
  check(cudaStreamIsCapturing(stream, &status));
  if (status != cudaStreamCaptureStatusNone) unsupported(("capturing " + what).c_str());
}

template <class Object>
Object& initialized(Object* object, cusolverStatus_t otherwise = CUSOLVER_STATUS_NOT_INITIALIZED) {
  require(object != nullptr, otherwise);
  return *object;
}

}  // namespace cocl::solver
