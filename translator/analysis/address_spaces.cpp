#include "translator/analysis/address_spaces.h"

#include "translator/ir/conventions.h"

namespace cocl {
namespace {

constexpr SpaceSet kOnChip = kInShared | kInPrivate;
constexpr SpaceSet kUnknownGlobal = kInGlobal | kMaybeNull | kFromBits;
constexpr std::array kMemories = {kInGlobal, kInShared, kInPrivate};

// The space that a pointer's type names. Empty for a generic pointer.
SpaceSet spacesOfType(const Type& type) {
  if (!type.isPointerTy()) return 0;
  switch (type.getPointerAddressSpace()) {
    case kGenericSpace: return 0;
    case kSharedSpace: return kInShared;
    case kThreadLocalSpace: return kInPrivate;
    default: return kInGlobal;
  }
}

// The spaces of a value of `type` that is made from bits which may hold addresses in the spaces `carried`.
SpaceSet fromBits(const Type& type, SpaceSet carried) {
  return (carried & kOnChip) | (type.isPointerTy() ? kUnknownGlobal : 0);
}

}  // namespace

bool dropsAddress(const Instruction& instruction) {
  using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
  constexpr unsigned kSmallMask = 127;
  const APInt* mask = nullptr;
  return match(&instruction, m_Sub(m_PtrToInt(m_Value()), m_PtrToInt(m_Value()))) ||
         (match(&instruction, m_And(m_PtrToInt(m_Value()), m_APInt(mask))) && mask->ule(kSmallMask));
}

AddressSpaces::AddressSpaces(Module& module) {
  SmallVector<const Instruction*> ordered;
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    for (const Argument& argument : function.args()) {
      if (!isKernel(function) || !argument.getType()->isPointerTy()) continue;
      values_[&argument] = argument.hasByValAttr() ? kInPrivate : kInGlobal;
    }
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      append_range(ordered, make_pointer_range(*block));
    }
  }
  do {
    changed_ = false;
    for (const Instruction* instruction : ordered) visit(*instruction);
  } while (changed_);
}

SpaceSet AddressSpaces::of(const Value& value) const {
  const SpaceSet declared = spacesOfType(*value.getType());
  if (!isa<Constant>(value)) {
    const SpaceSet found = values_.lookup(&value);
    if (declared == 0) return found;
    return declared == kInGlobal ? declared | (found & kFromBits) : declared;
  }
  if (declared != 0) return declared;
  if (isa<ConstantPointerNull>(value)) return kMaybeNull;
  if (isa<GlobalValue>(value)) return kInGlobal;
  SpaceSet spaces = 0;
  for (const Value* part : cast<Constant>(value).operand_values()) spaces |= of(*part);
  return Operator::getOpcode(&value) == Instruction::IntToPtr ? fromBits(*value.getType(), spaces) : spaces;
}

unsigned AddressSpaces::representationOf(SpaceSet spaces) {
  if ((spaces & kOnChip) == 0) return kGlobalSpace;
  if (spaces == kInShared) return kSharedSpace;
  return spaces == kInPrivate ? kPrivateSpace : kTaggedSpace;
}

void AddressSpaces::visit(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallInst>(&instruction)) {
    visitCall(*call);
  } else if (const auto* write = dyn_cast<StoreInst>(&instruction)) {
    store(*write->getPointerOperand(), of(*write->getValueOperand()));
  } else if (const auto* exit = dyn_cast<ReturnInst>(&instruction)) {
    if (exit->getReturnValue()) add(results_[exit->getFunction()], of(*exit->getReturnValue()));
  } else if (!instruction.getType()->isVoidTy()) {
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
      store(*instruction.getOperand(0), of(*instruction.getOperand(instruction.getNumOperands() - 1)));
    }
    if (const SpaceSet spaces = transfer(instruction)) add(values_[&instruction], spaces);
  }
}

void AddressSpaces::visitCall(const CallInst& call) {
  if (const auto* copy = dyn_cast<MemTransferInst>(&call)) {
    store(*copy->getRawDest(), load(*copy->getRawSource()));
    return;
  }
  const Function* callee = call.getCalledFunction();
  SpaceSet result = 0;
  if (callee && !callee->isDeclaration()) {
    for (const auto [parameter, argument] : zip(callee->args(), call.args())) {
      const SpaceSet spaces = of(*argument);
      add(values_[&parameter], spaces);
    }
    result = results_.lookup(callee);
  } else {
    for (const Value* argument : call.args()) result |= of(*argument);
    // A warp operation moves bits between threads. An intrinsic that gives a pointer derives it from its argument.
    if (!isa<IntrinsicInst>(call) || !call.getType()->isPointerTy()) result = fromBits(*call.getType(), result);
    if (call.getType()->isFloatingPointTy() || call.getType()->isIntegerTy(1)) result = 0;
  }
  if (result != 0 && !call.getType()->isVoidTy()) add(values_[&call], result);
}

SpaceSet AddressSpaces::transfer(const Instruction& instruction) const {
  const Type& type = *instruction.getType();
  switch (instruction.getOpcode()) {
    case Instruction::Alloca: return kInPrivate;
    case Instruction::Load:
    case Instruction::AtomicRMW:
    case Instruction::AtomicCmpXchg: return fromBits(type, load(*instruction.getOperand(0)));
    case Instruction::GetElementPtr:
      if (isa<ConstantPointerNull>(instruction.getOperand(0))) break;  // the index is the address
      return of(*instruction.getOperand(0));
    case Instruction::AddrSpaceCast:
    case Instruction::Freeze: return of(*instruction.getOperand(0));
    case Instruction::Select: return of(*instruction.getOperand(1)) | of(*instruction.getOperand(2));
    case Instruction::PtrToInt:
      // The integer of a pointer that says its space is an offset in that space, and carries no tag.
      return spacesOfType(*instruction.getOperand(0)->getType()) != 0 ? 0 : of(*instruction.getOperand(0)) & kOnChip;
    case Instruction::ICmp:
    case Instruction::FCmp:
    case Instruction::FAdd:
    case Instruction::FSub:
    case Instruction::FMul:
    case Instruction::FDiv:
    case Instruction::SIToFP:
    case Instruction::UIToFP: return 0;
    default: break;
  }
  if (dropsAddress(instruction)) return 0;
  SpaceSet spaces = 0;
  for (const Value* operand : instruction.operand_values()) spaces |= of(*operand);
  return isa<PHINode>(instruction) ? spaces : fromBits(type, spaces);
}

void AddressSpaces::add(SpaceSet& to, SpaceSet more) {
  changed_ |= (more & ~to) != 0;
  to |= more;
}

void AddressSpaces::store(const Value& address, SpaceSet spaces) {
  for (auto [memory, contents] : zip(kMemories, contents_)) {
    if ((of(address) & memory) != 0) add(contents, spaces & kOnChip);
  }
}

SpaceSet AddressSpaces::load(const Value& address) const {
  SpaceSet spaces = 0;
  for (const auto [memory, contents] : zip(kMemories, contents_)) {
    if ((of(address) & memory) != 0) spaces |= contents;
  }
  return spaces;
}

Use* accessedAddress(Instruction& instruction) {
  if (isa<StoreInst>(instruction)) return &instruction.getOperandUse(StoreInst::getPointerOperandIndex());
  return isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) ? &instruction.getOperandUse(0) : nullptr;
}

}  // namespace cocl
