// The cores of the warp functions: PTX on NVIDIA, and the scheduler's operations elsewhere.
#include "cocl/warp.h"
#include "translator/library/intrinsics/ptx.h"

namespace cocl {
namespace {

using Operation = SyncOperation;

DEVICE uint32_t ownLane() { return __nvvm_read_ptx_sreg_laneid(); }

// The lanes that a shuffle may read, from its last operand: a clamp in the low bits and a segment mask in bits 8 to 12.
struct Segment {
  DEVICE explicit Segment(uint32_t bounds)
      : fixedBits(bounds >> 8 & 31), first(ownLane() & fixedBits), limit(first | (bounds & 31 & ~fixedBits)) {}

  uint32_t fixedBits;
  uint32_t first;
  uint32_t limit;
};

DEVICE uint64_t shuffled(uint32_t value, uint32_t inRange) { return uint64_t{inRange} << 32 | value; }

DEVICE uint64_t shuffleFrom(uint32_t mask, uint32_t value, uint32_t source, bool inRange) {
  return shuffled(__cocl_sync(Operation::Shuffle, mask, value, inRange ? source : ownLane()), inRange);
}

DEVICE uint32_t ballot(uint32_t mask, bool predicate) { return __cocl_sync(Operation::Ballot, mask, predicate, 0); }
DEVICE uint32_t match(uint32_t mask, uint32_t value) { return __cocl_sync(Operation::Match, mask, value, 0); }
DEVICE uint32_t match(uint32_t mask, unsigned long long value) {
  return match(mask, static_cast<uint32_t>(value)) & match(mask, static_cast<uint32_t>(value >> 32));
}

// A reduction from shuffles, for NVIDIA's devices before sm_80.
template <class Combine>
DEVICE uint32_t reduceByShuffles(uint32_t mask, uint32_t value, Combine combine) {
  uint32_t lanes = __cocl_ballot(mask, 1);
  if (lanes == ~0U) {
    for (uint32_t distance = 16; distance > 0; distance /= 2) {
      value = combine(value, static_cast<uint32_t>(__cocl_shfl_bfly(mask, value, distance, 31)));
    }
    return value;
  }
  uint32_t total = __cocl_shfl_idx(mask, value, __builtin_ctz(lanes), 31);
  while ((lanes &= lanes - 1) != 0) {
    total = combine(total, static_cast<uint32_t>(__cocl_shfl_idx(mask, value, __builtin_ctz(lanes), 31)));
  }
  return total;
}

}  // namespace

#define SHUFFLE(mode, sourceLane, inRange)                                                                      \
  EXPORT unsigned long long __cocl_shfl_##mode(unsigned mask, unsigned value, unsigned lane, unsigned bounds) { \
    if (__cocl_has_ptx()) {                                                                                     \
      uint32_t result = 0;                                                                                      \
      uint32_t valid = 0;                                                                                       \
      asm volatile("{ .reg .pred p; shfl.sync." #mode ".b32 %0|p, %2, %3, %4, %5; selp.u32 %1, 1, 0, p; }"      \
                   : "=r"(result), "=r"(valid)                                                                  \
                   : "r"(value), "r"(lane), "r"(bounds), "r"(mask));                                            \
      return shuffled(result, valid);                                                                           \
    }                                                                                                           \
    lane &= 31;                                                                                                 \
    const Segment segment(bounds);                                                                              \
    const uint32_t source = (sourceLane);                                                                       \
    return shuffleFrom(mask, value, source, (inRange));                                                         \
  }
SHUFFLE(idx, segment.first | (lane & ~segment.fixedBits), source <= segment.limit)
SHUFFLE(up, ownLane() - lane, ownLane() >= segment.limit + lane)
SHUFFLE(down, ownLane() + lane, source <= segment.limit)
SHUFFLE(bfly, ownLane() ^ lane, source <= segment.limit)

EXPORT unsigned __cocl_activemask() {
  if (__cocl_has_ptx()) return PTX_VOLATILE(uint32_t, "=r", "activemask.b32 %0;");
  return __cocl_sync(Operation::Converge, ~0U, 0, 0);
}

EXPORT void __cocl_syncwarp(unsigned mask) {
  if (__cocl_has_ptx()) {
    asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
  } else {
    __cocl_sync(Operation::WarpSync, mask, 0, 0);
  }
}

EXPORT unsigned __cocl_ballot(unsigned mask, int predicate) {
  if (!__cocl_has_ptx()) return ballot(mask, predicate != 0);
  return PTX_VOLATILE(uint32_t, "=r", "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }",
                      "r"(predicate), "r"(mask));
}

#define VOTE(mode, portable)                                                     \
  EXPORT int __cocl_##mode(unsigned mask, int predicate) {                       \
    if (!__cocl_has_ptx()) return (portable);                                    \
    return PTX_VOLATILE(int, "=r",                                               \
                        "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync." #mode \
                        ".pred p, p, %2; "                                       \
                        "selp.u32 %0, 1, 0, p; }",                               \
                        "r"(predicate), "r"(mask));                              \
  }
VOTE(any, ballot(mask, predicate != 0) != 0)
VOTE(all, ballot(mask, predicate == 0) == 0)
VOTE(uni, (ballot(mask, predicate == 0) == 0) + (ballot(mask, predicate != 0) == 0))

#define MATCHES(bits, T, constraint)                                                                              \
  EXPORT unsigned __cocl_match_any##bits(unsigned mask, T value) {                                                \
    if (!__cocl_has_ptx()) return match(mask, value);                                                             \
    return PTX_VOLATILE(uint32_t, "=r", "match.any.sync.b" #bits " %0, %1, %2;", constraint(value), "r"(mask));   \
  }                                                                                                               \
  EXPORT unsigned __cocl_match_all##bits(unsigned mask, T value) {                                                \
    if (__cocl_has_ptx()) {                                                                                       \
      return PTX_VOLATILE(uint32_t, "=r", "match.all.sync.b" #bits " %0, %1, %2;", constraint(value), "r"(mask)); \
    }                                                                                                             \
    const uint32_t participants = ballot(mask, true);                                                             \
    return match(mask, value) == participants ? participants : 0;                                                 \
  }
MATCHES(32, unsigned, "r")
MATCHES(64, unsigned long long, "l")

#define REDUCTION(name, operation, type, combined)                                                         \
  EXPORT unsigned __cocl_reduce_##name(unsigned mask, unsigned value) {                                    \
    if (!__cocl_has_ptx()) return __cocl_sync(Operation::operation, mask, value, 0);                       \
    if (hasCapability(80)) {                                                                               \
      return PTX_VOLATILE(uint32_t, "=r", "redux.sync." #name type " %0, %1, %2;", "r"(value), "r"(mask)); \
    }                                                                                                      \
    return reduceByShuffles(mask, value, [](uint32_t a, uint32_t b) { return (combined); });               \
  }
REDUCTION(add, ReduceAdd, ".u32", a + b)
REDUCTION(min, ReduceMin, ".u32", a < b ? a : b)
REDUCTION(max, ReduceMax, ".u32", a > b ? a : b)
REDUCTION(and, ReduceAnd, ".b32", a& b)
REDUCTION(or, ReduceOr, ".b32", a | b)
REDUCTION(xor, ReduceXor, ".b32", a ^ b)

}  // namespace cocl
