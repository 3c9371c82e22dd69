// Finds the integer arguments that a first build should take as constants: a known divisor needs no division, and a
// loop with known bounds unrolls. Other integers, such as an offset or the number of a step, gain little and often
// change with each launch, so assuming them would only cost further builds.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using Arguments = SmallPtrSet<Argument*, 8>;

// The arguments from which the value is computed, if it needs nothing else but constants and the block's size.
std::optional<Arguments> argumentsBehind(Value* value) {
  constexpr size_t kLargestExpression = 64;
  Arguments arguments;
  SmallSetVector<Value*, 8> terms;
  terms.insert(value);
  for (size_t next = 0; next < terms.size(); ++next) {
    Value* term = terms[next];
    if (!term->getType()->isIntegerTy() || next == kLargestExpression) return std::nullopt;
    if (auto* argument = dyn_cast<Argument>(term)) {
      arguments.insert(argument);
    } else if (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst>(term)) {
      terms.insert_range(cast<Instruction>(term)->operand_values());
    } else if (builtinOf(*term) != Builtin::LocalSize && !isa<Constant>(term)) {
      if (!builtinOf(*term) || isBuiltinWith(kCheap, *term) || !cast<CallInst>(term)->doesNotAccessMemory())
        return std::nullopt;
      for (Value* used : cast<CallInst>(term)->args()) terms.insert(used);
    }
  }
  return arguments;
}

// Returns whether the arguments decide the value.
bool addArgumentsBehind(Value* value, Arguments& bounds) {
  const std::optional<Arguments> arguments = argumentsBehind(value);
  if (arguments) bounds.insert_range(*arguments);
  return arguments.has_value();
}

// The phi of the loop's header from which the value is at most a cast and a step away.
PHINode* counterBehind(Value* value, const Loop& loop) {
  if (auto* conversion = dyn_cast<CastInst>(value)) value = conversion->getOperand(0);
  if (auto* step = dyn_cast<BinaryOperator>(value)) value = step->getOperand(isa<PHINode>(step->getOperand(0)) ? 0 : 1);
  auto* counter = dyn_cast<PHINode>(value);
  return counter && counter->getParent() == loop.getHeader() ? counter : nullptr;
}

// A loop whose step depends on the grid, as a grid-stride loop's does, would stay a loop.
void addBoundsOf(const Loop& loop, const ICmpInst& test, unsigned counterSide, Arguments& bounds) {
  PHINode* counter = counterBehind(test.getOperand(counterSide), loop);
  BinaryOperator* operation = nullptr;
  Value* start = nullptr;
  Value* step = nullptr;
  Arguments found;
  if (!counter || !matchSimpleRecurrence(counter, operation, start, step) || !addArgumentsBehind(step, found) ||
      !addArgumentsBehind(test.getOperand(1 - counterSide), found))
    return;
  addArgumentsBehind(start, found);
  bounds.insert_range(found);
}

}  // namespace

void markBounds(Module& module, PassContext& /*context*/) {
  Function& kernel = kernelOf(module);
  Arguments bounds;
  for (const BinaryOperator* operation : collect<BinaryOperator>(kernel)) {
    if (operation->isIntDivRem()) addArgumentsBehind(operation->getOperand(1), bounds);
  }
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  for (const BranchInst* branch : collect<BranchInst>(kernel)) {
    const Loop* loop = loops.getLoopFor(branch->getParent());
    if (!loop || !loop->isLoopExiting(branch->getParent())) continue;
    if (const auto* test = dyn_cast<ICmpInst>(branch->getCondition())) {
      for (const unsigned side : {0, 1}) addBoundsOf(*loop, *test, side, bounds);
    }
  }
  for (Argument* argument : bounds) {
    std::optional<image::Argument> description = descriptionOf(*argument);
    if (!description || description->kind != image::ArgumentKind::Integer) continue;
    description->kind = image::ArgumentKind::Bound;
    describeArgument(*argument, *description);
  }
}

}  // namespace cocl
