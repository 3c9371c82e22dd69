#include "runtime/api/entry.h"

#include <algorithm>

#include "runtime/api/registry.h"
#include "runtime/graph/special_nodes.h"
#include "runtime/stream/allocate.h"
#include "runtime/support/background.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"
#include "runtime/texture/texture.h"

namespace cocl::runtime {
namespace {

void activate(Context& context) {
  // Opening a GPU takes a tenth of a second.
  std::stop_source opened;
  if (!context.device.capabilities().isCpu()) background::start([stop = opened.get_token()] { readUnitsAhead(stop); });
  context.legacyStream();
  opened.request_stop();
  arrangeExit();
  context.active = true;
}

struct ThreadStreamOwner {
  ~ThreadStreamOwner() {
    if (isForkedChild()) return;
    for (Context* context : allContexts()) context->releaseThreadStream();
  }
};

// Another thread may have held any lock at the fork, so this takes none of the runtime's.
cudaError_t refuseInForkedChild() {
  constinit static std::atomic<bool> said{false};
  if (!said.exchange(true)) say("CUDA cannot be used in a process that was forked after CUDA had started");
  return cudaErrorInitializationError;
}

struct ErrorEntry {
  int code;
  const char* name;
  const char* text;
  bool ofDriver;
};

#define COCL_RUNTIME_ERROR(name, value, text) {value, #name, text, false},
#define COCL_DRIVER_ERROR(name, value, text) {value, #name, text, true},
constexpr ErrorEntry kErrors[] = {
#include <cocl/errors.def>
};

const char* errorName(int code, bool ofDriver) {
  const auto* found = std::ranges::find_if(
      kErrors, [&](const ErrorEntry& entry) { return entry.code == code && entry.ofDriver == ofDriver; });
  return found == std::end(kErrors) ? nullptr : found->name;
}

}  // namespace

void ThreadState::push(Context& context) {
  if (depth == contexts.size()) unsupported(text("a stack of more than ", depth, " contexts"));
  contexts[depth++] = &context;
}

void ThreadState::replaceTop(Context& context) {
  depth = std::max<size_t>(depth, 1);
  contexts[depth - 1] = &context;
}

ThreadState& thisThread() {
  constinit thread_local ThreadState state;
  return state;
}

Context& boundContext() {
  ThreadState& thread = thisThread();
  if (thread.depth == 0) thread.push(primaryContext(deviceAt(0)));
  Context& context = *thread.top();
  require(!context.destroyed, cudaErrorContextIsDestroyed);
  return context;
}

Context& activeContext() {
  Context& context = boundContext();
  if (!context.active) activate(context);
  return context;
}

Context& currentContext() {
  Context& context = activeContext();
  context.check();
  return context;
}

void resetContext(Context& context) {
  const auto owned = [&](const auto& object) { return &object.context == &context; };
  streamHandles().removeIf(owned);
  eventHandles().removeIf(owned);
  textureHandles().removeIf(owned);
  arrayHandles().removeIf(owned);
  mipmapHandles().removeIf(owned);
  moduleHandles().removeIf(owned);
  functionHandles().removeIf(owned);
  context.reset();
}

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

const char* runtimeErrorName(int code) { return errorName(code, false); }
const char* driverErrorName(int code) { return errorName(code, true); }

const char* errorText(int code) {
  const auto* found = std::ranges::find(kErrors, code, &ErrorEntry::code);
  return found == std::end(kErrors) ? "unrecognized error code" : found->text;
}

std::shared_ptr<Stream> streamOf(cudaStream_t handle) {
  if (handle == nullptr) handle = thisThread().nullStreamIsPerThread ? cudaStreamPerThread : cudaStreamLegacy;
  if (handle == cudaStreamLegacy) return currentContext().legacyStream().shared_from_this();
  if (handle == cudaStreamPerThread) {
    Context& context = currentContext();
    thread_local const ThreadStreamOwner owner;
    return context.threadStream();
  }
  auto stream = streamHandles().get(handle);
  stream->context.check();
  return stream;
}

void createStream(cudaStream_t* handle, unsigned flags, int priority) {
  require(handle != nullptr);
  *handle = streamHandles().add(currentContext().createStream(flags, priority));
}

void destroyStream(cudaStream_t handle) {
  const auto stream = streamHandles().remove(handle);
  stream->context.retire(stream);
}

void createEvent(cudaEvent_t* handle, unsigned flags) {
  require(handle != nullptr);
  *handle = eventHandles().add(std::make_shared<Event>(currentContext(), flags));
}

void freeDeviceMemory(Address address) {
  const AllocationRef allocation = addressSpace().find(address);
  if (!allocation || allocation->origin != Origin::Graph) return freeDevice(address);
  allocation->context->synchronize();
  freeGraphMemory(address);
}

void synchronizeDevice(Context& context) {
  for (const auto& stream : context.streams()) refuseWhileCapturing(*stream);
  context.synchronize();
  context.reportFailedLaunch();
}

void attemptLaunch(Context& context, Body launch, bool callerMayRetry) {
  try {
    launch();
  } catch (const Error& error) {
    // Without an explanation, CUDA refuses the launch in the same way.
    const bool isCoclsOwn = *error.what() != '\0' || error.code() == cudaErrorMemoryAllocation;
    if (isCoclsOwn && !(callerMayRetry && isAboutSize(error.code()))) context.noteFailedLaunch(error.code());
    throw;
  }
}

bool isAboutSize(cudaError_t error) {
  return error == cudaErrorLaunchOutOfResources || error == cudaErrorInvalidConfiguration;
}

HostCall makeHostCall(cudaHostFn_t function, void* userData) {
  require(function != nullptr);
  return {[=] { function(userData); }};
}

cudaFuncCache checkedCacheConfig(unsigned config) {
  require(config <= cudaFuncCachePreferEqual);
  return static_cast<cudaFuncCache>(config);
}

void copyText(const std::string& words, char* buffer, int length) {
  require(buffer != nullptr && length > 0);
  buffer[words.copy(buffer, length - 1)] = '\0';
}

}  // namespace cocl::runtime
