// A kernel's accesses to memory that other lanes can reach, and which pairs of them a warp must make in order.
#pragma once

#include "image/image.h"
#include "translator/sync/analysis/lane_pair.h"
#include "translator/sync/analysis/waiting_loops.h"

namespace cocl {

struct Access {
  Instruction* instruction = nullptr;
  Value* address = nullptr;
  Value* bytes = nullptr;
  bool writes = false;
  SpaceSet spaces = 0;
  SmallVector<const Value*, 2> objects;       // that the address may be derived from
  const image::Variable* variable = nullptr;  // if it is known to lie in this __device__ variable
  const BasicBlock* waitingLoop = nullptr;    // the header of the loop whose end depends on it

  // The atomic operation that it is, or that it is the first read of.
  const Instruction* update = nullptr;
  bool isResultUsed = false;

  [[nodiscard]] bool isVolatile() const { return !update && (instruction->isVolatile() || instruction->isAtomic()); }
  [[nodiscard]] bool isPlain() const { return !update && !isVolatile(); }
};

// In the order of their instructions. A copy reads before it writes.
std::vector<Access> collectAccesses(Function& kernel, const KernelFacts& facts, const image::Image& image);

// Whether such an instruction can make any order between lanes matter.
bool mayExchange(const Instruction& instruction, const AddressSpaces& spaces);

// When one lane's `earlier` must come before another's `later`.
enum class Hazard : uint8_t { Never, IfOverlapping, Always };
Hazard hazardBetween(const Access& earlier, const Access& later, FenceKind fence, const KernelFacts& facts);

}  // namespace cocl
