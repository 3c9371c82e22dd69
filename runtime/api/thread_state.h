// What each host thread has of its own: its stack of contexts and its last error.
#pragma once

#include <array>

#include "runtime/stream/context.h"

namespace cocl::runtime {

// It must have no destructor: static destructors call CUDA, and run after the main thread's thread-local ones.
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
// The same, after opening its device and making its legacy stream if that has not happened yet.
Context& activeContext();
// The same, but throws a sticky error.
Context& currentContext();

}  // namespace cocl::runtime
