// The primitives behind CUDA's warp functions, as sync points.
#include "cocl/warp.h"
#include "translator/library/primitives.h"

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

}  // namespace

#define SHUFFLE(mode, sourceLane, inRange)                                                                      \
  EXPORT unsigned long long __cocl_shfl_##mode(unsigned mask, unsigned value, unsigned lane, unsigned bounds) { \
    lane &= 31;                                                                                                 \
    const Segment segment(bounds);                                                                              \
    const uint32_t source = (sourceLane);                                                                       \
    return shuffleFrom(mask, value, source, (inRange));                                                         \
  }
SHUFFLE(idx, segment.first | (lane & ~segment.fixedBits), source <= segment.limit)
SHUFFLE(up, ownLane() - lane, ownLane() >= segment.limit + lane)
SHUFFLE(down, ownLane() + lane, source <= segment.limit)
SHUFFLE(bfly, ownLane() ^ lane, source <= segment.limit)

EXPORT unsigned __cocl_activemask() { return __cocl_sync(Operation::Converge, ~0U, 0, 0); }
EXPORT void __cocl_syncwarp(unsigned mask) { __cocl_sync(Operation::WarpSync, mask, 0, 0); }

EXPORT unsigned __cocl_ballot(unsigned mask, int predicate) { return ballot(mask, predicate != 0); }
EXPORT int __cocl_any(unsigned mask, int predicate) { return ballot(mask, predicate != 0) != 0; }
EXPORT int __cocl_all(unsigned mask, int predicate) { return ballot(mask, predicate == 0) == 0; }
EXPORT int __cocl_uni(unsigned mask, int predicate) {
  return (ballot(mask, predicate == 0) == 0) + (ballot(mask, predicate != 0) == 0);
}

#define MATCHES(bits, T)                                                                        \
  EXPORT unsigned __cocl_match_any##bits(unsigned mask, T value) { return match(mask, value); } \
  EXPORT unsigned __cocl_match_all##bits(unsigned mask, T value) {                              \
    const uint32_t participants = ballot(mask, true);                                           \
    return match(mask, value) == participants ? participants : 0;                               \
  }
MATCHES(32, unsigned)
MATCHES(64, unsigned long long)

#define REDUCTION(name, operation)                                      \
  EXPORT unsigned __cocl_reduce_##name(unsigned mask, unsigned value) { \
    return __cocl_sync(Operation::operation, mask, value, 0);           \
  }
REDUCTION(add, ReduceAdd)
REDUCTION(min, ReduceMin)
REDUCTION(max, ReduceMax)
REDUCTION(and, ReduceAnd)
REDUCTION(or, ReduceOr)
REDUCTION(xor, ReduceXor)

}  // namespace cocl
