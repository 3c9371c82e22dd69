// The edge of both APIs, where an entry point's exceptions become status codes.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstdint>
#include <type_traits>

namespace cocl::runtime {

// Any call of the runtime API does what cuInit does.
inline constinit std::atomic<bool> runtimeInitialized{false};

// A non-owning reference to a callable. With it `guardedCall` need not be a template, so its code is not repeated in
// every entry point.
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

// What a call returns, without running, once the process is exiting. Calls that release or wait succeed, since the exit
// does both for everything.
enum class AtExit : uint8_t { Fail, Succeed };

// Runs an entry point's body and turns its exceptions into a status. It does not run it in a forked child or at exit.
cudaError_t guardedCall(Body body, AtExit atExit, const char* name);
// The same, and the failure becomes the thread's last error.
cudaError_t runtimeCall(Body body, AtExit atExit = AtExit::Fail, const char* name = __builtin_FUNCTION());

}  // namespace cocl::runtime
