// An atomic addition of floats or doubles becomes the target's own, where it has one that works in that memory.
#include "translator/ir/fences.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr uint32_t kGfx90a = 910;

bool isCdna3(uint32_t architecture) { return architecture >= 940 && architecture < 1000; }

// Some of AMD's GPUs flush subnormal floats here, as CUDA does in global memory. Before gfx940 and gfx1200 the
// instruction does nothing in the host's fine-grained memory, so there the launch must reach none.
bool addsInGlobalMemory(uint32_t architecture, const image::LaunchFacts& facts, bool isDouble) {
  if (isCdna3(architecture) || (architecture >= 1200 && !isDouble)) return true;
  return facts.deviceMemory && (architecture == kGfx90a || (architecture >= 1100 && !isDouble));
}

std::optional<Builtin> builtinFor(const AtomicRMWInst& addition, const PassContext& context) {
  const image::Target& target = context.target;
  const bool isDouble = addition.getType()->isDoubleTy();
  // With locks, all atomics on the same 64 bits must take them.
  if (isDouble && (target.softDouble || target.softAtomics64)) return std::nullopt;
  const bool isLocal = addition.getPointerAddressSpace() == kSharedSpace && !context.facts.spills;
  if (!target.amdgcn) {
    if (!target.deviceScope || !(isDouble ? target.doubleAtomics : target.floatAtomics)) return std::nullopt;
    return isDouble ? Builtin::AtomicAddDouble : Builtin::AtomicAddFloat;
  }
  if (!isLocal) {
    // Shared memory keeps subnormals in CUDA, also if it has spilled.
    if (addition.getPointerAddressSpace() != kGlobalSpace ||
        !addsInGlobalMemory(target.architecture, context.facts, isDouble))
      return std::nullopt;
    return isDouble ? Builtin::AmdgcnGlobalAddDouble : Builtin::AmdgcnGlobalAddFloat;
  }
  if (!isDouble) return target.architecture >= 800 ? std::optional(Builtin::AmdgcnLocalAddFloat) : std::nullopt;
  if (target.architecture == kGfx90a || isCdna3(target.architecture)) return Builtin::AmdgcnLocalAddDouble;
  return std::nullopt;
}

}  // namespace

void useFloatAtomics(Module& module, PassContext& context) {
  for (AtomicRMWInst* addition : collect<AtomicRMWInst>(module)) {
    if (addition->getOperation() != AtomicRMWInst::FAdd || addition->getPointerAddressSpace() == kPrivateSpace)
      continue;
    const std::optional<Builtin> builtin = builtinFor(*addition, context);
    if (!builtin) continue;
    IRBuilder<> builder(addition);
    if (isReleaseOrStronger(addition->getOrdering())) emitFence(builder, scopeOf(*addition), context.target);
    Value* old =
        callBuiltin(builder, *builtin, addition->getType(), {addition->getPointerOperand(), addition->getValOperand()});
    if (isAcquireOrStronger(addition->getOrdering())) emitFence(builder, scopeOf(*addition), context.target);
    replace(*addition, old);
  }
}

}  // namespace cocl
