// What is known about the launches for which a kernel is lowered.
//
// The text form is like a target's: `block=256x1x1+whole-warps+stack=1024+integer=8:42`.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace cocl::image {

using Size = std::array<uint32_t, 3>;

inline constexpr uint32_t kWarpSize = 32;
inline constexpr uint32_t kLargestBlock = 1024;
// CUDA's default for cudaLimitStackSize.
inline constexpr uint32_t kDefaultStackBytes = 1024;
// That of the widest access.
inline constexpr uint32_t kAssumedAlignment = 16;

struct LaunchFacts {
  // Zero if it is not known. Unless `fixesBlock` is set, only a kernel that gains much from it makes use of it, and
  // KernelCode::block then says so.
  Size block{};
  bool fixesBlock = false;
  // The most work-items that a work-group may have, where the block, which must be known, has more threads; else zero.
  uint32_t groupLimit = 0;
  // The block's x is a multiple of 32.
  bool wholeWarps = false;
  // A block that is one thread wide runs as a row of work-items; see Quirks::needsRowsAtBarriers.
  bool flattensBlock = false;
  // Shared memory is kept in global memory.
  bool spills = false;
  // An earlier kernel may have failed, and this one must then do nothing.
  bool guarded = false;
  // Some host memory is at another address on the device, so each global access looks its address up.
  bool translatesAddresses = false;
  // An argument that the code takes for a pointer leads into no allocation, so any access may reach any of them.
  bool strayPointers = false;
  // All global memory that the program's code reaches is the device's own, which the host cannot access.
  bool deviceMemory = false;
  // Each access stays in the buffer that its pointer came with, and offsets of 32 bits reach all of that. It changes
  // only how the driver builds the code; see Quirks::prefersShortOffsets.
  bool shortOffsets = false;
  // What each thread may use for recursion: at least cudaLimitStackSize, and a multiple of 32.
  uint32_t stackBytes = kDefaultStackBytes;
  // If not zero, the kernel declares its dynamic shared memory itself, with this size; see
  // Quirks::takesLargeLocalArrays.
  uint32_t dynamicSharedBytes = 0;
  // If not zero, the code is to be one of several parts of a joined kernel, and its names bear this number. The block
  // must be fixed.
  uint32_t part = 0;

  // The rest specialises a kernel for launches that keep coming back.
  bool specialized = false;  // all of it, and a fixed block, may be ignored where it could change a result
  Size grid{};               // zero if it is not known
  // Each pointer argument leads to an allocation of its own.
  bool separateMemory = false;
  // The offsets in the parameter block of the pointers that are multiples of kAssumedAlignment.
  std::set<uint32_t> alignedPointers;
  // The values of integer arguments, by their offsets in the parameter block. Where a kernel reads one offset at
  // several widths, this is the widest.
  std::map<uint32_t, uint64_t> integers;

  [[nodiscard]] bool knowsBlock() const { return block[0] != 0; }
  [[nodiscard]] LaunchFacts withoutSpecialization() const;
  auto operator<=>(const LaunchFacts&) const = default;
};

std::string toText(const LaunchFacts& facts);
// Applies the items to `base`. Throws std::invalid_argument with the item that it does not know.
LaunchFacts parseLaunchFacts(std::string_view text, LaunchFacts base = {});

}  // namespace cocl::image
