#include "translator/ir/fences.h"

#include "translator/ir/builtins.h"
#include "translator/ir/intrinsic_families.h"

namespace cocl {

bool isFence(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return isa<FenceInst>(instruction) || (call && familyOf(call->getIntrinsicID()) == IntrinsicFamily::Fence);
}

Scope scopeOf(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    if (call->getIntrinsicID() == Intrinsic::nvvm_membar_cta) return Scope::Block;
    return call->getIntrinsicID() == Intrinsic::nvvm_membar_gl ? Scope::Device : Scope::System;
  }
  const StringRef name = instruction.getContext().getSyncScopeName(*getAtomicSyncScopeID(&instruction)).value_or("");
  if (name == "singlethread") return Scope::Thread;
  if (name == "block") return Scope::Block;
  return name == "device" ? Scope::Device : Scope::System;
}

AtomicOrdering orderingOf(const Instruction& access) {
  if (const auto* load = dyn_cast<LoadInst>(&access)) return load->getOrdering();
  if (const auto* store = dyn_cast<StoreInst>(&access)) return store->getOrdering();
  if (const auto* update = dyn_cast<AtomicRMWInst>(&access)) return update->getOrdering();
  return cast<AtomicCmpXchgInst>(access).getMergedOrdering();
}

// NVIDIA's and AMD's compilers take a volatile access past the caches of a multiprocessor. Only a CPU loops over
// threads, and its caches are coherent.
bool isVolatileCoherent(const image::Target& target) {
  return target.ptx || target.amdgcn || target.threadLoops || target.coherentMemory;
}

bool hasDeviceFence(const image::Target& target) {
  return isVolatileCoherent(target) || target.quirks.fenceOrdersOnlyGroup || target.deviceScope;
}

// OpenCL 1.2 has only mem_fence, which GPUs' drivers define for the work-group.
void emitFence(IRBuilderBase& builder, Scope scope, const image::Target& target) {
  const auto emit = [&](Builtin fence) { callBuiltin(builder, fence, builder.getVoidTy(), {}); };
  if (target.ptx) {
    constexpr std::array kFences = {"", "membar.cta;", "membar.gl;", "membar.sys;"};
    callPtx(builder, builder.getVoidTy(), kFences[static_cast<size_t>(scope)], "", {}, Effects::Any);
  } else if (scope == Scope::Thread) {
    return;
  } else if (scope != Scope::Block && target.quirks.fenceOrdersOnlyGroup) {
    callPtx(builder, builder.getVoidTy(), "membar.gl;", "", {}, Effects::Any);
  } else if (scope != Scope::Block && target.amdgcn) {
    emit(scope == Scope::Device ? Builtin::AmdgcnDeviceFence : Builtin::AmdgcnSystemFence);
  } else {
    emit(scope != Scope::Block && target.deviceScope ? Builtin::DeviceFence : Builtin::Fence);
  }
}

}  // namespace cocl
