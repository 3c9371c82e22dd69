// Inside the library a failure is an exception; the entry points turn it into a status.
#pragma once

#include <cufft.h>

#include "runtime/libraries/common/edge.h"

template <>
struct cocl::library::Edge<cufftResult> {
  static constexpr std::string_view kName = "cuFFT";
  static constexpr cufftResult kSuccess = CUFFT_SUCCESS;
  static constexpr cufftResult kOutOfMemory = CUFFT_ALLOC_FAILED;
  static constexpr cufftResult kInternalError = CUFFT_INTERNAL_ERROR;
  static constexpr cufftResult kInvalidValue = CUFFT_INVALID_VALUE;
  static constexpr cufftResult kNotSupported = CUFFT_NOT_SUPPORTED;
  static constexpr cufftResult kExecutionFailed = CUFFT_EXEC_FAILED;
};

namespace cocl::fft {

using Failure = library::Failure<cufftResult>;

cufftResult guarded(const auto& body) noexcept { return library::guarded<cufftResult>(body); }

using library::at;
using library::check;
using library::require;

}  // namespace cocl::fft
