#include "translator/ptx/inline/fragments.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>
#include <set>

#include "translator/ptx/inline/asm_text.h"

namespace cocl::ptx {
namespace {

using llvm::CallInst;
using llvm::Function;
using Names = std::set<std::string>;

// Without its number, since r<4> declares r0 to r3.
std::string stemOf(const std::string& name) { return llvm::StringRef(name).rtrim("0123456789").str(); }

bool covers(const Names& definitions, const std::string& name) {
  return definitions.contains(name) || definitions.contains(stemOf(name) + "<>");
}

// What the PTX of one function leaves open.
class LooseEnds {
 public:
  explicit LooseEnds(Function& function) {
    for (const CallInst* call : asmCallsIn(function)) {
      for (const Statement& statement : parseAsmOrNothing(*call))
        std::visit([this](const auto& alternative) { add(alternative); }, statement);
    }
    std::erase_if(wanted_, [&](const std::string& name) { return covers(defined_, name); });
  }

  [[nodiscard]] bool isBalanced() const { return scopes_.size() == 1 && !closesCallersScope_; }
  [[nodiscard]] const Names& wanted() const { return wanted_; }
  [[nodiscard]] bool offers(const std::string& name) const {
    return llvm::any_of(scopes_, [&](const Names& scope) { return covers(scope, name); });
  }

 private:
  void define(const std::string& name) {
    defined_.insert(name);
    scopes_.back().insert(name);
  }
  void add(const Label& label) { define(label.name); }
  void add(const Declaration& declaration) {
    define(declaration.range ? stemOf(declaration.name) + "<>" : declaration.name);
  }
  void add(const Prototype& /*prototype*/) {}
  void add(const TargetList& /*list*/) {}
  void add(NoUnroll /*pragma*/) {}
  void add(OpenScope /*brace*/) { scopes_.emplace_back(); }
  void add(CloseScope /*brace*/) {
    closesCallersScope_ |= scopes_.size() == 1;
    if (scopes_.size() > 1) scopes_.pop_back();
  }
  void add(const Instruction& instruction) {
    if (instruction.guard) add(*instruction.guard);
    for (const Operand& operand : instruction.operands) add(operand);
  }
  void add(const Operand& operand) {
    if (!operand.name.empty() && stemOf(operand.name) != "%") wanted_.insert(operand.name);
    for (const Operand& element : operand.elements) add(element);
  }

  std::vector<Names> scopes_{1};  // those still open
  Names defined_;
  Names wanted_;
  bool closesCallersScope_ = false;
};

using Functions = llvm::SetVector<Function*>;

// `shared` collects the names that cross functions. One stays there after inlining has closed the scope around it.
Functions fragmentsAmong(const llvm::MapVector<Function*, LooseEnds>& functions, Names& shared) {
  Functions fragments;
  std::map<std::string, std::vector<Function*>> users;
  for (const auto& [function, ends] : functions) {
    if (!ends.isBalanced()) fragments.insert(function);
    for (const std::string& name : ends.wanted()) users[name].push_back(function);
  }
  for (const auto& [name, wanting] : users) {
    for (const auto& [function, ends] : functions) {
      if (!ends.offers(name)) continue;
      fragments.insert(function);
      shared.insert(name);
    }
    if (shared.contains(name)) fragments.insert_range(wanting);
  }
  return fragments;
}

std::vector<CallInst*> callsTo(Function& function) {
  std::vector<CallInst*> calls;
  for (llvm::User* user : function.users()) {
    auto* call = llvm::dyn_cast<CallInst>(user);
    if (call && call->getCalledFunction() == &function) calls.push_back(call);
  }
  return calls;
}

// A branch into the inlined code would skip the stores that copy the arguments.
void useArgumentsDirectly(Function& function) {
  std::vector<llvm::AllocaInst*> copies;
  for (llvm::Argument& argument : function.args()) {
    auto* store = argument.hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(argument.user_back()) : nullptr;
    auto* copy = store ? llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand()) : nullptr;
    if (copy && llvm::isAllocaPromotable(copy) && llvm::count_if(copy->users(), llvm::IsaPred<llvm::StoreInst>) == 1)
      copies.push_back(copy);
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(copies, dominators);
}

}  // namespace

void inlineFragments(llvm::Module& module) {
  llvm::MapVector<Function*, LooseEnds> functions;
  for (Function& function : module) {
    if (!asmCallsIn(function).empty()) functions.try_emplace(&function, function);
  }
  Names shared;
  for (bool changed = true; changed;) {
    Functions fragments = fragmentsAmong(functions, shared);
    fragments.remove_if([](Function* fragment) { return callsTo(*fragment).empty(); });
    // A function that calls a fragment may be whole once that is inlined.
    Functions callers;
    for (Function* fragment : fragments) {
      for (CallInst* call : callsTo(*fragment)) callers.insert(call->getFunction());
    }
    fragments.set_subtract(callers);
    changed = false;
    for (Function* fragment : fragments) {
      useArgumentsDirectly(*fragment);
      for (CallInst* call : callsTo(*fragment)) {
        llvm::InlineFunctionInfo info;
        changed |= llvm::InlineFunction(*call, info).isSuccess();
      }
      functions.erase(fragment);
    }
    for (Function* caller : callers) functions.insert_or_assign(caller, LooseEnds(*caller));
  }
}

}  // namespace cocl::ptx
