// A distant branch acts as a goto between two statements of C++. The statement with the branch ends and stores its
// outputs. The one with the label evaluates its operands, and then skips to the label. The code is not optimised yet,
// so variables are in memory and hardly any value is live between statements.
#include "translator/ptx/inline/distant_branches.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

#include "translator/ptx/inline/asm_text.h"

namespace cocl::ptx {
namespace {

using llvm::BasicBlock;
using llvm::CallInst;

struct Place {
  size_t call;
  size_t position;
  auto operator<=>(const Place&) const = default;
};

// The labels and branches of a function, in scopes that may span its asm statements.
class Outline {
 public:
  explicit Outline(const std::vector<CallInst*>& calls) {
    for (size_t call = 0; call < calls.size(); ++call) {
      const std::vector<Statement> statements = parseAsmOrNothing(*calls[call]);
      for (size_t position = 0; position < statements.size(); ++position) add(statements[position], {call, position});
    }
  }

  // The label of each branch that leaves its asm statement.
  [[nodiscard]] std::map<Place, Place> distantBranches() const {
    std::map<Place, Place> distant;
    for (const auto& [place, name] : branches_) {
      const std::optional<Place> label = resolve(place, name);
      if (label && label->call != place.call) distant.emplace(place, *label);
    }
    return distant;
  }

 private:
  using ScopedName = std::pair<size_t, std::string>;

  void add(const Statement& statement, Place place) {
    if (std::holds_alternative<OpenScope>(statement)) {
      parents_.push_back(scope_);
      scope_ = parents_.size() - 1;
    } else if (std::holds_alternative<CloseScope>(statement)) {
      scope_ = parents_[scope_];
    } else if (const auto* label = std::get_if<Label>(&statement)) {
      labels_[{scope_, label->name}].push_back(place);
    } else if (const auto* branch = std::get_if<Instruction>(&statement)) {
      if (branch->opcode == "bra" && !branch->operands.empty()) branches_[place] = {scope_, branch->operands[0].name};
    }
  }

  // A name that several other statements define is left unresolved, and the lowering reports it.
  [[nodiscard]] std::optional<Place> resolve(Place branch, ScopedName name) const {
    for (; !labels_.contains(name); name.first = parents_[name.first]) {
      if (name.first == 0) return std::nullopt;
    }
    const std::vector<Place>& candidates = labels_.at(name);
    return candidates.size() == 1 || candidates.front().call == branch.call ? std::optional(candidates.front())
                                                                            : std::nullopt;
  }

  size_t scope_ = 0;
  std::vector<size_t> parents_{0};
  std::map<ScopedName, std::vector<Place>> labels_;
  std::map<Place, ScopedName> branches_;
};

// The last of the instructions that store a call's results.
llvm::Instruction* endOfStatement(llvm::Instruction& instruction) {
  llvm::Instruction* last = &instruction;
  for (llvm::User* user : instruction.users()) {
    auto* next = llvm::cast<llvm::Instruction>(user);
    if (next->getParent() != last->getParent() || next->isTerminator() || llvm::isa<llvm::PHINode>(next)) continue;
    if (llvm::Instruction* end = endOfStatement(*next); last->comesBefore(end)) last = end;
  }
  return last;
}

// Computes a value again, if that has no effects. Otherwise it stays as it is.
llvm::Value* recompute(llvm::Value* value, llvm::IRBuilderBase& ir) {
  auto* original = llvm::dyn_cast<llvm::Instruction>(value);
  if (!original || llvm::isa<llvm::AllocaInst, llvm::PHINode, CallInst>(original) || original->mayHaveSideEffects())
    return value;
  llvm::Instruction* copy = original->clone();
  for (llvm::Use& operand : copy->operands()) operand.set(recompute(operand.get(), ir));
  return ir.Insert(copy);
}

// Returns a second way into a call, which computes its operands and the addresses of its results for itself.
BasicBlock* addEntrance(CallInst& call) {
  BasicBlock* before = call.getParent();
  BasicBlock* statement = before->splitBasicBlock(&call);
  BasicBlock* entrance = BasicBlock::Create(call.getContext(), "", call.getFunction(), statement);
  llvm::IRBuilder<> ir(entrance);
  ir.SetCurrentDebugLocation(call.getDebugLoc());
  for (llvm::Instruction& inside :
       llvm::make_range(call.getIterator(), std::next(endOfStatement(call)->getIterator()))) {
    for (llvm::Use& operand : inside.operands()) {
      const auto* source = llvm::dyn_cast<llvm::Instruction>(operand.get());
      if (!source || source->getParent() == statement || llvm::isa<llvm::AllocaInst>(source)) continue;
      llvm::PHINode* either = llvm::PHINode::Create(source->getType(), 2, "", statement->begin());
      either->addIncoming(operand.get(), before);
      either->addIncoming(recompute(operand.get(), ir), entrance);
      operand.set(either);
    }
  }
  ir.CreateBr(statement);
  return entrance;
}

// A jump may skip the start of a variable's lifetime, or the instruction that computes a value.
void repairSkippedCode(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (instruction.isLifetimeStartOrEnd()) {
      instruction.eraseFromParent();
      continue;
    }
    for (llvm::Use& use : instruction.operands()) {
      if (dominators.dominates(use.get(), use)) continue;
      use.set(llvm::Constant::getNullValue(use->getType()));
      auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
      llvm::IRBuilder<> ir(phi ? phi->getIncomingBlock(use)->getTerminator() : &instruction);
      Builder(ir, nullptr)
          .call("cocl.unsupported:inline PTX: a branch into the middle of a C++ expression", {}, {}, Effect::Memory);
    }
  }
}

bool mayBranch(const CallInst* call) {
  return llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString().contains("bra");
}

}  // namespace

std::vector<Crossings> connectDistantBranches(const std::vector<CallInst*>& calls) {
  std::vector<Crossings> crossings(calls.size());
  if (llvm::none_of(calls, mayBranch)) return crossings;
  const std::map<Place, Place> distant = Outline(calls).distantBranches();
  if (distant.empty()) return crossings;

  llvm::Function& function = *calls.front()->getFunction();
  llvm::IRBuilder<> ir(calls.front());
  llvm::Value* pendingLabel = Builder(ir, nullptr).variable(kU32).ir;
  std::map<size_t, BasicBlock*> entrances;
  std::vector<size_t> callOfLabel = {0};  // by the label's number
  for (const auto& [branch, label] : distant) {
    const auto [numbered, isNew] = crossings[label.call].labels.try_emplace(label.position, callOfLabel.size());
    if (isNew) callOfLabel.push_back(label.call);
    crossings[branch.call].branches[branch.position] = numbered->second;
    crossings[branch.call].pendingLabel = crossings[label.call].pendingLabel = pendingLabel;
    if (!entrances.contains(label.call)) entrances[label.call] = addEntrance(*calls[label.call]);
  }
  for (size_t index = 0; index < calls.size(); ++index) {
    if (crossings[index].branches.empty()) continue;
    BasicBlock* block = calls[index]->getParent();
    BasicBlock* next = block->splitBasicBlock(endOfStatement(*calls[index])->getNextNode());
    block->getTerminator()->eraseFromParent();
    ir.SetInsertPoint(block);
    llvm::SwitchInst* jump = ir.CreateSwitch(ir.CreateLoad(ir.getInt32Ty(), pendingLabel), next);
    for (const auto& [position, number] : crossings[index].branches) {
      if (jump->findCaseValue(ir.getInt32(number)) == jump->case_default())
        jump->addCase(ir.getInt32(number), entrances.at(callOfLabel[number]));
    }
  }
  repairSkippedCode(function);
  return crossings;
}

}  // namespace cocl::ptx
