#include "runtime/api/driver/entry.h"

#include "runtime/api/error_names.h"
#include "runtime/api/thread_state.h"

namespace cocl::runtime {
namespace {

constinit std::atomic<bool> initializesImplicitly{false};

}  // namespace

CUresult driverCall(Body body, Needs needs, AtExit atExit, const char* name) {
  ThreadState& thread = thisThread();
  const cudaError_t lastError = thread.lastError;
  thread.inDriverCall++;
  const cudaError_t status = guardedCall(
      [&] {
        if (initializesImplicitly && needs == Needs::Context) boundContext();
        require(needs == Needs::Nothing || driverInitialized || runtimeInitialized, cudaErrorInitializationError);
        require(needs != Needs::Context || thread.top() != nullptr, cudaErrorDeviceUninitialized);
        return body();
      },
      atExit, name);
  thread.inDriverCall--;
  thread.lastError = lastError;
  // The driver API has one code for the bad arguments that the runtime API tells apart.
  return driverErrorName(status) != nullptr ? static_cast<CUresult>(status) : CUDA_ERROR_INVALID_VALUE;
}

}  // namespace cocl::runtime

// A program that was built for Coriander calls this as it starts.
extern "C" __attribute__((visibility("default"))) void __cocl_initialize_implicitly() {
  cocl::runtime::initializesImplicitly = cocl::runtime::driverInitialized = true;
}
