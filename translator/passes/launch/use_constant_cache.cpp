// The `__constant__` variables are in global memory, where any pointer can reach them. A load that is seen to read
// them, at one address in all threads, goes through a `constant` argument for the same bytes instead, which a GPU
// serves from a cache of its own. That cache takes a turn for each different address, so other loads stay as they are.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// The address that receiveAddress has computed, if the kernel uses it.
Instruction* startOfConstants(Function& kernel) {
  for (Argument& buffer : kernel.args()) {
    const std::optional<image::Argument> description = descriptionOf(buffer);
    if (description && description->kind == image::ArgumentKind::DeclaredConstants && buffer.hasOneUse())
      return cast<Instruction>(buffer.user_back());
  }
  return nullptr;
}

// Repeats the computation of an address, from the start that `copies` already holds.
Value* copyOf(Value* address, DenseMap<Value*, Value*>& copies, Type* type) {
  if (Value* known = copies.lookup(address)) return known;
  auto* original = cast<Instruction>(address);
  Instruction* copy = original->clone();
  copy->mutateType(type);
  copy->insertAfter(original->getIterator());
  copies[address] = copy;
  for (Use& operand : copy->operands()) {
    if (operand->getType()->isPointerTy()) operand.set(copyOf(operand, copies, type));
  }
  return copy;
}

bool differsByThread(const Value& value) {
  if (const auto* load = dyn_cast<LoadInst>(&value))
    return load->getPointerAddressSpace() == kPrivateSpace && !isa<Argument>(getUnderlyingObject(load->getOperand(0)));
  const auto* call = dyn_cast<CallInst>(&value);
  return call && (!call->doesNotAccessMemory() || isBuiltinWith(kDivergent, *call) || call->arg_empty());
}

}  // namespace

void useConstantCache(Module& module, PassContext& context) {
  Function& old = kernelOf(module);
  Instruction* start = startOfConstants(old);
  // A part takes no buffers.
  if (!start || context.facts.part != 0) return;
  const auto divergent = findDivergentInstructions(old, differsByThread, [](const Value&) { return false; });
  const auto loads = filter_to_vector(collect<LoadInst>(old), [&](LoadInst* load) {
    return load->isSimple() && !divergent.contains(load) && comesOnlyFrom(*load->getPointerOperand(), *start);
  });
  if (loads.empty()) return;
  Type* type = PointerType::get(module.getContext(), kConstantSpace);
  Argument* bank = appendParameters(old, {type})->getArg(old.arg_size());
  old.eraseFromParent();
  describeArgument(*bank, {.kind = image::ArgumentKind::ConstantBank});
  DenseMap<Value*, Value*> copies{{start, bank}};
  for (LoadInst* load : loads) load->setOperand(0, copyOf(load->getPointerOperand(), copies, type));
}

}  // namespace cocl
