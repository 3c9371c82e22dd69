#include "translator/ptx/module/narrow_fetches.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include <bit>

namespace cocl::ptx {
namespace {

// A sampler's first template argument, as lower_texture.cpp mangles it.
constexpr llvm::StringLiteral kFourChannels = "ILi4E";
// Enough for the conversions between a channel and its register.
constexpr int kDeepestSearch = 8;

bool isUnused(const llvm::Instruction& instruction, int depth = 0) {
  return depth < kDeepestSearch && llvm::wouldInstructionBeTriviallyDead(&instruction) &&
         llvm::all_of(
             instruction.users(),
             [&](const llvm::User* user) { return isUnused(*llvm::cast<llvm::Instruction>(user), depth + 1); });
}

unsigned channelsNeeded(const llvm::CallInst& fetch) {
  unsigned count = 1;
  for (const llvm::User* user : fetch.users()) {
    const auto* channel = llvm::cast<llvm::ExtractValueInst>(user);
    if (!isUnused(*channel)) count = std::max(count, channel->getIndices().back() + 1);
  }
  return std::bit_ceil(count);
}

}  // namespace

void narrowFetches(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    // Calls that PTX spells out itself are not known to only read.
    if (!call || !call->getCalledFunction() || !call->getType()->isStructTy() || !call->onlyReadsMemory()) continue;
    const auto [stem, rest] = call->getCalledFunction()->getName().split(kFourChannels);
    if (rest.empty()) continue;
    const std::string name = (stem + "ILi" + llvm::Twine(channelsNeeded(*call)) + "E" + rest).str();
    call->setCalledFunction(function.getParent()->getOrInsertFunction(name, call->getFunctionType()));
  }
}

}  // namespace cocl::ptx
