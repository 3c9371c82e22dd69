// Sub-group functions on a wave of 32 or 64, whose lanes run in lockstep; see sync/sub_group.h.
#include "translator/library/sync/sub_group.h"

namespace cocl {

DEVICE uint32_t backwardPermute(uint32_t byteAddress, uint32_t value)
    OPENCL_EFFECT(u32, "__builtin_amdgcn_ds_bpermute($0, $1)");
DEVICE uint32_t swizzle(uint32_t value, uint32_t pattern) OPENCL_EFFECT(u32, "__builtin_amdgcn_ds_swizzle($0, $1)");
// Older releases of ROCm lack the built-ins for a ballot. 33 is LLVM's number for "not equal".
DEVICE uint64_t lanesNotZero(uint32_t value) OPENCL_EFFECT(u64, "__builtin_amdgcn_uicmp($0, 0u, 33)");
DEVICE void waveRelease() OPENCL_EFFECT(void, "__builtin_amdgcn_fence(__ATOMIC_RELEASE, \"wavefront\")");
DEVICE void waveAcquire() OPENCL_EFFECT(void, "__builtin_amdgcn_fence(__ATOMIC_ACQUIRE, \"wavefront\")");
DEVICE void waveBarrier() OPENCL_EFFECT(void, "__builtin_amdgcn_wave_barrier()");

EXPORT uint32_t __cocl_sub_group_read(uint32_t value, uint32_t item) {
  return backwardPermute(item * sizeof(uint32_t), value);
}

// A swizzle needs no register for an address. Its pattern is three masks of five bits for the lane: and, or, xor.
EXPORT uint32_t __cocl_sub_group_read_xor(uint32_t value, uint32_t distance) {
  return swizzle(value, distance << 10 | (kLanes - 1));
}

EXPORT uint64_t __cocl_sub_group_ballot(bool vote) { return lanesNotZero(vote); }

// These emit no instruction. They only keep the compiler from moving accesses.
EXPORT void __cocl_sub_group_fence() {
  waveRelease();
  waveBarrier();
  waveAcquire();
}

EXPORT bool __cocl_sub_group_reduces(SyncOperation /*operation*/) { return false; }

}  // namespace cocl
