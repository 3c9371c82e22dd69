// What the threads of a block or a warp do together.
#pragma once

#include "function_kinds.h"

__COCL_BUILTIN int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__COCL_BUILTIN int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__COCL_BUILTIN int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__COCL_BUILTIN int syncthreads_count(bool predicate) { return __syncthreads_count(predicate); }
__COCL_BUILTIN bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate) != 0; }
__COCL_BUILTIN bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate) != 0; }
__COCL_BUILTIN void __barrier_sync(unsigned barrier) { asm volatile("barrier.sync %0;" : : "r"(barrier) : "memory"); }
__COCL_BUILTIN void __barrier_sync_count(unsigned barrier, unsigned threads) {
  asm volatile("barrier.sync %0, %1;" : : "r"(barrier), "r"(threads) : "memory");
}

// These take the operands of PTX's shfl.sync. The result has the value in its lower half, and in bit 32 whether the
// source lane was in range.
__COCL_COLLECTIVE unsigned long long __cocl_shfl_idx(unsigned mask, unsigned value, unsigned lane, unsigned bounds);
__COCL_COLLECTIVE unsigned long long __cocl_shfl_up(unsigned mask, unsigned value, unsigned lane, unsigned bounds);
__COCL_COLLECTIVE unsigned long long __cocl_shfl_down(unsigned mask, unsigned value, unsigned lane, unsigned bounds);
__COCL_COLLECTIVE unsigned long long __cocl_shfl_bfly(unsigned mask, unsigned value, unsigned lane, unsigned bounds);

__COCL_COLLECTIVE unsigned __cocl_activemask();
__COCL_COLLECTIVE void __cocl_syncwarp(unsigned mask);
__COCL_COLLECTIVE unsigned __cocl_ballot(unsigned mask, int predicate);
__COCL_COLLECTIVE int __cocl_any(unsigned mask, int predicate);
__COCL_COLLECTIVE int __cocl_all(unsigned mask, int predicate);
__COCL_COLLECTIVE int __cocl_uni(unsigned mask, int predicate);
__COCL_COLLECTIVE unsigned __cocl_match_any32(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_match_any64(unsigned mask, unsigned long long value);
__COCL_COLLECTIVE unsigned __cocl_match_all32(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_match_all64(unsigned mask, unsigned long long value);
__COCL_COLLECTIVE unsigned __cocl_reduce_add(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_reduce_min(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_reduce_max(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_reduce_and(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_reduce_or(unsigned mask, unsigned value);
__COCL_COLLECTIVE unsigned __cocl_reduce_xor(unsigned mask, unsigned value);

namespace __cocl {

// Shuffles any trivially copyable value, a word at a time.
template <unsigned long long (&shuffleWord)(unsigned, unsigned, unsigned, unsigned), class T>
__COCL_INLINE __device__ T shuffle(unsigned mask, T value, unsigned lane, int width, unsigned clamp) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  const unsigned bounds = static_cast<unsigned>(32 - width) << 8 | clamp;
#pragma unroll
  for (unsigned& word : words) word = static_cast<unsigned>(shuffleWord(mask, word, lane, bounds));
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

}  // namespace __cocl

#define __COCL_SHUFFLE(name, core, Lane, clamp, T)                                        \
  __COCL_BUILTIN T name##_sync(unsigned mask, T value, Lane lane, int width = 32) {       \
    return __cocl::shuffle<core>(mask, value, static_cast<unsigned>(lane), width, clamp); \
  }                                                                                       \
  __COCL_BUILTIN T name(T value, Lane lane, int width = 32) {                             \
    return name##_sync(__cocl_activemask(), value, lane, width);                          \
  }
#define __COCL_SHUFFLES(T)                                       \
  __COCL_SHUFFLE(__shfl, __cocl_shfl_idx, int, 31, T)            \
  __COCL_SHUFFLE(__shfl_up, __cocl_shfl_up, unsigned, 0, T)      \
  __COCL_SHUFFLE(__shfl_down, __cocl_shfl_down, unsigned, 31, T) \
  __COCL_SHUFFLE(__shfl_xor, __cocl_shfl_bfly, int, 31, T)
#define __COCL_EXCHANGES(T, Bits, bits)                                                   \
  __COCL_SHUFFLES(T)                                                                      \
  __COCL_BUILTIN unsigned __match_any_sync(unsigned mask, T value) {                      \
    return __cocl_match_any##bits(mask, __builtin_bit_cast(Bits, value));                 \
  }                                                                                       \
  __COCL_BUILTIN unsigned __match_all_sync(unsigned mask, T value, int* same) {           \
    const unsigned lanes = __cocl_match_all##bits(mask, __builtin_bit_cast(Bits, value)); \
    *same = lanes != 0;                                                                   \
    return lanes;                                                                         \
  }
__COCL_EXCHANGES(int, unsigned, 32)
__COCL_EXCHANGES(unsigned, unsigned, 32)
__COCL_EXCHANGES(float, unsigned, 32)
__COCL_EXCHANGES(long, unsigned long long, 64)
__COCL_EXCHANGES(unsigned long, unsigned long long, 64)
__COCL_EXCHANGES(long long, unsigned long long, 64)
__COCL_EXCHANGES(unsigned long long, unsigned long long, 64)
__COCL_EXCHANGES(double, unsigned long long, 64)
#undef __COCL_EXCHANGES

__COCL_BUILTIN unsigned __activemask() { return __cocl_activemask(); }
__COCL_BUILTIN void __syncwarp(unsigned mask = 0xFFFFFFFFU) { __cocl_syncwarp(mask); }

__COCL_BUILTIN unsigned __ballot_sync(unsigned mask, int predicate) { return __cocl_ballot(mask, predicate); }
__COCL_BUILTIN int __any_sync(unsigned mask, int predicate) { return __cocl_any(mask, predicate); }
__COCL_BUILTIN int __all_sync(unsigned mask, int predicate) { return __cocl_all(mask, predicate); }
__COCL_BUILTIN int __uni_sync(unsigned mask, int predicate) { return __cocl_uni(mask, predicate); }
__COCL_BUILTIN unsigned __ballot(int predicate) { return __cocl_ballot(__cocl_activemask(), predicate); }
__COCL_BUILTIN int __any(int predicate) { return __cocl_any(__cocl_activemask(), predicate); }
__COCL_BUILTIN int __all(int predicate) { return __cocl_all(__cocl_activemask(), predicate); }

// Flipping the sign bit turns signed order into unsigned order.
#define __COCL_REDUCTION(name, T, flip)                                                                \
  __COCL_BUILTIN T __reduce_##name##_sync(unsigned mask, T value) {                                    \
    return static_cast<T>(__cocl_reduce_##name(mask, static_cast<unsigned>(value) ^ (flip)) ^ (flip)); \
  }
__COCL_REDUCTION(add, int, 0U)
__COCL_REDUCTION(min, int, 0x80000000U)
__COCL_REDUCTION(max, int, 0x80000000U)
__COCL_REDUCTION(add, unsigned, 0U)
__COCL_REDUCTION(min, unsigned, 0U)
__COCL_REDUCTION(max, unsigned, 0U)
__COCL_REDUCTION(and, unsigned, 0U)
__COCL_REDUCTION(or, unsigned, 0U)
__COCL_REDUCTION(xor, unsigned, 0U)
#undef __COCL_REDUCTION
