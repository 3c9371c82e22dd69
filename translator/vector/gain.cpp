// A rough count of the machine instructions for one thread, with and without vectors.
#include "translator/vector/gain.h"

#include "image/launch_facts.h"
#include "translator/vector/wide_accesses.h"

namespace cocl::vector {
namespace {

constexpr double kRegisterLanes = 8;  // of 32 bits, as with AVX2
constexpr double kAssumedRounds = 8;  // of a loop
constexpr double kWorthwhileRatio = 0.7;
// Lanes that have left a loop wait for the slowest.
constexpr double kIdleFactor = 1.5;
// Unrolled code takes the driver longer to build. These count the instructions of a loop, and of all in a kernel.
constexpr size_t kLongestUnrolled = 64;
constexpr size_t kMostUnrolled = 768;

// In `for (i = tid; i < n; i += stride)` nearly all vectors leave whole.
bool lanesLeaveFarApart(const Loop& loop, const LaneShapes& shapes) {
  SmallVector<BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  return shapes.splits(loop) && any_of(exiting, [&](const BasicBlock* block) {
           const auto* test = dyn_cast<ICmpInst>(block->getTerminator()->getOperand(0));
           return !test || any_of(test->operand_values(), [&](const Value* side) {
             return !shapes.of(*side).stride || shapes.of(*side).certainty == Certainty::Guessed;
           });
         });
}

double accessCost(const Instruction& access, const LaneShapes& shapes) {
  const double elements = elementsOf(*getLoadStoreType(&access));
  const bool isGuessed = shapes.of(*getLoadStorePointerOperand(&access)).certainty == Certainty::Guessed;
  switch (patternOf(access, shapes)) {
    case Pattern::Consecutive: return isGuessed ? 2 : 2 / kRegisterLanes;
    case Pattern::Permuted: return 2;
    case Pattern::Strided: return 1 + elements;
    default: return 3 + elements;
  }
}

double vectorCost(const Instruction& instruction, const LaneShapes& shapes) {
  const Shape shape = shapes.of(instruction);
  if (shape.stride && shape.certainty != Certainty::Guessed) return 1 / kRegisterLanes;
  if (isa<LoadInst, StoreInst>(instruction)) return accessCost(instruction, shapes);
  if (instruction.isTerminator()) return 3 / kRegisterLanes;
  if (const auto* call = dyn_cast<CallInst>(&instruction); call && !takesVectors(*call)) return 3;
  return (instruction.getType()->getScalarSizeInBits() == 64 ? 2 : 1) / kRegisterLanes;
}

bool isFree(const Instruction& instruction) {
  return isa<PHINode, GetElementPtrInst, SExtInst, ZExtInst, TruncInst, BitCastInst, FreezeInst, ExtractElementInst,
             InsertElementInst>(instruction) ||
         (instruction.isTerminator() && instruction.getNumSuccessors() == 1);
}

bool isPossible(const Instruction& instruction, const LaneShapes& shapes) {
  if (isa<LoadInst, StoreInst>(instruction))
    return !instruction.isVolatile() && !getLoadStoreType(&instruction)->isIntegerTy(1);
  if (isa<PHINode>(instruction)) {
    const bool passesBetweenThreads = instruction.getParent() == shapes.threads.loop->getHeader();
    return (!passesBetweenThreads || &instruction == shapes.threads.index) && !instruction.getType()->isVectorTy();
  }
  if (isa<BranchInst, SwitchInst>(instruction) || canWiden(instruction)) return true;
  return shapes.of(instruction).isUniform() && isa<CallInst>(instruction) &&
         cast<CallInst>(instruction).doesNotAccessMemory();
}

}  // namespace

bool gainsFromVectors(const LaneShapes& shapes) {
  double scalar = 0;
  double wide = 0;
  bool hasEffects = false;
  for (const BasicBlock* block : shapes.blocks()) {
    double rounds = 1;
    double waste = 1;
    for (const Loop* loop = shapes.loops.getLoopFor(block); loop != shapes.threads.loop; loop = loop->getParentLoop()) {
      rounds *= kAssumedRounds;
      if (lanesLeaveFarApart(*loop, shapes)) waste *= kIdleFactor;
    }
    for (const Instruction& instruction : *block) {
      if (!isPossible(instruction, shapes)) return false;
      hasEffects |= isa<StoreInst>(instruction);
      // The driver computes once what all threads have in common.
      if (isFree(instruction) || (rounds == 1 && shapes.of(instruction).isUniform())) continue;
      scalar += rounds;
      wide += rounds * waste * vectorCost(instruction, shapes);
    }
  }
  return hasEffects && wide < kWorthwhileRatio * scalar;
}

SmallPtrSet<const Loop*, 16> loopsWorthUnrolling(ArrayRef<LaneShapes> loops) {
  SmallPtrSet<const Loop*, 16> chosen;
  size_t chosenSize = 0;
  bool shuffles = false;
  for (const LaneShapes& shapes : loops) {
    size_t size = 0;
    for (const BasicBlock* block : shapes.blocks()) size += block->size();
    if (shapes.threads.count != image::kWarpSize || !shapes.threads.loop->isInnermost() || size > kLongestUnrolled)
      continue;
    chosen.insert(shapes.threads.loop);
    chosenSize += size;
    for (const BasicBlock* block : shapes.blocks()) {
      shuffles |= any_of(*block, [&](const Instruction& instruction) {
        return isa<LoadInst>(instruction) && patternOf(instruction, shapes) == Pattern::Permuted;
      });
    }
  }
  if (!shuffles || chosenSize > kMostUnrolled) chosen.clear();
  return chosen;
}

}  // namespace cocl::vector
