// The barrier for a whole grid. The kernel ends, and the runtime launches it again; see kernel_abi::GridState.
#include "translator/library/system/thread_geometry.h"

extern "C" {
extern DEVICE cocl::kernel_abi::GridState __cocl_grid_state[];  // and the threads' frames after it
}

namespace cocl {

EXPORT void __cocl_grid_sync() { __cocl_sync(SyncOperation::Suspend, 0, 0, 0); }

// PTX reaches the barrier through these two of NVIDIA's device runtime, as Numba's does. The grid is the only group.
EXPORT uint64_t cudaCGGetIntrinsicHandle(uint32_t scope) { return scope; }

EXPORT uint32_t cudaCGSynchronize(uint64_t /*group*/, uint32_t /*flags*/) {
  __cocl_grid_sync();
  return 0;
}

// The resumable form calls these three, to save and restore its threads across launches.
EXPORT __attribute__((always_inline)) char* __cocl_thread_frame(uint64_t bytes) {
  const uint64_t thread = (static_cast<uint64_t>(blockRank()) * threadsInBlock()) + threadRank();
  return reinterpret_cast<char*>(__cocl_grid_state) + kernel_abi::kThreadFramesOffset + (thread * bytes);
}

// Returns whether the kernel was launched again. A frame starts with the thread as its scheduler left it.
EXPORT __attribute__((always_inline)) bool __cocl_resume_thread(ScheduledThread& thread, const ScheduledThread& frame) {
  if (__cocl_grid_state->resumed == 0) return false;
  thread = frame;
  thread.isReady = thread.operation == SyncOperation::Suspend;
  thread.blockSteps = 0;
  return true;
}

EXPORT __attribute__((always_inline)) void __cocl_keep_thread(const ScheduledThread& thread, ScheduledThread& frame) {
  frame = thread;
  if (thread.operation == SyncOperation::Suspend) __cocl_grid_state->suspended = 1;
}

}  // namespace cocl
