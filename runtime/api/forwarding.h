// What the generated entry points use that only call another; see api/table.py.
#pragma once

#include <cudaProfiler.h>
#include <cuda_profiler_api.h>

#include <bit>
#include <utility>

#include "runtime/api/driver/entry.h"
#include "runtime/api/exit.h"
#include "runtime/api/thread_state.h"

namespace cocl::runtime {

// While it lasts, stream 0 is the thread's own stream. The headers select the entry points that make one under
// CUDA_API_PER_THREAD_DEFAULT_STREAM, so each source file of a program can choose.
class PerThreadStreamScope {
 public:
  PerThreadStreamScope() = default;
  PerThreadStreamScope(const PerThreadStreamScope&) = delete;
  PerThreadStreamScope& operator=(const PerThreadStreamScope&) = delete;
  ~PerThreadStreamScope() { thisThread().nullStreamIsPerThread = former_; }

 private:
  const bool former_ = std::exchange(thisThread().nullStreamIsPerThread, true);
};

// A value of the driver API as its twin in the runtime API.
template <class Twin, class Value>
Twin twinOf(Value value) {
  if constexpr (requires(Twin twin) { sizeof *value == sizeof *twin; })
    static_assert(sizeof *value == sizeof *std::declval<Twin>());
  return std::bit_cast<Twin>(value);
}

template <class... Parameters, class... Arguments>
CUresult asDriverCall(const char* name, Needs needs, cudaError_t (*runtimeFunction)(Parameters...),
                      Arguments... arguments) {
  const auto call = [&] { return runtimeFunction(twinOf<Parameters>(arguments)...); };
  // The runtime's function knows whether it succeeds at exit.
  return exiting() ? static_cast<CUresult>(call()) : driverCall(call, needs, AtExit::Fail, name);
}

}  // namespace cocl::runtime
