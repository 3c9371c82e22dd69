#include "translator/ptx/inline/thread_state.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "translator/ptx/instructions/builder.h"

namespace cocl::ptx {
namespace {

using llvm::CallInst;
using llvm::Function;
using llvm::Instruction;
using Functions = llvm::SmallSetVector<Function*, 16>;

template <class Kind = Instruction>
Functions functionsUsing(llvm::Value& value) {
  Functions functions;
  for (llvm::User* user : value.users()) {
    if (auto* instruction = llvm::dyn_cast<Kind>(user)) functions.insert(instruction->getFunction());
  }
  return functions;
}

Functions withCallers(Functions functions) {
  for (size_t next = 0; next < functions.size(); ++next)
    functions.insert_range(functionsUsing<CallInst>(*functions[next]));
  return functions;
}

bool isRecursive(Function& function) { return withCallers(functionsUsing<CallInst>(function)).contains(&function); }

class CarryChains {
 public:
  CarryChains(llvm::Module& module, llvm::GlobalVariable& flag)
      : flag_(flag), touching_(withCallers(functionsUsing(flag))) {
    for (Function& function : module) {
      if (touching_.contains(&function)) visit(function);
    }
  }

 private:
  // Visits callees before their callers. A function that may read the flag as its caller left it is inlined into its
  // callers. If a function then reads the flag, in its own or in inlined code, every callee that may set the flag is
  // inlined too.
  void visit(Function& function) {
    if (!visited_.insert(&function)) return;
    for (CallInst* call : callsIn(function, touching_)) visit(*call->getCalledFunction());
    if (!callsIn(function, needingCarry_).empty() || !accessesIn<llvm::LoadInst>(function).empty()) {
      while (inlineCallees(function)) {
      }
      if (readsCallersCarry(function)) needingCarry_.insert(&function);
    }
  }

  bool inlineCallees(Function& function) {
    bool changed = false;
    for (CallInst* call : callsIn(function, touching_)) {
      llvm::InlineFunctionInfo info;
      changed |= !isRecursive(*call->getCalledFunction()) && llvm::InlineFunction(*call, info).isSuccess();
    }
    return changed;
  }

  bool readsCallersCarry(Function& function) {
    const llvm::DominatorTree dominators(function);
    const auto stores = accessesIn<llvm::StoreInst>(function);
    return llvm::any_of(accessesIn<llvm::LoadInst>(function), [&](const Instruction* load) {
      return llvm::none_of(stores, [&](const Instruction* store) { return dominators.dominates(store, load); });
    });
  }

  static llvm::SmallVector<CallInst*> callsIn(Function& function, const Functions& callees) {
    llvm::SmallVector<CallInst*> calls;
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<CallInst>(&instruction);
      if (call && callees.contains(call->getCalledFunction())) calls.push_back(call);
    }
    return calls;
  }

  template <class Kind>
  llvm::SmallVector<Instruction*> accessesIn(Function& function) {
    llvm::SmallVector<Instruction*> accesses;
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* access = llvm::dyn_cast<Kind>(&instruction);
      if (access && access->getPointerOperand() == &flag_) accesses.push_back(access);
    }
    return accesses;
  }

  llvm::GlobalVariable& flag_;
  Functions touching_;
  Functions visited_;
  Functions needingCarry_;
};

}  // namespace

void localizeCarryFlag(llvm::Module& module) {
  llvm::GlobalVariable* flag = module.getNamedGlobal(kCarryFlag);
  if (!flag) return;
  const CarryChains chains(module, *flag);
  llvm::DenseMap<Function*, llvm::Value*> variables;
  for (llvm::Use& use : llvm::make_early_inc_range(flag->uses())) {
    Function* function = llvm::cast<Instruction>(use.getUser())->getFunction();
    llvm::Value*& variable = variables[function];
    if (!variable) {
      llvm::IRBuilder<> ir(&function->getEntryBlock().front());
      variable = Builder(ir, nullptr).variable(kPredicate).ir;
    }
    use.set(variable);
  }
  flag->eraseFromParent();
}

void resetNamedBarriers(llvm::Module& module) {
  llvm::GlobalVariable* barriers = module.getNamedGlobal(kNamedBarriers);
  if (!barriers) return;
  llvm::convertUsersOfConstantsToInstructions({barriers});
  const Functions reaching = withCallers(functionsUsing(*barriers));
  const bool throughPointer =
      llvm::any_of(reaching, [](const Function* function) { return function->hasAddressTaken(); });
  for (Function& kernel : module) {
    if (kernel.isDeclaration() || kernel.getCallingConv() != llvm::CallingConv::PTX_Kernel) continue;
    if (!throughPointer && !reaching.contains(&kernel)) continue;
    llvm::IRBuilder<> ir(&kernel.getEntryBlock(), kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Builder builder(ir, nullptr);
    const Values arguments = {builder.wrap(barriers).as(kPointer), builder.constant(kU32, kNamedBarrierWords)};
    builder.call("__cocl_named_barriers_reset", {}, arguments, Effect::Memory);
  }
}

}  // namespace cocl::ptx
