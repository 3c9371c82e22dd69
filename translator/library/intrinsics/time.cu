// Clocks. OpenCL 1.2 has none, so there each reading moves a counter on: time differences are positive and a loop that
// waits for the clock ends, but they measure nothing.
#include "cocl/c_library.h"
#include "translator/library/intrinsics/ptx.h"

namespace cocl {
namespace {

constexpr uint64_t kTicksPerReading = 64;

DEVICE uint64_t ticks;

DEVICE uint64_t countedTime() { return __atomic_add_fetch(&ticks, kTicksPerReading, __ATOMIC_RELAXED); }

}  // namespace

EXPORT long long clock64() {
  return __cocl_has_ptx() ? PTX_VOLATILE(uint64_t, "=l", "mov.u64 %0, %%clock64;") : countedTime();
}

// CUDA allows a sleep to last no time at all.
EXPORT void __nanosleep(unsigned nanoseconds) {
  if (__cocl_has_ptx()) asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
}

}  // namespace cocl
