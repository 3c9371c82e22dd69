// How the library's insides refuse a call. The interface turns a Failure into its result.
#pragma once

#include <curand.h>

#include "runtime/libraries/common/edge.h"

template <>
struct cocl::library::Edge<curandStatus_t> {
  static constexpr std::string_view kName = "cuRAND";
  static constexpr curandStatus_t kSuccess = CURAND_STATUS_SUCCESS;
  static constexpr curandStatus_t kOutOfMemory = CURAND_STATUS_ALLOCATION_FAILED;
  static constexpr curandStatus_t kInternalError = CURAND_STATUS_INTERNAL_ERROR;
  static constexpr curandStatus_t kInvalidValue = CURAND_STATUS_OUT_OF_RANGE;
  static constexpr curandStatus_t kNotSupported = CURAND_STATUS_TYPE_ERROR;
  static constexpr curandStatus_t kExecutionFailed = CURAND_STATUS_LAUNCH_FAILURE;
};

namespace cocl::rand {

using Failure = library::Failure<curandStatus_t>;

curandStatus_t guarded(const auto& body) noexcept { return library::guarded<curandStatus_t>(body); }

using library::require;

}  // namespace cocl::rand
