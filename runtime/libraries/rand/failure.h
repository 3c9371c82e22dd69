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
};

namespace cocl::rand {

using Failure = library::Failure<curandStatus_t>;

curandStatus_t guarded(const auto& body) noexcept { return library::guarded<curandStatus_t>(body); }

inline void require(bool condition, curandStatus_t otherwise) {
  if (!condition) throw Failure{otherwise};
}

}  // namespace cocl::rand
