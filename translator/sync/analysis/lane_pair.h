// Two different lanes of one warp, each in a given basic block of a kernel, and what is known of their values there.
#pragma once

#include "translator/sync/analysis/lane_arithmetic.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// How the two lanes lie in their block.
enum class LaneLayout : uint8_t {
  OneRow,         // the block is one row
  WholeWarps,     // its rows are multiples of 32 long
  SameRow,        // it has any shape, and they are in one row
  DifferentRows,  // or they are not
};

// How many iterations of `loop`, which encloses both lanes, the second lane is ahead of the first: exactly one, or
// more. They are in the same iteration of the loops around that one. Without a loop, they are in the same iteration of
// every loop.
struct IterationDistance {
  const Loop* loop = nullptr;
  bool exceedsOne = false;
  auto operator<=>(const IterationDistance&) const = default;
};

struct KernelFacts {
  const DominatorTree& dominators;
  const LoopInfo& loops;
  const Divergence& divergence;
  std::array<bool, 3> readsIndex;  // a dimension that the kernel never asks about is taken to have one thread
  bool rowsAreInOneWarp;           // a block of several rows need only be considered if it is a single warp
  bool hasFence;
  bool movesElements = false;  // see moves_by_lane.h
};

class LanePair {
 public:
  LanePair(const KernelFacts& kernel, LaneLayout layout, const BasicBlock& first, const BasicBlock& second,
           IterationDistance distance);

  // The value of an integer as a signed number, or of a pointer in bytes. `lane` is kFirstLane or kSecondLane.
  Linear valueOf(Value& value, Owners lane);

  // The factors of the lane's threadIdx.x, y and z in an expression; and for such factors, how much greater the
  // expression is in the second lane than in the first.
  [[nodiscard]] std::array<int64_t, 3> stridesOf(const Linear& expression, Owners lane) const;
  [[nodiscard]] Linear distanceWith(const std::array<int64_t, 3>& strides) const;

  // Whether any value so far depends on y or z.
  [[nodiscard]] bool hasReadRow() const { return hasReadRow_; }

  LaneArithmetic& arithmetic() { return arithmetic_; }

  // Whether the lanes can be in their basic blocks while all the required constraints hold. Call it once.
  [[nodiscard]] bool isPossible(uint64_t& work);

 private:
  void constrainIndices(LaneLayout layout);
  [[nodiscard]] bool isSameIteration(const Loop* loop) const;
  [[nodiscard]] bool isUniform(const Value& value) const;
  Linear iterationOf(const Loop& loop, Owners lane);

  Linear congruentTo(Value& value, Owners lane);
  Linear unsignedValueOf(Value& value, Owners lane);
  std::optional<Linear> compute(Value& value, Owners lane);
  std::optional<Linear> computeAddress(GEPOperator& address, Owners lane);
  std::optional<Linear> computeBinary(BinaryOperator& operation, Owners lane);
  std::optional<Linear> computeWithConstant(BinaryOperator& operation, const APInt& constant, Owners lane);
  std::optional<Linear> computeChoice(Instruction& choice, Owners lane);
  std::optional<Linear> computeJoin(PHINode& phi, Owners lane);
  std::optional<Linear> computeRecurrence(PHINode& phi, Owners lane);
  std::optional<Linear> computeInduction(PHINode& phi, const Loop& loop, Owners lane);
  Linear unknownFor(Value& value, Owners lane);

  Alternatives casesOfChoice(Value& condition, bool holds, Owners lane);
  Alternatives casesOf(Value& condition, bool holds, Owners lane, unsigned depth = 0);
  Alternatives compare(CmpInst::Predicate relation, const Linear& left, const Linear& right);

  const KernelFacts& kernel_;
  const std::array<const BasicBlock*, 2> blocks_;
  const IterationDistance distance_;
  LaneArithmetic arithmetic_;
  std::array<Linear, 3> blockSize_;
  std::array<std::array<Linear, 3>, 2> indices_;
  std::map<std::pair<const Value*, Owners>, Linear> values_;
  std::map<std::pair<const Value*, Owners>, Linear> unknowns_;
  std::map<std::pair<unsigned, std::vector<Linear>>, Linear> results_;  // by the opcode and the operands
  std::map<std::pair<const Loop*, Owners>, Linear> iterations_;
  std::vector<Alternatives> loopBounds_;  // few proofs need these, so they are tried last
  unsigned depth_ = 0;
  bool hasReadRow_ = false;
};

}  // namespace cocl
