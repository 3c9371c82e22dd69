#include "translator/ir/value_splitter.h"

#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"

namespace cocl {

ValueSplitter::ValueSplitter(Function& function) : function_(function), builder_(function.getContext()) {}

void ValueSplitter::run() {
  const auto isSplit = [&](const Value* value) { return needsSplitting(value->getType()); };
  SmallVector<Instruction*> replaced;
  for (Instruction* instruction : inDominanceOrder(function_)) {
    if (!isSplit(instruction) && none_of(instruction->operand_values(), isSplit)) continue;
    builder_.SetInsertPoint(instruction);
    std::optional<Parts> parts = rewriteAny(*instruction);
    if (!parts) continue;
    if (isSplit(instruction)) {
      setParts(instruction, std::move(*parts));
    } else if (!instruction->use_empty()) {
      instruction->replaceAllUsesWith(parts->front());
    }
    replaced.push_back(instruction);
  }
  for (PHINode* phi : phis_) {
    for (const auto [value, from] : zip(phi->incoming_values(), phi->blocks())) {
      const Parts incoming = partsOf(value);
      for (const auto [part, partPhi] : zip(incoming, parts_[phi])) cast<PHINode>(partPhi)->addIncoming(part, from);
    }
  }
  eraseAll(replaced);
}

std::optional<Parts> ValueSplitter::rewriteAny(Instruction& instruction) {
  Parts parts;
  if (auto* phi = dyn_cast<PHINode>(&instruction)) {
    phis_.push_back(phi);
    for (Type* type : partTypes(phi->getType())) {
      parts.push_back(builder_.CreatePHI(type, phi->getNumIncomingValues()));
    }
    return parts;
  }
  if (isa<FreezeInst>(instruction)) {
    for (Value* part : partsOf(instruction.getOperand(0))) parts.push_back(builder_.CreateFreeze(part));
    return parts;
  }
  return rewrite(instruction);
}

Parts ValueSplitter::partsOf(Value* value) {
  if (!needsSplitting(value->getType())) return {value};
  if (auto* constant = dyn_cast<Constant>(value)) return splitConstant(*constant);
  const auto found = parts_.find(value);
  if (found == parts_.end()) internalError("a value was not split", value);
  return found->second;
}

Parts ValueSplitter::select(Value* condition, const Parts& whenTrue, const Parts& whenFalse) {
  Parts chosen;
  for (const auto [first, second] : zip(whenTrue, whenFalse))
    chosen.push_back(builder_.CreateSelect(condition, first, second));
  return chosen;
}

}  // namespace cocl
