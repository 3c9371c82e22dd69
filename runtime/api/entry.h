// The edge of both APIs: the calling thread's state, the handles, and the turning of exceptions into codes.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/api/exit.h"
#include "runtime/graph/capture.h"
#include "runtime/stream/context.h"
#include "runtime/stream/event.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

// It has no destructor, since static destructors run after the main thread's thread-local ones.
struct ThreadState {
  cudaError_t lastError = cudaSuccess;
  std::array<Context*, 64> contexts{};  // a stack; the last is current
  size_t depth = 0;
  bool nullStreamIsPerThread = false;
  int inDriverCall = 0;
  cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;

  [[nodiscard]] Context* top() const { return depth == 0 ? nullptr : contexts[depth - 1]; }
  void push(Context& context);
  void replaceTop(Context& context);
};

ThreadState& thisThread();

// The thread's context, which becomes device 0's primary one if it has none. Ignores a sticky error.
Context& boundContext();
// The same, ready for work.
Context& activeContext();
// The same, but throws a sticky error.
Context& currentContext();
void resetContext(Context& context);

// Any call of the runtime API does what cuInit does.
inline constinit std::atomic<bool> runtimeInitialized{false};

// A reference to any callable, which keeps the entry points from each having a copy of the code that guards them.
class Body {
 public:
  template <class Callable>
  Body(const Callable& callable)
      : callable_(&callable), call_([](const void* erased) {
          const auto& typed = *static_cast<const Callable*>(erased);
          if constexpr (std::is_void_v<decltype(typed())>) {
            typed();
            return cudaSuccess;
          } else {
            return typed();
          }
        }) {}
  cudaError_t operator()() const { return call_(callable_); }

 private:
  const void* callable_;
  cudaError_t (*call_)(const void*);
};

// What a call does once the process is exiting: fail, or succeed since the exit releases and waits for everything.
enum class AtExit : uint8_t { Fail, Succeed };

cudaError_t guardedCall(Body body, AtExit atExit, const char* name);
// The same, and the failure becomes the thread's last error.
cudaError_t runtimeCall(Body body, AtExit atExit = AtExit::Fail, const char* name = __builtin_FUNCTION());

const char* runtimeErrorName(int code);  // null for an unknown one
const char* driverErrorName(int code);
const char* errorText(int code);

inline HandleTable<Stream>& streamHandles() { return immortal<HandleTable<Stream>>(); }
inline HandleTable<Event>& eventHandles() { return immortal<HandleTable<Event>>(); }

// Also takes the null stream and the two special ones. Throws a sticky error.
std::shared_ptr<Stream> streamOf(cudaStream_t handle);
inline std::shared_ptr<Stream> defaultStream() { return streamOf(nullptr); }

// What the two APIs spell alike.
void createStream(cudaStream_t* handle, unsigned flags, int priority);
void destroyStream(cudaStream_t handle);
void createEvent(cudaEvent_t* handle, unsigned flags);
// Also takes memory that a graph allocated.
void freeDeviceMemory(Address address);
void synchronizeDevice(Context& context);
// Calls `launch`. If cocl cannot run the kernel, the context's next wait fails too. Programs try smaller sizes after
// they have seen an error about size, so such an error is not repeated to a caller that has seen it.
void attemptLaunch(Context& context, Body launch, bool callerMayRetry = false);
bool isAboutSize(cudaError_t error);
HostCall makeHostCall(cudaHostFn_t function, void* userData);
cudaFuncCache checkedCacheConfig(unsigned config);
// As much as fits, and a NUL.
void copyText(const std::string& words, char* buffer, int length);

template <class Status>
void addCallback(cudaStream_t handle, void (*callback)(cudaStream_t, Status, void*), void* userData, unsigned flags) {
  require(callback != nullptr && flags == 0);
  const auto stream = streamOf(handle);
  refuseWhileCapturing(*stream);
  stream->callBack([=](cudaError_t status) { callback(handle, static_cast<Status>(status), userData); });
}

inline cudaError_t readiness(bool ready) { return ready ? cudaSuccess : cudaErrorNotReady; }

}  // namespace cocl::runtime
