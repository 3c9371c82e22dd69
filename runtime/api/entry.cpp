#include "runtime/api/entry.h"

#include "runtime/api/error_names.h"
#include "runtime/api/exit.h"
#include "runtime/api/thread_state.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// Another thread may have held any of the runtime's locks at the fork, so this avoids sayOnce, which takes one.
cudaError_t refuseInForkedChild() {
  constinit static std::atomic<bool> said{false};
  if (!said.exchange(true)) say("CUDA cannot be used in a process that was forked after CUDA had started");
  return cudaErrorInitializationError;
}

}  // namespace

cudaError_t guardedCall(Body body, AtExit atExit, const char* name) {
  if (isForkedChild()) return refuseInForkedChild();
  if (exiting()) return atExit == AtExit::Succeed ? cudaSuccess : cudaErrorCudartUnloading;
  watchThisThreadsExit();
  cudaError_t status = cudaSuccess;
  try {
    status = body();
  } catch (const Error& error) {
    status = error.code();
    if (*error.what() != '\0') {
      sayOnce(error.what());
      if (Context* context = thisThread().top()) context->noteError(status);
    }
  } catch (const std::bad_alloc&) {
    status = cudaErrorMemoryAllocation;
  } catch (const std::exception& error) {
    status = cudaErrorUnknown;
    sayOnce(text(name, " failed: ", error.what()));
  }
  if (logging()) say(text(name, ": ", errorText(status)));
  return status;
}

cudaError_t runtimeCall(Body body, AtExit atExit, const char* name) {
  const cudaError_t status = guardedCall(body, atExit, name);
  ThreadState& thread = thisThread();
  if (status != cudaSuccess && status != cudaErrorNotReady) thread.lastError = status;
  if (!runtimeInitialized) runtimeInitialized = true;
  if (Context* context = thread.top(); context != nullptr && thread.inDriverCall == 0 && !context->heldByRuntime)
    context->heldByRuntime = true;
  return status;
}

}  // namespace cocl::runtime
