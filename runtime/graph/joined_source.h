// The OpenCL C of a joined kernel, which runs the blocks of many small launches, its steps, in one launch.
//
// Each work-group runs one block of one step. It first waits until the step before has counted all its blocks as done.
// That cannot deadlock on a driver that starts work-groups in order, since all that it waits for have started. Groups
// of later steps start early and wait, which hides their start. Steps that form a chain (see chain.h) share their
// groups.
#pragma once

#include <span>
#include <string>

#include "image/kernel_code.h"
#include "image/target.h"

namespace cocl::runtime {

inline constexpr const char* kJoinedEntry = "joined";

// The kernel takes a table of 32-bit words, and then a JoinedLayout. The table starts with the number of the first
// step for each granule of work-groups.
struct JoinedLayout {
  uint32_t granuleShift;
  uint32_t records;  // where the steps' records start. The packed arguments of a step follow its record.
  uint32_t recordWords;
  uint32_t counters;  // where the counters start: one before each step, and one after the last
  uint32_t launch;    // counts from 1, since the counters are never cleared
};

// Pollers of different counters should not share a line of the cache.
inline constexpr uint32_t kWordsPerCounter = 32;

struct JoinedRecord {
  uint32_t firstGroup = 0;
  uint32_t awaitedBlocks = 0;  // all those of the step before
  uint32_t followers = 0;      // the further steps of the chain that this one starts
  uint32_t part = 0;           // 0 for a JoinedTransfer
  image::Size grid{};
  uint32_t threads = 0;  // of a block

  [[nodiscard]] uint32_t blocks() const { return grid[0] * grid[1] * grid[2]; }
};

// The arguments of a step that copies or fills.
struct JoinedTransfer {
  uint64_t to;
  uint64_t from;  // 0 to fill
  uint32_t words;
  uint32_t value;
};
inline constexpr uint32_t kWordsPerTransferThread = 4;

struct JoinedShape {
  uint32_t groupItems = 0;
  uint32_t sharedBytes = 0;
  uint32_t argumentBytes = sizeof(JoinedTransfer);
};

// `parts` are numbered from 1, and have image::kIsPart.
std::string joinedSource(std::span<const image::KernelCode* const> parts, const JoinedShape& shape,
                         const image::Target& target);

}  // namespace cocl::runtime
