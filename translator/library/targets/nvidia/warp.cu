// The primitives behind CUDA's warp functions, as PTX instructions.
#include "cocl/warp.h"
#include "translator/library/sync/warp_semantics.h"
#include "translator/library/targets/nvidia/ptx.h"

namespace cocl {
namespace {

// A reduction from shuffles, for devices before sm_80.
DEVICE uint32_t reduceByShuffles(uint32_t mask, uint32_t value, SyncOperation operation) {
  uint32_t lanes = __cocl_ballot(mask, 1);
  if (lanes == ~0U) {
    for (uint32_t distance = 16; distance > 0; distance /= 2) {
      value = combine(operation, value, static_cast<uint32_t>(__cocl_shfl_bfly(mask, value, distance, 31)));
    }
    return value;
  }
  uint32_t total = __cocl_shfl_idx(mask, value, __builtin_ctz(lanes), 31);
  while ((lanes &= lanes - 1) != 0) {
    total = combine(operation, total, static_cast<uint32_t>(__cocl_shfl_idx(mask, value, __builtin_ctz(lanes), 31)));
  }
  return total;
}

}  // namespace

// The upper half of the result says whether the source lane was in range.
#define SHUFFLE(mode)                                                                                           \
  EXPORT unsigned long long __cocl_shfl_##mode(unsigned mask, unsigned value, unsigned lane, unsigned bounds) { \
    uint32_t result = 0;                                                                                        \
    uint32_t inRange = 0;                                                                                       \
    asm volatile("{ .reg .pred p; shfl.sync." #mode ".b32 %0|p, %2, %3, %4, %5; selp.u32 %1, 1, 0, p; }"        \
                 : "=r"(result), "=r"(inRange)                                                                  \
                 : "r"(value), "r"(lane), "r"(bounds), "r"(mask));                                              \
    return uint64_t{inRange} << 32 | result;                                                                    \
  }
SHUFFLE(idx)
SHUFFLE(up)
SHUFFLE(down)
SHUFFLE(bfly)

EXPORT unsigned __cocl_activemask() { return PTX_VOLATILE(uint32_t, "=r", "activemask.b32 %0;"); }

EXPORT void __cocl_syncwarp(unsigned mask) { asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory"); }

EXPORT unsigned __cocl_ballot(unsigned mask, int predicate) {
  return PTX_VOLATILE(uint32_t, "=r", "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }",
                      "r"(predicate), "r"(mask));
}

#define VOTE(mode)                                                                                                     \
  EXPORT int __cocl_##mode(unsigned mask, int predicate) {                                                             \
    return PTX_VOLATILE(                                                                                               \
        int, "=r", "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync." #mode ".pred p, p, %2; selp.u32 %0, 1, 0, p; }", \
        "r"(predicate), "r"(mask));                                                                                    \
  }
VOTE(any)
VOTE(all)
VOTE(uni)

#define MATCH(mode, bits, T, constraint)                                                                              \
  EXPORT unsigned __cocl_match_##mode##bits(unsigned mask, T value) {                                                 \
    return PTX_VOLATILE(uint32_t, "=r", "match." #mode ".sync.b" #bits " %0, %1, %2;", constraint(value), "r"(mask)); \
  }
MATCH(any, 32, unsigned, "r")
MATCH(all, 32, unsigned, "r")
MATCH(any, 64, unsigned long long, "l")
MATCH(all, 64, unsigned long long, "l")

#define REDUCTION(name, operation, type)                                                                 \
  EXPORT unsigned __cocl_reduce_##name(unsigned mask, unsigned value) {                                  \
    if (!hasCapability(80)) return reduceByShuffles(mask, value, SyncOperation::operation);              \
    return PTX_VOLATILE(uint32_t, "=r", "redux.sync." #name type " %0, %1, %2;", "r"(value), "r"(mask)); \
  }
REDUCTION(add, ReduceAdd, ".u32")
REDUCTION(min, ReduceMin, ".u32")
REDUCTION(max, ReduceMax, ".u32")
REDUCTION(and, ReduceAnd, ".b32")
REDUCTION(or, ReduceOr, ".b32")
REDUCTION(xor, ReduceXor, ".b32")

}  // namespace cocl
