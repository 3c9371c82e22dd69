// Barriers and warp operations in plain OpenCL 1.2, at sync points where the whole block is convergent.
//
// Each exchange is a turn, with one barrier between its writes and its reads. Even and odd turns use different memory,
// so a thread that writes early cannot disturb one that still reads.
#include "translator/library/sync/scratch.h"

namespace cocl {
namespace {

// A warp for warp_semantics.h.
struct Exchange {
  const uint32_t* values;

  template <class Visit>
  INLINE void forEachLane(Visit visit) const {
    for (uint32_t lane = 0; lane < sizeOfWarp(); ++lane) visit(lane);
  }
  [[nodiscard]] INLINE uint32_t valueOf(uint32_t lane) const { return values[lane]; }

  // A vote is a byte of ones or zeros. Of eight bytes, a different bit of each is kept, and a product sums them.
  [[nodiscard]] INLINE uint32_t votes() const {
    const auto* words = static_cast<const uint32_t*>(__builtin_assume_aligned(values, 16));
    uint32_t all = 0;
#pragma unroll
    for (uint32_t first = 0; first < kLanes; first += 8) {
      const uint32_t bits = (words[first / 4] & 0x08040201) | (words[(first / 4) + 1] & 0x80402010);
      all |= bits * 0x01010101 >> 24 << first;
    }
    return all;
  }
};

}  // namespace

// `operation` is a constant. `turn` is a variable of the thread's own, which starts as zero.
EXPORT __attribute__((always_inline)) uint32_t __cocl_sync_in_place(SyncOperation operation, uint32_t mask,
                                                                    uint32_t value, uint32_t operand, uint32_t* turn) {
  using enum SyncOperation;
  if (operation == Yield || operation == Pause) return 0;
  ScratchHeader& header = scratchHeader();
  if (operation == BarrierAny) {
    // A word that an earlier block left may match by chance. All threads then see that alike.
    uint32_t& voted = header.voted[++*turn % 2];
    if (value != 0) voted = *turn;
    workGroupBarrier();
    return voted == *turn ? 1 : 0;
  }
  if (operation == Reread)
    return scratchOfWarp(
        kExchangeBytesPerThread)[(*turn % 2 * kLanes) + sourceLane(operand, laneInWarp(), sizeOfWarp())];
  if (isAmong(operation, kExchanges)) {
    uint32_t* values = scratchOfWarp(kExchangeBytesPerThread) + (++*turn % 2 * kLanes);
    if (operation == Ballot) {
      reinterpret_cast<uint8_t*>(values)[laneInWarp()] = value != 0 ? UINT8_MAX : 0;
    } else {
      values[laneInWarp()] = value;
    }
    workGroupBarrier();
    return resultOf(Exchange{values}, operation, bitOf(operation), mask & existingLanes(), value,
                    sourceLane(operand, laneInWarp(), sizeOfWarp()));
  }
  workGroupBarrier();  // also ends the reads of the previous count
  if (operation != BarrierCount) return existingLanes();
  if (threadRank() == 0) header.counts[0] = 0;
  workGroupBarrier();
  if (value != 0) __atomic_fetch_add(&header.counts[0], 1, __ATOMIC_RELAXED);
  workGroupBarrier();
  return header.counts[0];
}

}  // namespace cocl
