// The barrier for a whole grid. The kernel ends, and the runtime launches it again; see kernel_abi::GridState.
#include "translator/library/system/thread_geometry.h"

extern "C" {
extern DEVICE cocl::kernel_abi::GridState __cocl_grid_state[];  // and the threads' frames after it
}

namespace cocl {

EXPORT void __cocl_grid_sync() { __cocl_sync(SyncOperation::Suspend, 0, 0, 0); }

// The resumable form calls these three, to save and restore its threads across launches.
EXPORT __attribute__((always_inline)) char* __cocl_thread_frame(uint64_t bytes) {
  const uint64_t thread = (static_cast<uint64_t>(blockRank()) * threadsInBlock()) + threadRank();
  return reinterpret_cast<char*>(__cocl_grid_state) + kernel_abi::kThreadFramesOffset + (thread * bytes);
}

EXPORT __attribute__((always_inline)) bool __cocl_was_relaunched() { return __cocl_grid_state->resumed != 0; }

EXPORT __attribute__((always_inline)) void __cocl_note_end(SyncOperation operation) {
  if (operation == SyncOperation::Suspend) __cocl_grid_state->suspended = 1;
}

}  // namespace cocl
