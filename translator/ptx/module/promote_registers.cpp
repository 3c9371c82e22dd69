// LLVM's usual promotion visits most blocks for each variable, and PTX has a register for each instruction and a block
// for each guard. This visits only the blocks in which the register is live.
#include "translator/ptx/module/promote_registers.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace cocl::ptx {
namespace {

bool isOnlyAccessedWhole(const llvm::AllocaInst& memory) {
  return llvm::all_of(memory.users(), [&](const llvm::User* user) {
    return llvm::getLoadStorePointerOperand(user) == &memory &&
           llvm::getLoadStoreType(user) == memory.getAllocatedType() &&
           !llvm::cast<llvm::Instruction>(user)->isVolatile();
  });
}

// The accesses of each block are together, and in order.
void promote(llvm::AllocaInst& memory, llvm::ArrayRef<llvm::Instruction*> accesses) {
  llvm::SSAUpdater values;
  values.Initialize(memory.getAllocatedType(), "");
  for (llvm::Instruction* access : accesses) {
    if (llvm::isa<llvm::StoreInst>(access)) values.AddAvailableValue(access->getParent(), access->getOperand(0));
  }
  // A load may be what another access stores, so the loads go only when all their values are known.
  llvm::SmallVector<std::pair<llvm::Instruction*, llvm::WeakTrackingVH>> loads;
  const llvm::BasicBlock* block = nullptr;
  llvm::Value* held = nullptr;
  for (llvm::Instruction* access : accesses) {
    if (std::exchange(block, access->getParent()) != access->getParent()) held = nullptr;
    if (llvm::isa<llvm::StoreInst>(access)) {
      held = access->getOperand(0);
    } else {
      if (!held) held = values.GetValueInMiddleOfBlock(access->getParent());
      loads.emplace_back(access, held);
    }
  }
  for (auto& [load, value] : loads) load->replaceAllUsesWith(value);
  for (llvm::Instruction* access : accesses) access->eraseFromParent();
  memory.eraseFromParent();
}

}  // namespace

void promoteRegisters(llvm::Function& function) {
  llvm::SmallVector<llvm::AllocaInst*> registers;
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* memory = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (memory && isOnlyAccessedWhole(*memory)) registers.push_back(memory);
  }
  llvm::DenseMap<const llvm::Instruction*, size_t> positions;
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    positions.try_emplace(&instruction, positions.size());
  for (llvm::AllocaInst* memory : registers) {
    auto accesses = llvm::map_to_vector(memory->users(), llvm::CastTo<llvm::Instruction>);
    llvm::sort(accesses, [&](auto* first, auto* second) { return positions[first] < positions[second]; });
    promote(*memory, accesses);
  }
}

}  // namespace cocl::ptx
