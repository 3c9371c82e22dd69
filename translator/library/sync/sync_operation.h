// The operations of a sync point, shared by the device library and the passes that lower them.
#pragma once

#include <cstdint>

namespace cocl {

inline constexpr uint32_t kLanes = 32;
inline constexpr uint32_t kLargestBlock = 1024;

// The first argument of __cocl_sync(operation, mask, value, operand), always a constant. A warp operation waits for
// the lanes of `mask` that exist and have not exited: its participants.
enum class SyncOperation : uint32_t {  // NOLINT(performance-enum-size): passed as an i32
  Exited,                              // the state of a finished thread; never an argument
  Barrier,                             // waits for the block
  BarrierCount,                        // ... and gives the number of threads whose `value` is not zero
  Yield,                               // lets other threads run, in a spin loop
  Pause,                               // likewise, but lanes that are ahead still wait for it at a Converge
  Suspend,    // waits until the runtime has launched the kernel again; see kernel_abi::GridState
  Converge,   // a reconvergence point: waits for the lanes that are behind; gives the mask of those here
  WarpSync,   // only waits
  Shuffle,    // gives the `value` of lane `operand` (0 to 31)
  Ballot,     // gives the mask of participants whose `value` is not zero
  Match,      // gives the mask of participants with the caller's `value`
  ReduceAdd,  // these combine the participants' values
  ReduceMin,  // unsigned
  ReduceMax,  // unsigned
  ReduceAnd,
  ReduceOr,
  ReduceXor,
  // Only the forms make these.
  BarrierAny,  // like BarrierCount, in convergent code; but gives any number but 0 for a count, and may for none
  Reread,      // a Shuffle of the values that the sync point before it has exchanged
  Left,        // the state of a thread that waits at the end of a scheduled region
};

constexpr uint32_t bitOf(SyncOperation operation) { return 1U << static_cast<uint32_t>(operation); }

constexpr bool isAmong(SyncOperation operation, uint32_t operations) { return (bitOf(operation) & operations) != 0; }

// Sets of operations, as bits.
inline constexpr uint32_t kBarriers =
    bitOf(SyncOperation::Barrier) | bitOf(SyncOperation::BarrierCount) | bitOf(SyncOperation::BarrierAny);
inline constexpr uint32_t kReductions = bitOf(SyncOperation::ReduceAdd) | bitOf(SyncOperation::ReduceMin) |
                                        bitOf(SyncOperation::ReduceMax) | bitOf(SyncOperation::ReduceAnd) |
                                        bitOf(SyncOperation::ReduceOr) | bitOf(SyncOperation::ReduceXor);
// The operations that give all their participants the same result.
inline constexpr uint32_t kUniformResults = bitOf(SyncOperation::Ballot) | kReductions;
// The operations whose result depends on who the participants are.
inline constexpr uint32_t kCombinations = kUniformResults | bitOf(SyncOperation::Match);
// The operations in which lanes read each other's values.
inline constexpr uint32_t kExchanges = kCombinations | bitOf(SyncOperation::Shuffle);
inline constexpr uint32_t kMaskedOperations = kExchanges | bitOf(SyncOperation::WarpSync);
inline constexpr uint32_t kWarpOperations = kMaskedOperations | bitOf(SyncOperation::Converge);

// The value that leaves a vote or a reduction as it is.
constexpr uint32_t identityOf(SyncOperation operation) {
  return operation == SyncOperation::ReduceMin || operation == SyncOperation::ReduceAnd ? ~0U : 0;
}

// The operations at which a warp needs the rest of its block.
inline constexpr uint32_t kBlockOperations = kBarriers | bitOf(SyncOperation::Yield) | bitOf(SyncOperation::Pause) |
                                             bitOf(SyncOperation::Suspend) | bitOf(SyncOperation::Left);

// How all the lanes of a shuffle find their sources, given one number for all.
enum class ShufflePattern : uint32_t {  // NOLINT(performance-enum-size): passed as an i32
  Broadcast,                            // it is the source
  Butterfly,                            // the source is the lane's number xor it
  Rotation,                             // the source is the lane's number plus it, modulo 32
};

// The forms' share of local memory: a header, and without sub-groups some bytes for each thread.
inline constexpr uint32_t kScratchHeaderBytes = 160;
inline constexpr uint32_t kExchangeBytesPerThread = 8;
inline constexpr uint32_t kSchedulerBytesPerThread = 12;

// What a scheduler knows of a thread. The resumable form keeps it in a variable, which starts as zeros but for
// `isReady`, and fills in the request at each sync point.
struct ScheduledThread {
  SyncOperation operation;  // the arguments of __cocl_sync
  uint32_t mask;
  uint32_t value;
  uint32_t operand;
  uint32_t resumePoint;
  uint32_t isReady;  // to run from there
  uint32_t result;
  uint32_t blockSteps;  // that it has taken
  // These two count from the last of those, where a warp takes steps of its own.
  uint32_t warpSteps;
  uint32_t hasRun;
};

enum class BlockProgress : uint32_t { GoesOn, Finished, Stuck };  // NOLINT(performance-enum-size): returned as an i32

}  // namespace cocl
