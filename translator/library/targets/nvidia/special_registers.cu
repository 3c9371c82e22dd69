// The special registers that OpenCL has no function for, and the clock.
#include "translator/library/targets/nvidia/ptx.h"

namespace cocl {

SPECIAL_REGISTER(laneId, "laneid", PTX(uint32_t, "=r", "mov.u32 %0, %%laneid;"))
SPECIAL_REGISTER(multiprocessorId, "smid", PTX_VOLATILE(uint32_t, "=r", "mov.u32 %0, %%smid;"))
SPECIAL_REGISTER(multiprocessorCount, "nsmid", PTX_VOLATILE(uint32_t, "=r", "mov.u32 %0, %%nsmid;"))
SPECIAL_REGISTER(warpId, "warpid", PTX_VOLATILE(uint32_t, "=r", "mov.u32 %0, %%warpid;"))
SPECIAL_REGISTER(warpCount, "nwarpid", PTX_VOLATILE(uint32_t, "=r", "mov.u32 %0, %%nwarpid;"))

EXPORT long long clock64() { return PTX_VOLATILE(uint64_t, "=l", "mov.u64 %0, %%clock64;"); }

EXPORT void __nanosleep(unsigned nanoseconds) { asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds)); }

}  // namespace cocl
