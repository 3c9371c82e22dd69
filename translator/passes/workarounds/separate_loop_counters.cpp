// With Quirks::sharesLoopCounters, the driver takes a counter that starts at a constant to be the same in every thread,
// and keeps one copy of it across a barrier. That is wrong after a loop that threads leave at different times:
//
//   for (i = 0; key[i] != mine; ++i) {}  __syncthreads();  out[t] = i;
//
// This pass adds to the start of such a counter a zero that seems to depend on the thread. With
// Quirks::sharesSchedulerState it does the same for what the loops with barriers carry, in a kernel with a scheduler.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool hasBarrier(const Loop& loop) {
  return any_of(loop.blocks(), [](const BasicBlock* block) {
    return any_of(*block, [](const Instruction& one) { return builtinOf(one) == Builtin::Barrier; });
  });
}

// Whether the counter, or an address or number computed from it, is used after the loop.
bool outlives(const PHINode& counter, const Loop& loop) {
  SmallSetVector<const Instruction*, 16> derived;
  derived.insert(&counter);
  for (size_t visited = 0; visited < derived.size();) {
    for (const Instruction* user : map_range(derived[visited++]->users(), CastTo<Instruction>)) {
      if (!loop.contains(user)) return true;
      derived.insert(user);
    }
  }
  return false;
}

Value* zeroOfThread(IRBuilderBase& builder, Type* type) {
  Value* indices = callForDimension(builder, Builtin::LocalId, 0);
  for (const uint32_t dimension : {1, 2})
    indices = builder.CreateOr(indices, callForDimension(builder, Builtin::LocalId, dimension));
  return builder.CreateZExtOrTrunc(builder.CreateLShr(indices, Log2_32(image::kLargestBlock)), type);
}

void separateCounters(const Loop& loop, bool onlyOutliving) {
  for (PHINode& counter : loop.getHeader()->phis()) {
    if (!counter.getType()->isIntegerTy() || counter.getType()->isIntegerTy(1)) continue;
    if (onlyOutliving && !outlives(counter, loop)) continue;
    for (BasicBlock* entry : SmallSetVector<BasicBlock*, 2>(counter.block_begin(), counter.block_end())) {
      Value* start = counter.getIncomingValueForBlock(entry);
      if (loop.contains(entry) || !isa<ConstantInt>(start)) continue;
      IRBuilder<> builder(entry->getTerminator());
      counter.setIncomingValueForBlock(entry, builder.CreateAdd(zeroOfThread(builder, counter.getType()), start));
    }
  }
}

}  // namespace

void separateLoopCounters(Module& module, PassContext& context) {
  const image::Quirks& quirks = context.target.quirks;
  if (callsTo(module, Builtin::Barrier).empty()) return;
  for (Function* function : definitions(module)) {
    const bool sharesState = quirks.sharesSchedulerState && function->hasFnAttribute(kHasScheduler);
    if (!sharesState && !quirks.sharesLoopCounters) continue;
    const LoopInfo loops((DominatorTree(*function)));
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      const bool synchronizes = hasBarrier(*loop);
      if (synchronizes ? sharesState : quirks.sharesLoopCounters) separateCounters(*loop, !synchronizes);
    }
  }
}

}  // namespace cocl
