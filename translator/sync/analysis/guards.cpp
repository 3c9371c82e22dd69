#include "translator/sync/analysis/guards.h"

namespace cocl {
namespace {

constexpr unsigned kDeepestCondition = 6;

void addParts(Value& condition, bool holds, SmallVector<Guard>& guards, unsigned depth = 0) {
  using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
  Value* left = nullptr;
  Value* right = nullptr;
  if (depth > kDeepestCondition) return;
  if (match(&condition, m_Not(m_Value(left)))) return addParts(*left, !holds, guards, depth + 1);
  if (holds ? match(&condition, m_LogicalAnd(m_Value(left), m_Value(right)))
            : match(&condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
    addParts(*left, holds, guards, depth + 1);
    addParts(*right, holds, guards, depth + 1);
  } else {
    guards.emplace_back(&condition, holds);
  }
}

}  // namespace

SmallVector<Guard> guardsOfEdge(const BasicBlock& from, const BasicBlock& to) {
  SmallVector<Guard> guards;
  const auto* branch = dyn_cast<BranchInst>(from.getTerminator());
  if (branch && branch->isConditional() && branch->getSuccessor(0) != branch->getSuccessor(1))
    addParts(*branch->getCondition(), branch->getSuccessor(0) == &to, guards);
  return guards;
}

SmallVector<Guard> guardsOf(const BasicBlock& block, const DominatorTree& dominators) {
  SmallVector<Guard> guards;
  for (const DomTreeNode* node = dominators[&block]; node && node->getIDom(); node = node->getIDom()) {
    const BasicBlock* from = node->getIDom()->getBlock();
    const BasicBlock* to = node->getBlock();
    if (is_contained(successors(from), to) && dominators.dominates(BasicBlockEdge(from, to), to))
      append_range(guards, guardsOfEdge(*from, *to));
  }
  return guards;
}

}  // namespace cocl
