// Two different lanes of one warp, each at a place of its own in a kernel, and what is known of their values there.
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

// How many rounds of a loop around both places the second lane is later than the first. Those of the loops around that
// one are the same. Without a loop, they are in the same round of all.
struct Rounds {
  const Loop* loop = nullptr;
  bool areSeveral = false;
  auto operator<=>(const Rounds&) const = default;
};

struct KernelFacts {
  const DominatorTree& dominators;
  const LoopInfo& loops;
  const Divergence& divergence;
  std::array<bool, 3> readsIndex;  // a dimension that the kernel never asks about is taken to have one thread
  bool rowsAreInOneWarp;           // a block of several rows need only be considered if it is a single warp
  bool hasFence;
};

class LanePair {
 public:
  LanePair(const KernelFacts& kernel, LaneLayout layout, const BasicBlock& first, const BasicBlock& second,
           Rounds rounds);

  // The value of an integer as a signed number, or of a pointer in bytes. `lane` is kFirstLane or kSecondLane.
  Linear valueOf(Value& value, Owners lane);

  // The part of a form that is a multiple of the lane's x, y or z, and how much larger that part is in the other lane.
  [[nodiscard]] std::array<int64_t, 3> stridesOf(const Linear& form, Owners lane) const;
  [[nodiscard]] Linear distanceWith(const std::array<int64_t, 3>& strides) const;

  // Whether any value so far depends on y or z.
  [[nodiscard]] bool hasReadRow() const { return hasReadRow_; }

  LaneArithmetic& arithmetic() { return arithmetic_; }

  // Whether the lanes can be at their places while all that was required holds. Call it once.
  [[nodiscard]] bool isPossible(uint64_t& work);

 private:
  void placeLanes(LaneLayout layout);
  [[nodiscard]] bool isSameRound(const Loop* loop) const;
  [[nodiscard]] bool isCommon(const Value& value) const;
  Linear roundOf(const Loop& loop, Owners lane);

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
  const std::array<const BasicBlock*, 2> places_;
  const Rounds rounds_;
  LaneArithmetic arithmetic_;
  std::array<Linear, 3> blockSize_;
  std::array<std::array<Linear, 3>, 2> indices_;
  std::map<std::pair<const Value*, Owners>, Linear> values_;
  std::map<std::pair<const Value*, Owners>, Linear> unknowns_;
  std::map<std::pair<unsigned, std::vector<Linear>>, Linear> results_;  // by the opcode and the operands
  std::map<std::pair<const Loop*, Owners>, Linear> loopRounds_;
  std::vector<Alternatives> loopBounds_;  // which few proofs need, so they are tried last
  unsigned depth_ = 0;
  bool hasReadRow_ = false;
};

}  // namespace cocl
