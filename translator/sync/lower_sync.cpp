// CUDA lets threads return before a barrier, and one warp shuffle while the others do not. OpenCL wants every work-item
// at every barrier. A form is one method of lowering the sync points, the calls of __cocl_sync, within that rule. This
// pass takes the first form in kForms that the target has and that is provably right for the kernel.
#include "translator/ir/importer.h"
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"
#include "translator/sync/forms/in_place.h"
#include "translator/sync/forms/looped_form.h"
#include "translator/sync/forms/resumable_form.h"
#include "translator/sync/lift_reconvergence.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// The facts that can rule a form out without an analysis of the kernel's branches.
struct Situation {
  const image::Target& target;
  bool wholeWarps;
  bool usesWarps;
  bool suspends;
  bool recurses;
};

constexpr const char* kSuspends = "it waits for its grid or its children";
constexpr const char* kRecurses = "it recurses";

const char* obstacleToLoops(const Situation& kernel) {
  if (kernel.suspends) return kSuspends;
  return kernel.recurses ? kRecurses : nullptr;
}

struct Form {
  const char* name;
  // The group of threads that should be convergent at sync points. With Level::Warp the block must be made of whole
  // warps.
  Level level;
  bool (*isOffered)(const Situation&);
  // These two return why the form cannot be used, or null if it can. If `lower` returns a reason, the kernel must be
  // discarded.
  const char* (*obstacle)(const Situation&);
  const char* (*lower)(Function& kernel, const PassContext&);
};

// The cheapest first.
constexpr std::array kForms{
    Form{"loops over warps", Level::Warp,
         [](const Situation& kernel) { return kernel.target.warpLoops && kernel.usesWarps; }, obstacleToLoops,
         loopOverWarps},
    Form{"loops over threads", Level::Block, [](const Situation& kernel) { return kernel.target.threadLoops; },
         obstacleToLoops, loopOverThreads},
    Form{"sub-groups", Level::Warp,
         [](const Situation& kernel) { return kernel.target.subGroupWidth == image::kWarpSize && kernel.usesWarps; },
         [](const Situation& kernel) { return kernel.suspends ? kSuspends : nullptr; }, lowerToSubGroups},
    // A driver with Quirks::needsBarrierAtJoins also miscompiles some barriers in the loop that lower-recursion makes.
    Form{"barriers in place", Level::Block, [](const Situation&) { return true; },
         [](const Situation& kernel) {
           return kernel.target.quirks.needsBarrierAtJoins || kernel.suspends ? obstacleToLoops(kernel) : nullptr;
         },
         lowerInPlace},
    Form{"a resumable kernel", Level::Block, [](const Situation&) { return true; },
         [](const Situation&) -> const char* { return nullptr; }, makeResumable},
};

void restore(Module& module, Module& saved) {
  module.dropAllReferences();
  for (GlobalObject& object : module.global_objects()) object.removeDeadConstantUsers();
  while (!module.empty()) module.begin()->eraseFromParent();
  while (!module.global_empty()) module.global_begin()->eraseFromParent();
  Importer(module).import(kernelOf(saved))->setLinkage(GlobalValue::ExternalLinkage);
}

const char* attempt(const Form& form, const Situation& situation, Module& module, const PassContext& context) {
  if (form.level == Level::Warp && !situation.wholeWarps) return "its block's x may be no multiple of 32";
  if (const char* obstacle = form.obstacle(situation)) return obstacle;
  const std::unique_ptr<Module> saved = CloneModule(module);
  Function& kernel = kernelOf(module);
  liftReconvergencePoints(kernel, form.level);
  requestSize(kernel, kScratch, kScratchHeaderBytes, situation.usesWarps ? kScratchBytesPerThread : 0);
  const char* failure = form.lower(kernel, context);
  if (failure) restore(module, *saved);
  return failure;
}

}  // namespace

void lowerSync(Module& module, PassContext& context) {
  if (callsTo(module, kSyncPrimitive).empty()) return;
  inlineCallersOf(module, kSyncPrimitive);
  EliminateUnreachableBlocks(kernelOf(module));
  const uint32_t operations = operationsUsedBy(collectSyncCalls(kernelOf(module)));
  const Situation situation{.target = context.target,
                            .wholeWarps = context.facts.wholeWarps,
                            .usesWarps = (operations & kWarpOperations) != 0,
                            .suspends = (operations & bitOf(SyncOperation::Suspend)) != 0,
                            .recurses = context.code.has(image::kRecurses)};
  std::string rejected;
  for (const Form& form : kForms) {
    if (!form.isOffered(situation)) continue;
    const char* reason = attempt(form, situation, module, context);
    if (!reason) {
      context.code.remark = formatv("synchronises through {0}{1}", form.name, rejected);
      break;
    }
    rejected += formatv("; not {0}, since {1}", form.name, reason);
  }
  inlineFunctions(module, [](const Function& function) { return function.hasFnAttribute(Attribute::AlwaysInline); });
  simplify(module);
}

}  // namespace cocl
