// Clocks. OpenCL 1.2 has none, so each reading advances a counter: time differences are positive and a loop that waits
// for the clock ends, but they measure nothing.
#include "translator/library/system/device_table.h"

EXPORT long long clock64() {
  constexpr uint64_t kTicksPerReading = 64;
  auto* ticks =
      reinterpret_cast<uint64_t*>(reinterpret_cast<char*>(__cocl_device_table) + __cocl_device_table->clockOffset());
  return __atomic_add_fetch(ticks, kTicksPerReading, __ATOMIC_RELAXED);
}

// CUDA allows a sleep to last no time at all.
EXPORT void __nanosleep(unsigned /*nanoseconds*/) {}
