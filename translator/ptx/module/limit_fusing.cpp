#include "translator/ptx/module/limit_fusing.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace cocl::ptx {
namespace {

void forbidFusing(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::isa<llvm::FPMathOperator>(instruction)) instruction.setHasAllowContract(false);
  }
}

// The instructions that compute with the value, whatever the types of the registers that it passes through.
llvm::SmallVector<const llvm::User*> readersOf(const llvm::Instruction& value) {
  llvm::SmallVector<const llvm::User*> readers, pending(value.users());
  while (!pending.empty()) {
    const llvm::User* user = pending.pop_back_val();
    if (llvm::isa<llvm::BitCastInst, llvm::UnaryOperator>(user)) {
      llvm::append_range(pending, user->users());
    } else {
      readers.push_back(user);
    }
  }
  return readers;
}

// PTX allows fusing any plain mul into an add, but libdevice relies on all readers of a product seeing one value: its
// powf computes the rounding error of such a product, and is wrong by 50 ulps if only the subtraction is fused.
void keepSharedProductsRounded(llvm::Function& function) {
  const auto isSum = [](const llvm::User* user) {
    return llvm::is_contained({llvm::Instruction::FAdd, llvm::Instruction::FSub}, llvm::Operator::getOpcode(user));
  };
  for (llvm::Instruction& product : llvm::instructions(function)) {
    if (product.getOpcode() != llvm::Instruction::FMul) continue;
    const auto readers = readersOf(product);
    if (readers.size() > 1 && llvm::any_of(readers, isSum)) product.setHasAllowContract(false);
  }
}

}  // namespace

void limitFusing(llvm::Function& function, bool mayFuse) {
  mayFuse ? keepSharedProductsRounded(function) : forbidFusing(function);
}

}  // namespace cocl::ptx
