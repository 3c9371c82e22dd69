#include "translator/ir/initializers.h"

namespace cocl {
namespace {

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
      const uint64_t elementOffset = record ? layout_.getStructLayout(record)->getElementOffset(index)
                                            : index * layout_.getTypeAllocSize(element->getType());
      if (!write(*element, offset + elementOffset)) return false;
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

}  // namespace

bool writeInitializer(GlobalVariable& variable, const Placements& placements, image::Variable& placed) {
  return InitializerWriter(variable.getDataLayout(), placements, placed).write(*variable.getInitializer(), 0);
}

}  // namespace cocl
