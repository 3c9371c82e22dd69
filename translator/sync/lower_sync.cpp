// CUDA lets threads return before a barrier, and one warp shuffle while the others do not. OpenCL wants every work-item
// at every barrier. A form is one method of lowering the sync points, the calls of __cocl_sync, within that rule. This
// pass takes the first form in kForms that the target has and that is provably right for the kernel.
#include "translator/ir/importer.h"
#include "translator/ir/inlining.h"
#include "translator/matrix/lower_matrices.h"
#include "translator/passes/passes.h"
#include "translator/sync/block_shape.h"
#include "translator/sync/forms/in_place.h"
#include "translator/sync/forms/looped_form.h"
#include "translator/sync/forms/resumable_form.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// The facts that can rule a form out without an analysis of the kernel's branches.
struct Situation {
  const image::Target& target;
  const image::LaunchFacts& facts;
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

constexpr const char* kBrokenWarps = "its block's x may be no multiple of 32";

const char* obstacleToSubGroups(const Situation& kernel) {
  const uint32_t width = kernel.target.subGroupWidth;
  if (kernel.suspends) return kSuspends;
  if (kernel.facts.groupLimit != 0 && kernel.facts.groupLimit < width) return "its work-group cannot hold one";
  if (kernel.facts.knowsBlock()) return nullptr;
  if (width < kLanes) return "its block's size is not known";
  return kernel.facts.wholeWarps ? nullptr : kBrokenWarps;
}

struct Form {
  const char* name;
  bool (*isOffered)(const Situation&);
  const char* (*obstacle)(const Situation&);  // why the form cannot be used, or null
  Attempt (*lower)(Function& kernel, const PassContext&);
};

// The cheapest first.
constexpr std::array kForms{
    Form{"loops over warps", [](const Situation& kernel) { return kernel.target.warpLoops && kernel.usesWarps; },
         [](const Situation& kernel) { return kernel.facts.wholeWarps ? obstacleToLoops(kernel) : kBrokenWarps; },
         loopOverWarps},
    Form{"loops over threads", [](const Situation& kernel) { return kernel.target.threadLoops; }, obstacleToLoops,
         loopOverThreads},
    Form{"sub-groups", [](const Situation& kernel) { return kernel.target.subGroupWidth != 0 && kernel.usesWarps; },
         obstacleToSubGroups, lowerToSubGroups},
    // A driver with Quirks::needsBarrierAtJoins also miscompiles some barriers in the loop that lower-recursion makes.
    Form{"barriers in place", [](const Situation&) { return true; },
         [](const Situation& kernel) {
           return kernel.target.quirks.needsBarrierAtJoins || kernel.suspends ? obstacleToLoops(kernel) : nullptr;
         },
         lowerInPlace},
    Form{"a resumable kernel", [](const Situation&) { return true; },
         [](const Situation&) -> const char* { return nullptr; }, makeResumable},
};

void restore(Module& module, Module& saved) {
  module.dropAllReferences();
  for (GlobalObject& object : module.global_objects()) object.removeDeadConstantUsers();
  while (!module.empty()) module.begin()->eraseFromParent();
  while (!module.global_empty()) module.global_begin()->eraseFromParent();
  Importer(module).import(kernelOf(saved))->setLinkage(GlobalValue::ExternalLinkage);
}

Attempt attempt(const Form& form, const Situation& situation, Module& module, const PassContext& context) {
  if (const char* obstacle = form.obstacle(situation)) return {obstacle};
  const std::unique_ptr<Module> saved = CloneModule(module);
  const Attempt outcome = form.lower(kernelOf(module), context);
  if (outcome.obstacle) restore(module, *saved);
  return outcome;
}

// In an assumed block the scratch memory has a fixed size, and its address can be a constant.
void makeScratchStatic(Function& kernel, const image::Size& block) {
  Module& module = *kernel.getParent();
  GlobalVariable* scratch = module.getGlobalVariable(kScratch.name);
  if (!scratch) return;
  const image::Argument need = describeContextVariable(kernel, kScratch);
  Type* type = byteArrayType(module.getContext(), need.offset + (need.size * alignTo(threadsIn(block), kLanes)));
  auto* array = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, PoisonValue::get(type), "scratch",
                                   nullptr, GlobalValue::NotThreadLocal, kSharedSpace);
  array->setAlignment(Align(kWidestAccess));
  scratch->replaceAllUsesWith(array);
  scratch->eraseFromParent();
}

}  // namespace

void lowerSync(Module& module, PassContext& context) {
  if (callsTo(module, kSyncPrimitive).empty()) return;
  inlineCallersOf(module, kSyncPrimitive);
  EliminateUnreachableBlocks(kernelOf(module));
  // Only a known block can be folded onto narrow sub-groups.
  if (!context.facts.knowsBlock() && context.target.requestsSubGroups && context.target.subGroupWidth != 0)
    context.target.subGroupWidth = std::max(context.target.subGroupWidth, kLanes);
  const uint32_t operations = operationsUsedBy(collectSyncCalls(kernelOf(module)));
  const Situation situation{.target = context.target,
                            .facts = context.facts,
                            .usesWarps = (operations & kWarpOperations) != 0,
                            .suspends = (operations & bitOf(SyncOperation::Suspend)) != 0,
                            .recurses = context.code.has(image::kRecurses)};
  std::string rejected;
  for (const Form& form : kForms) {
    if (!form.isOffered(situation)) continue;
    if (form.lower != loopOverWarps && kernelOf(module).hasFnAttribute(kNeedsWarpLoops)) throw MatrixUnitIsUnusable();
    const Attempt outcome = attempt(form, situation, module, context);
    if (!outcome.obstacle) {
      if (outcome.hasScheduler || form.lower == makeResumable) {
        kernelOf(module).addFnAttr(kHasScheduler);
        if (context.target.quirks.misvectorizesScheduler) kernelOf(module).addFnAttr(kNotToVectorize);
      }
      context.code.remark += formatv("synchronises through {0}{1}{2}", form.name,
                                     outcome.hasScheduler ? ", with a scheduler" : "", rejected);
      break;
    }
    rejected += formatv("; not {0}, since {1}", form.name, outcome.obstacle);
  }
  if (kernelOf(module).hasFnAttribute(kUsesMatrixUnit) && !kernelOf(module).hasFnAttribute(kOnSubGroups))
    throw MatrixUnitIsUnusable();
  inlineFunctions(module, [](const Function& function) { return function.hasFnAttribute(Attribute::AlwaysInline); });
  selectTarget(module, context);
  if (const auto block = assumedBlockOf(kernelOf(module))) {
    assumeBlock(kernelOf(module), *block);  // for the library's code
    makeScratchStatic(kernelOf(module), *block);
  }
  simplify(module);
}

}  // namespace cocl
