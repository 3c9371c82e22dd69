// A kernel's accesses to memory that other lanes can reach, and which pairs of them a warp must make in order.
#pragma once

#include "image/image.h"
#include "translator/sync/analysis/lane_pair.h"
#include "translator/sync/analysis/spin_loops.h"

namespace cocl {

struct Access {
  Instruction* instruction = nullptr;
  Value* address = nullptr;
  Value* bytes = nullptr;
  bool writes = false;
  SpaceSet spaces = 0;
  SmallVector<const Value*, 2> objects;       // the objects that the address may be derived from
  const image::Variable* variable = nullptr;  // if it is known to lie in this __device__ variable
  const BasicBlock* spinLoop = nullptr;       // the header of the spin loop that polls with it

  // The atomic read-modify-write that this access is part of: the access itself, or the update that uses this read as
  // its expected value or its guard.
  const Instruction* update = nullptr;
  bool isResultUsed = false;

  [[nodiscard]] bool isVolatile() const { return !update && (instruction->isVolatile() || instruction->isAtomic()); }
  [[nodiscard]] bool isPlain() const { return !update && !isVolatile(); }
};

// Returns the accesses in the order of their instructions. A memcpy gives two: its read, and then its write.
std::vector<Access> collectAccesses(Function& kernel, const KernelFacts& facts, const image::Image& image);

// Whether lanes could communicate through the instruction, so that the order in which they run may matter.
bool mayExchange(const Instruction& instruction, const AddressSpaces& spaces);

// In which cases one lane's access `earlier` must come before another lane's access `later`.
enum class Hazard : uint8_t { Never, IfOverlapping, Always };
Hazard hazardBetween(const Access& earlier, const Access& later, FenceKind fence, const KernelFacts& facts);

}  // namespace cocl
