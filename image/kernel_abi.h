// The buffers through which kernels reach the runtime. The device library and the runtime both include this file, and
// it is part of the image format.
#pragma once

#include <array>
#include <cstdint>

namespace cocl::kernel_abi {

// Why a thread stopped. The first fault of a device stays, and becomes its sticky error.
enum Fault : uint8_t {
  kNoFault = 0,
  kAssertFailed = 1,
  kTrapped = 2,
  kStackOverflow = 3,
  kWarpDeadlock = 4,        // a warp operation waits for lanes that never arrive
  kBadFunctionPointer = 5,  // a call through a pointer to no function of its type
};

// Starts the buffer, and `capacity` bytes of records follow it. The runtime sets `capacity` and zeroes the rest.
struct alignas(16) Header {
  uint32_t fault;
  uint32_t capacity;
  uint32_t used;     // raised by compare-and-swap, never beyond `capacity`
  uint32_t dropped;  // how many records did not fit
};

enum RecordKind : uint8_t {
  // The format, then one item for each `*` and each conversion but `%%`. A string (the format, or a %s) is its
  // characters and a NUL, padded to a multiple of 8. Any other item is 8 bytes: a double, or a zero-extended integer
  // that had 64 bits for %p and the modifiers l, ll, j, z and t, and else 32.
  kPrintToStdout = 1,
  kPrintToStderr = 2,
  kChildLaunch = 3,
};

struct Record {
  uint32_t bytes;  // this header included; a multiple of 8
  uint32_t kind;
};

// A record of the launch queue, followed by the child's parameter block. When the parent ends or suspends, the runtime
// runs its children one by one in the order of their records, each with its own descendants. Tail launches wait until
// the parent has ended and all its other children have run.
struct alignas(16) ChildLaunch {
  Record record;
  uint64_t kernel;  // an image::Kernel::address of the parent's module; 0 for a launch that was abandoned
  std::array<uint32_t, 3> grid;
  std::array<uint32_t, 3> block;
  uint32_t sharedBytes;
  uint32_t isTail;
};

// The runtime zeroes this before a launch. A kernel with kNeedsRelaunch waits for the whole grid, or for its children,
// by saving its threads and ending with `suspended` set. The runtime then runs the children, clears `suspended`, sets
// `resumed`, and launches it again with the same arguments. Such a kernel must spill, and run in a single batch.
struct alignas(16) GridState {
  uint32_t suspended;
  uint32_t resumed;
  uint32_t arrivals;  // the kernel's own
};

// The threads' frames start this far after the GridState, which is their greatest alignment. Version 1 has no gap.
inline constexpr uint64_t kThreadFramesOffset = 64;

// What code takes as an argument if it spills, if it was lowered without knowing its block, or if its PTX asks.
// Code that spills is launched in batches of work-groups along x, each with `spillBytes` of every local argument.
struct alignas(16) LaunchShape {
  uint64_t firstBlock;  // the linear number of the batch's first block
  std::array<uint64_t, 3> grid;
  uint64_t spillBytes;
  std::array<uint64_t, 3> block;
  uint32_t dynamicSharedBytes;
  uint32_t staticSharedBytes;
  uint64_t gridId;  // no other launch has it
};

// Where a thread stands in the launch that a part of a joined kernel runs.
struct alignas(8) Place {
  std::array<uint32_t, 3> thread;
  std::array<uint32_t, 3> block;
  std::array<uint32_t, 3> grid;
};

// Starts the device heap, whose `bytes` include it. An index of heapIndexBytes(bytes) follows the heap. The runtime
// zeroes both, and sets `bytes`.
struct HeapHeader {
  uint64_t bytes;
  uint32_t ticket;     // the kernels' own
  uint32_t staleness;  // after each kernel that takes an UnindexedHeap, the runtime stores a new number here, never 0
};

constexpr uint64_t heapIndexBytes(uint64_t heapBytes) { return 256 + (heapBytes / 256); }

// What kernels can ask about their device. The runtime fills it in. Words with a bit for each warp that can be resident
// follow it, then a counter that stands in for a clock, and then the words that lock 64-bit values on a device without
// such atomics. All start as zero.
struct DeviceTable {
  static constexpr int32_t kNoAttribute = INT32_MIN;
  static constexpr uint32_t kLocks = 4096;

  int32_t ordinal;
  int32_t deviceCount;
  uint32_t multiprocessors;
  uint32_t warps;  // of each multiprocessor, like `blocks`
  uint32_t blocks;
  std::array<int32_t, 251> attributes;  // by cudaDeviceAttr

  [[nodiscard]] constexpr uint32_t slotWords() const { return multiprocessors * ((warps + 31) / 32); }
  [[nodiscard]] constexpr uint64_t clockOffset() const {
    return sizeof(DeviceTable) + ((slotWords() + 1) / 2 * sizeof(uint64_t));
  }
  [[nodiscard]] constexpr uint64_t locksOffset() const { return clockOffset() + sizeof(uint64_t); }
  [[nodiscard]] constexpr uint64_t bytes() const { return locksOffset() + (kLocks * sizeof(uint32_t)); }
};

// The address, as a function pointer, of the library's kernel that copies and fills memory for other kernels. The
// program's own functions have higher ones.
inline constexpr uint64_t kTransferKernel = (uint64_t{1} << 46) - 16;

}  // namespace cocl::kernel_abi
