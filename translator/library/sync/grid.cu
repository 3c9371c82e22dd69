// Waiting for the whole grid. The portable way is to end the kernel and launch it again; see services::GridState.
#include "translator/library/system/thread_geometry.h"

extern "C" {
extern DEVICE cocl::services::GridState __cocl_grid_state[];  // and the threads' frames after it
}

namespace cocl {
namespace {

// For a grid whose blocks all run at once. Together they add 2^31, so the counter's top bit flips with the last.
DEVICE void waitForResidentBlocks() {
  constexpr uint32_t kTopBit = 1U << 31;
  workGroupBarrier();
  if (threadRank() == 0) {
    const uint32_t others = (groupCount(0) * groupCount(1) * groupCount(2)) - 1;
    uint32_t* arrivals = &__cocl_grid_state->arrivals;
    __nvvm_membar_gl();
    const uint32_t before = __atomic_fetch_add(arrivals, blockRank() == 0 ? kTopBit - others : 1, __ATOMIC_RELAXED);
    while (((__atomic_load_n(arrivals, __ATOMIC_RELAXED) ^ before) & kTopBit) == 0) {
    }
    __nvvm_membar_gl();
  }
  workGroupBarrier();
}

}  // namespace

EXPORT void __cocl_grid_sync() {
  if (__cocl_has_ptx()) {
    waitForResidentBlocks();
  } else {
    __cocl_sync(SyncOperation::Suspend, 0, 0, 0);
  }
}

// These three are for lower-sync.
EXPORT __attribute__((always_inline)) char* __cocl_thread_frame(uint64_t bytes) {
  const uint64_t thread = (static_cast<uint64_t>(blockRank()) * threadsInBlock()) + threadRank();
  return reinterpret_cast<char*>(__cocl_grid_state) + services::kThreadFramesOffset + (thread * bytes);
}

EXPORT __attribute__((always_inline)) bool __cocl_was_relaunched() { return __cocl_grid_state->resumed != 0; }

EXPORT __attribute__((always_inline)) void __cocl_note_end(SyncOperation operation) {
  if (operation == SyncOperation::Suspend) __cocl_grid_state->suspended = 1;
}

}  // namespace cocl
