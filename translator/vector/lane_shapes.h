// How the values and the paths of neighbouring threads relate, if one iteration of a loop over threads runs several of
// them as the lanes of a vector. Lanes that part at a branch meet again at the first block that they all reach.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl::vector {

// A loop whose iterations are independent threads. It is in LCSSA form, and only its latch leaves it.
struct ThreadLoop {
  Loop* loop = nullptr;
  PHINode* index = nullptr;  // counts from zero
  uint32_t count = 0;
};

enum class Certainty : uint8_t {
  Exact,
  Checked,  // holds unless an integer wraps between the lanes
  Guessed,  // an index of which nothing is known is taken to count the lanes
};

struct Shape {
  std::optional<int64_t> stride;  // from each lane's value to the next, if that is a constant
  Certainty certainty = Certainty::Exact;

  [[nodiscard]] bool isUniform() const { return stride == 0; }
  bool operator==(const Shape&) const = default;
};

enum class Arrival : uint8_t {
  Together,  // all lanes of the leader come by one edge, or none comes
  Rejoined,  // all lanes of the anchor come, by any edges
  Apart,
};

struct Flow {
  BasicBlock* anchor = nullptr;  // the nearest dominator in the same loop; for a header, the preheader
  BasicBlock* leader = nullptr;  // whenever this block runs, it has the same lanes as that one
  Arrival arrival = Arrival::Together;
  bool isInevitable = false;              // it runs whenever its anchor does
  SmallVector<BasicBlock*, 2> followers;  // those whose anchor it is, each before any that it leads to
};

class LaneShapes {
 public:
  LaneShapes(const ThreadLoop& threads, LoopInfo& loops, const DominatorTree& dominators);

  [[nodiscard]] Shape of(const Value& value) const;
  [[nodiscard]] const Flow& flowOf(const BasicBlock& block) const { return flows_.find(&block)->second; }
  // Whether some lanes may leave the loop before others.
  [[nodiscard]] bool splits(const Loop& loop) const { return splitLoops_.contains(&loop); }
  [[nodiscard]] bool branchesAlike(const BasicBlock& block) const;
  // In reverse post-order.
  [[nodiscard]] ArrayRef<BasicBlock*> blocks() const { return blocks_; }

  const ThreadLoop threads;
  const LoopInfo& loops;

 private:
  void findAnchor(BasicBlock& block, const DominatorTree& dominators);
  void findLeader(BasicBlock& block);
  bool findSplitLoops();
  [[nodiscard]] Shape merged(const PHINode& phi) const;
  [[nodiscard]] Shape computed(const Instruction& instruction) const;
  [[nodiscard]] Shape extended(const Value& narrow) const;

  SmallVector<BasicBlock*> blocks_;
  DenseMap<const Value*, Shape> shapes_;
  DenseMap<const BasicBlock*, Flow> flows_;
  SmallPtrSet<const Loop*, 4> splitLoops_;
};

}  // namespace cocl::vector
