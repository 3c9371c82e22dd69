// Flat `goto` code is two to three times slower on some drivers, so the graph is printed as nested statements. The
// method follows Ramsey, "Beyond Relooper" (ICFP 2022), and walks the dominator tree. Every block has one position in
// the text:
//   - a block with one forward predecessor is printed inside the branch that leads to it;
//   - a block with several is printed after the code of its immediate dominator;
//   - a block that a loop exits to is printed after that loop.
// So each edge runs forward in the text or back to the header of a loop around it, and is spelt as nothing, `continue`,
// `break` or a forward `goto`.
#include "translator/printer/body_printer.h"

#include "translator/analysis/block_order.h"
#include "translator/ir/conventions.h"
#include "translator/printer/spelling.h"

namespace cocl {
namespace {

// Compilers limit how deep brackets nest. Beyond this, only the smaller arm of a branch is nested.
constexpr unsigned kComfortableDepth = 40;

// Where control goes by falling off the end, by `continue` and by `break`.
struct Exits {
  const BasicBlock* next = nullptr;
  const BasicBlock* loop = nullptr;
  const BasicBlock* afterBreak = nullptr;

  [[nodiscard]] Exits fallingTo(const BasicBlock* block) const { return {block, loop, afterBreak}; }
};

std::string loopPragma(const Loop& loop) {
  if (getBooleanLoopAttribute(&loop, kIndependentIterations))
    return loop.isInnermost() ? "#pragma clang loop vectorize(assume_safety) interleave_count(1) unroll(disable)" : "";
  if (getBooleanLoopAttribute(&loop, kPlainLoop)) return "#pragma clang loop vectorize(disable) unroll(disable)";
  if (getBooleanLoopAttribute(&loop, "llvm.loop.unroll.disable")) return "#pragma unroll 1";
  if (const auto count = getOptionalIntLoopAttribute(&loop, "llvm.loop.unroll.count"))
    return "#pragma unroll " + itostr(*count);
  const bool wanted =
      getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable") || getBooleanLoopAttribute(&loop, kUnrollFully);
  return wanted ? "#pragma unroll" : "";
}

class BodyPrinter {
 public:
  BodyPrinter(Function& function, ProgramNames& names)
      : function_(function), statements_(function, names), dominators_(function), loops_(dominators_) {
    for (const BasicBlock* block : structuredOrder(function, loops_)) choosePosition(*block);
    dominators_.updateDFSNumbers();
  }

  std::string print() {
    printTree(function_.front(), {});
    std::string declarations;
    for (const std::string& declaration : statements_.declarations()) declarations += "  " + declaration + "\n";
    return declarations + text_;
  }

 private:
  using Blocks = SmallVector<const BasicBlock*, 2>;

  void choosePosition(const BasicBlock& block) {
    numbers_.try_emplace(&block, numbers_.size());
    if (block.isEntryBlock()) return;
    const BasicBlock* dominator = dominators_.getNode(&block)->getIDom()->getBlock();
    const Loop* exited = nullptr;
    for (const Loop* loop = loops_.getLoopFor(dominator); loop && !loop->contains(&block); loop = loop->getParentLoop())
      exited = loop;
    const auto isOtherForwardEdge = [&](const BasicBlock* from) {
      return from != dominator && !isBackEdge(*from, block);
    };
    if (exited) {
      afterLoop_[exited->getHeader()].push_back(&block);
    } else if (any_of(predecessors(&block), isOtherForwardEdge)) {
      afterBlock_[dominator].push_back(&block);
    } else {
      nested_.insert(&block);
    }
  }

  void printTree(const BasicBlock& block, const Exits& exits) {
    if (!loops_.isLoopHeader(&block)) {
      printBlock(block, exits);
      return;
    }
    const Blocks following = afterLoop_.lookup(&block);
    line(loopPragma(*loops_.getLoopFor(&block)));
    open("for (;;) {");
    printBlock(block,
               {.next = &block, .loop = &block, .afterBreak = following.empty() ? exits.next : following.front()});
    label(continueLabel(block));
    close("}");
    printSequence(following, exits);
  }

  void printBlock(const BasicBlock& block, const Exits& exits) {
    for (const Instruction& instruction : drop_end(block)) line(statements_.statement(instruction));
    const Blocks following = afterBlock_.lookup(&block);
    printTerminator(*block.getTerminator(), following.empty() ? exits : exits.fallingTo(following.front()));
    printSequence(following, exits);
  }

  void printSequence(const Blocks& blocks, const Exits& exits) {
    for (const auto [index, block] : enumerate(blocks)) {
      label(blockLabel(*block));
      printTree(*block, index + 1 < blocks.size() ? exits.fallingTo(blocks[index + 1]) : exits);
    }
  }

  void printTerminator(const Instruction& terminator, const Exits& exits) {
    const BasicBlock& block = *terminator.getParent();
    if (const BasicBlock* only = block.getUniqueSuccessor()) {
      printEdge(block, *only, exits);
    } else if (const auto* branch = dyn_cast<BranchInst>(&terminator)) {
      printBranch(*branch, exits);
    } else if (const auto* choice = dyn_cast<SwitchInst>(&terminator)) {
      printSwitch(*choice, exits);
    } else if (function_.getReturnType()->isVoidTy()) {
      line("return;");
    } else {
      const Value* result =
          isa<ReturnInst>(terminator) ? terminator.getOperand(0) : PoisonValue::get(function_.getReturnType());
      line("return " + statements_.expression(*result) + ";");
    }
  }

  void printBranch(const BranchInst& branch, const Exits& exits) {
    const BasicBlock& from = *branch.getParent();
    const auto arm = [&](unsigned side) -> const BasicBlock& { return *branch.getSuccessor(side); };
    const auto openIf = [&](unsigned side) {
      open("if (" +
           (side == 0 ? statements_.expression(*branch.getCondition())
                      : "!" + statements_.operand(*branch.getCondition())) +
           ") {");
    };
    const auto leaves = [&](unsigned side) { return !isNested(from, arm(side)) && &arm(side) != exits.next; };
    const auto isEmpty = [&](unsigned side) { return &arm(side) == exits.next && arm(side).phis().empty(); };

    if (leaves(0) || leaves(1) || depth_ > kComfortableDepth) {
      const unsigned first = leaves(0) || (!leaves(1) && sizeOf(from, arm(0)) <= sizeOf(from, arm(1))) ? 0 : 1;
      openIf(first);
      printEdge(from, arm(first), exits.fallingTo(nullptr));
      close("}");
      printEdge(from, arm(1 - first), exits);
      return;
    }
    const unsigned first = isEmpty(0) ? 1 : 0;
    openIf(first);
    printEdge(from, arm(first), exits);
    if (!isEmpty(1 - first)) {
      --depth_;
      open("} else {");
      printEdge(from, arm(1 - first), exits);
    }
    close("}");
  }

  void printSwitch(const SwitchInst& choice, const Exits& exits) {
    MapVector<const BasicBlock*, std::string> labels;
    for (const auto& entry : choice.cases())
      labels[entry.getCaseSuccessor()] += "case " + spellConstant(*entry.getCaseValue()) + ": ";
    labels[choice.getDefaultDest()] += "default: ";
    open("switch (" + statements_.expression(*choice.getCondition()) + ") {");
    for (const auto& [target, cases] : labels) {
      open(cases + "{");
      printEdge(*choice.getParent(), *target, {.next = nullptr, .loop = exits.loop, .afterBreak = exits.next});
      close("}");
    }
    close("}");
  }

  void printEdge(const BasicBlock& from, const BasicBlock& to, const Exits& exits) {
    for (const std::string& assignment : statements_.edgeAssignments(from, to)) line(assignment);
    if (isNested(from, to)) {
      printTree(to, exits);
    } else if (&to == exits.next) {
      return;
    } else if (&to == exits.loop) {
      line("continue;");
    } else if (&to == exits.afterBreak) {
      line("break;");
    } else {
      line("goto " + *usedLabels_.insert(isBackEdge(from, to) ? continueLabel(to) : blockLabel(to)).first + ";");
    }
  }

  [[nodiscard]] bool isBackEdge(const BasicBlock& from, const BasicBlock& to) const {
    return dominators_.dominates(&to, &from);
  }
  [[nodiscard]] bool isNested(const BasicBlock& from, const BasicBlock& to) const {
    return nested_.contains(&to) && !isBackEdge(from, to);
  }

  [[nodiscard]] unsigned sizeOf(const BasicBlock& from, const BasicBlock& to) const {
    const DomTreeNode* node = dominators_.getNode(&to);
    return isNested(from, to) ? node->getDFSNumOut() - node->getDFSNumIn() : 0;
  }

  [[nodiscard]] std::string blockLabel(const BasicBlock& block) const {
    return "block" + utostr(numbers_.lookup(&block));
  }
  [[nodiscard]] std::string continueLabel(const BasicBlock& header) const {
    return "next" + utostr(numbers_.lookup(&header));
  }

  void label(const std::string& name) {
    if (usedLabels_.contains(name)) line(name + ":;");
  }
  void line(const std::string& text) {
    if (!text.empty()) text_.append(size_t{2} * depth_, ' ').append(text) += '\n';
  }
  void open(const std::string& text) {
    line(text);
    ++depth_;
  }
  void close(const std::string& text) {
    --depth_;
    line(text);
  }

  Function& function_;
  StatementPrinter statements_;
  DominatorTree dominators_;
  LoopInfo loops_;
  DenseMap<const BasicBlock*, unsigned> numbers_;
  DenseMap<const BasicBlock*, Blocks> afterBlock_;
  DenseMap<const BasicBlock*, Blocks> afterLoop_;  // by header
  SmallPtrSet<const BasicBlock*, 16> nested_;
  std::set<std::string> usedLabels_;
  std::string text_;
  unsigned depth_ = 1;
};

}  // namespace

std::string printBody(Function& function, ProgramNames& names) { return BodyPrinter(function, names).print(); }

}  // namespace cocl
