// OpenCL C 1.2 has no writable program-scope variables, and a `constant` address cannot be stored as a pointer. So
// every variable and literal gets a place in one of two segments that the runtime allocates, and its initializer goes
// into the image.
#include <llvm/Demangle/Demangle.h>

#include "translator/passes/passes.h"

namespace cocl {
namespace {

// As in CUDA, where code casts any variable to the widest type that fits it.
Align placementAlignment(const GlobalVariable& variable, uint64_t bytes) {
  const Align natural(PowerOf2Ceil(std::clamp<uint64_t>(bytes, 1, kWidestAccess)));
  return std::max(natural, variable.getDataLayout().getPreferredAlign(&variable));
}

using Placements = MapVector<GlobalVariable*, image::Variable>;

class InitializerWriter {
 public:
  InitializerWriter(const DataLayout& layout, const Placements& placements, image::Variable& variable)
      : layout_(layout), placements_(placements), variable_(variable) {}

  // Returns false for a value that only a running kernel knows.
  bool write(Constant& value, uint64_t offset) {
    if (value.isNullValue() || isa<UndefValue>(value)) return true;
    if (const auto* data = dyn_cast<ConstantDataSequential>(&value)) {
      writeBytes(arrayRefFromStringRef(data->getRawDataValues()), offset);
      return true;
    }
    if (value.getType()->isAggregateType() || value.getType()->isVectorTy()) return writeElements(value, offset);
    if (const auto* real = dyn_cast<ConstantFP>(&value)) {
      writeInteger(real->getValueAPF().bitcastToAPInt(), offset);
      return true;
    }
    return writeAddressOrInteger(value, offset);
  }

 private:
  bool writeElements(Constant& whole, uint64_t offset) {
    auto* record = dyn_cast<StructType>(whole.getType());
    for (unsigned index = 0; Constant* element = whole.getAggregateElement(index); ++index) {
      const uint64_t place = record ? layout_.getStructLayout(record)->getElementOffset(index)
                                    : index * layout_.getTypeAllocSize(element->getType());
      if (!write(*element, offset + place)) return false;
    }
    return true;
  }

  bool writeAddressOrInteger(Constant& value, uint64_t offset) {
    using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
    APInt addend(64, 0);
    Value* base = &value;
    for (const APInt* step = nullptr;;) {
      if (base->getType()->isPointerTy()) base = base->stripAndAccumulateConstantOffsets(layout_, addend, true);
      if (match(base, m_Add(m_Value(), m_APInt(step)))) {
        addend += step->sextOrTrunc(64);
      } else if (!match(base, m_CombineOr(m_PtrToInt(m_Value()), m_IntToPtr(m_Value())))) {
        break;
      }
      base = cast<User>(base)->getOperand(0);
    }
    if (isa<ConstantPointerNull>(base)) {
      writeInteger(addend, offset);
    } else if (const auto* integer = dyn_cast<ConstantInt>(base)) {
      writeInteger(integer->getValue() + addend.sextOrTrunc(integer->getBitWidth()), offset);
    } else {
      const auto* target = placements_.find(dyn_cast<GlobalVariable>(base));
      if (target == placements_.end() || layout_.getTypeStoreSize(value.getType()) != sizeof(uint64_t)) return false;
      variable_.relocations.push_back({.offset = offset,
                                       .target = target->second.segment,
                                       .addend = target->second.offset + addend.getZExtValue()});
    }
    return true;
  }

  void writeInteger(const APInt& value, uint64_t offset) {
    SmallVector<uint8_t> bytes(divideCeil(value.getBitWidth(), 8));
    StoreIntToMemory(value, bytes.data(), bytes.size());
    writeBytes(bytes, offset);
  }

  void writeBytes(ArrayRef<uint8_t> bytes, uint64_t offset) {
    while (!bytes.empty() && bytes.back() == 0) bytes = bytes.drop_back();
    variable_.initializer.resize(offset);  // offsets only grow
    append_range(variable_.initializer, bytes);
  }

  const DataLayout& layout_;
  const Placements& placements_;
  image::Variable& variable_;
};

image::Variable place(const GlobalVariable& variable, image::Image& image) {
  const bool constant = variable.isConstant() || variable.getAddressSpace() == kConstantSpace;
  uint64_t& end = constant ? image.constantBytes : image.writableBytes;
  image::Variable placed;
  if (!variable.hasLocalLinkage()) placed.name = variable.getName();
  placed.segment = constant ? image::Segment::Constant : image::Segment::Writable;
  placed.size = bytesOf(*variable.getParent(), variable.getValueType());
  const Align alignment = placementAlignment(variable, placed.size);
  placed.offset = alignTo(end, alignment);
  image.segmentAlignment = std::max<uint64_t>(image.segmentAlignment, alignment.value());
  placed.managed = variable.hasAttribute(kManaged);
  end = placed.offset + std::max<uint64_t>(placed.size, 1);
  return placed;
}

void replaceVariable(GlobalVariable& variable, const ContextVariable& memory, uint64_t offset) {
  LLVMContext& context = variable.getContext();
  Constant* address =
      ConstantExpr::getGetElementPtr(Type::getInt8Ty(context), declareContextVariable(*variable.getParent(), memory),
                                     ConstantInt::get(Type::getInt64Ty(context), offset));
  variable.replaceAllUsesWith(ConstantExpr::getPointerBitCastOrAddrSpaceCast(address, variable.getType()));
  variable.eraseFromParent();
}

// All variables are in global memory from here on. The `__constant__` ones are told by their place, which is the first
// `bytes` of their segment.
void answerSpaceTests(Module& module, uint64_t bytes) {
  for (IntrinsicInst* test : collect<IntrinsicInst>(module)) {
    const Intrinsic::ID id = test->getIntrinsicID();
    if (id != Intrinsic::nvvm_isspacep_const && id != Intrinsic::nvvm_isspacep_global) continue;
    IRBuilder<> builder(test);
    Value* segment = builder.CreateAddrSpaceCast(declareContextVariable(module, kConstantData), builder.getPtrTy());
    Value* offset = builder.CreatePtrDiff(builder.getInt8Ty(), test->getArgOperand(0), segment);
    Value* isConstant = builder.CreateICmpULT(offset, builder.getInt64(bytes));
    replace(*test, id == Intrinsic::nvvm_isspacep_const
                       ? isConstant
                       : builder.CreateAnd(builder.Insert(test->clone()), builder.CreateNot(isConstant)));
  }
}

}  // namespace

void placeVariables(Module& module, PassContext& context) {
  Placements placements;
  const auto placeAll = [&](bool declaredConstant) {
    for (GlobalVariable& variable : module.globals()) {
      if (variable.hasAppendingLinkage() || variable.isDeclaration() || variable.getAddressSpace() == kSharedSpace)
        continue;
      if ((variable.getAddressSpace() == kConstantSpace) == declaredConstant)
        placements[&variable] = place(variable, context.image);
    }
  };
  placeAll(true);
  if (context.image.constantBytes != 0) answerSpaceTests(module, context.image.constantBytes);
  placeAll(false);
  for (auto& [variable, placed] : placements) {
    if (!InitializerWriter(module.getDataLayout(), placements, placed).write(*variable->getInitializer(), 0)) {
      context.diagnostics.error("the initializer of '" + demangle(variable->getName()) +
                                "' needs an address that is not known before a kernel runs");
    }
  }
  for (auto& [variable, placed] : placements) {
    replaceVariable(*variable, placed.segment == image::Segment::Constant ? kConstantData : kWritableData,
                    placed.offset);
    context.image.variables.push_back(std::move(placed));
  }
}

}  // namespace cocl
