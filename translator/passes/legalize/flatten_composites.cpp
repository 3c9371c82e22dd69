// Splits every struct, array and vector value into its scalars. Two kinds of composite remain, each only next to the
// instruction that needs it: a vector of words that is loaded or stored whole, and the several results of a call or a
// compare-and-swap.
#include "translator/ir/byte_access.h"
#include "translator/ir/value_splitter.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool isComposite(const Type* type) { return type->isAggregateType() || type->isVectorTy(); }

unsigned elementCount(Type* type) {
  if (const auto* vector = dyn_cast<FixedVectorType>(type)) return vector->getNumElements();
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

Type* elementType(Type* type, unsigned index) { return GetElementPtrInst::getTypeAtIndex(type, index); }

class Flattener final : public ValueSplitter {
 public:
  explicit Flattener(Function& function) : ValueSplitter(function), layout_(function.getDataLayout()) {}

 private:
  [[nodiscard]] bool needsSplitting(Type* type) const override { return isComposite(type); }

  [[nodiscard]] SmallVector<Type*> partTypes(Type* type) const override {
    if (!isComposite(type)) return {type};
    SmallVector<Type*> types;
    for (const unsigned index : seq(elementCount(type))) types.append(partTypes(elementType(type, index)));
    return types;
  }

  Parts splitConstant(Constant& constant) override {
    Parts parts;
    for (const unsigned index : seq(elementCount(constant.getType())))
      parts.append(partsOf(constant.getAggregateElement(index)));
    return parts;
  }

  std::optional<Parts> rewrite(Instruction& instruction) override {
    Type* type = instruction.getType();
    const auto operand = [&](unsigned index) { return partsOf(instruction.getOperand(index)); };
    switch (instruction.getOpcode()) {
      case Instruction::Load: return load(MemoryRef::of(cast<LoadInst>(instruction)), type);
      case Instruction::Store:
        store(MemoryRef::of(cast<StoreInst>(instruction)), instruction.getOperand(0)->getType(), operand(0));
        return Parts();
      case Instruction::ExtractValue: {
        const size_t first =
            firstPart(instruction.getOperand(0)->getType(), cast<ExtractValueInst>(instruction).getIndices());
        return Parts(ArrayRef(operand(0)).slice(first, partTypes(type).size()));
      }
      case Instruction::InsertValue: {
        Parts parts = operand(0);
        copy(operand(1), &parts[firstPart(type, cast<InsertValueInst>(instruction).getIndices())]);
        return parts;
      }
      case Instruction::ExtractElement: return Parts{extractElement(operand(0), instruction.getOperand(1))};
      case Instruction::InsertElement:
        return insertElement(operand(0), instruction.getOperand(1), instruction.getOperand(2));
      case Instruction::ShuffleVector: return shuffle(cast<ShuffleVectorInst>(instruction));
      case Instruction::BitCast: return reinterpret(operand(0), type);
      case Instruction::Select:
        if (type->isVectorTy()) break;
        return select(instruction.getOperand(0), operand(1), operand(2));
      case Instruction::AtomicCmpXchg:
      case Instruction::Call:
        if (type->isVectorTy()) break;
        return keepResults(instruction);
      default: break;
    }
    return elementWise(instruction);
  }

  std::optional<Parts> keepResults(Instruction& instruction) {
    if (!instruction.getType()->isStructTy()) internalError("cannot flatten", &instruction);
    builder().SetInsertPoint(instruction.getNextNode());
    Parts parts;
    for (const unsigned index : seq(elementCount(instruction.getType())))
      parts.push_back(builder().CreateExtractValue(&instruction, index));
    setParts(&instruction, parts);
    return std::nullopt;
  }

  Parts elementWise(Instruction& instruction) {
    if (!instruction.getType()->isVectorTy()) internalError("cannot flatten", &instruction);
    Type* type = instruction.getType()->getScalarType();
    auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    Parts parts;
    for (const unsigned index : seq(elementCount(instruction.getType()))) {
      SmallVector<Value*> operands;
      for (Value* operand : instruction.operand_values())
        operands.push_back(isComposite(operand->getType()) ? partsOf(operand)[index] : operand);
      if (intrinsic) {
        parts.push_back(builder().CreateIntrinsic(type, intrinsic->getIntrinsicID(), ArrayRef(operands).drop_back()));
        continue;
      }
      Instruction* scalar = instruction.clone();
      scalar->mutateType(type);
      for (auto [use, operand] : zip(scalar->operands(), operands)) use = operand;
      parts.push_back(builder().Insert(scalar));
    }
    return parts;
  }

  [[nodiscard]] size_t firstPart(Type* type, ArrayRef<unsigned> path) const {
    size_t first = 0;
    for (const unsigned index : path) {
      for (const unsigned earlier : seq(index)) first += partTypes(elementType(type, earlier)).size();
      type = elementType(type, index);
    }
    return first;
  }

  Value* isIndex(Value* index, size_t position) {
    return builder().CreateICmpEQ(index, ConstantInt::get(index->getType(), position));
  }

  Value* choose(Value* condition, Value* whenTrue, Value* whenFalse) {
    if (const auto* known = dyn_cast<ConstantInt>(condition)) return known->isOne() ? whenTrue : whenFalse;
    return builder().CreateSelect(condition, whenTrue, whenFalse);
  }

  Value* extractElement(const Parts& parts, Value* index) {
    Value* chosen = parts.front();
    for (const size_t position : seq<size_t>(1, parts.size()))
      chosen = choose(isIndex(index, position), parts[position], chosen);
    return chosen;
  }

  Parts insertElement(Parts parts, Value* element, Value* index) {
    for (auto [position, part] : enumerate(parts)) part = choose(isIndex(index, position), element, part);
    return parts;
  }

  Parts shuffle(ShuffleVectorInst& instruction) {
    Parts both = partsOf(instruction.getOperand(0));
    both.append(partsOf(instruction.getOperand(1)));
    Parts parts;
    for (const int index : instruction.getShuffleMask())
      parts.push_back(index < 0 ? PoisonValue::get(both.front()->getType()) : both[index]);
    return parts;
  }

  // Gives the scalars of `type` that have the same bits as `from`, a row of scalars of one type.
  Parts reinterpret(ArrayRef<Value*> from, Type* type) {
    const unsigned fromBits = layout_.getTypeSizeInBits(from.front()->getType());
    Parts parts;
    for (Type* partType : partTypes(type)) {
      const unsigned toBits = layout_.getTypeSizeInBits(partType);
      const unsigned low = parts.size() * toBits;
      IntegerType* wide = builder().getIntNTy(std::max(fromBits, toBits));
      Value* bits = nullptr;
      for (unsigned index = low / fromBits; index * fromBits < low + toBits; ++index) {
        // An element that was never set must not make the whole word poison.
        Value* piece = isa<UndefValue>(from[index]) ? Constant::getNullValue(from[index]->getType()) : from[index];
        piece = builder().CreateZExt(builder().CreateBitOrPointerCast(piece, builder().getIntNTy(fromBits)), wide);
        if (index * fromBits > low) piece = builder().CreateShl(piece, (index * fromBits) - low);
        if (index * fromBits < low) piece = builder().CreateLShr(piece, low - (index * fromBits));
        bits = bits ? builder().CreateOr(bits, piece) : piece;
      }
      parts.push_back(
          builder().CreateBitOrPointerCast(builder().CreateTrunc(bits, builder().getIntNTy(toBits)), partType));
    }
    return parts;
  }

  // A piece of a composite that one load or store moves. The access has the type `carrier`, which has the same size as
  // `type`.
  struct Chunk {
    uint64_t offset;
    Type* type;
    Type* carrier;
  };

  void addChunks(Type* type, uint64_t offset, Align alignment, SmallVector<Chunk>& chunks) {
    if (auto* vector = dyn_cast<FixedVectorType>(type)) {
      addVectorChunks(*vector, offset, alignment, chunks);
    } else if (isComposite(type)) {
      auto* record = dyn_cast<StructType>(type);
      for (const unsigned index : seq(elementCount(type))) {
        Type* element = elementType(type, index);
        const uint64_t elementOffset = record ? layout_.getStructLayout(record)->getElementOffset(index)
                                              : index * layout_.getTypeAllocSize(element);
        addChunks(element, offset + elementOffset, alignment, chunks);
      }
    } else {
      chunks.push_back({offset, type, type});
    }
  }

  void addVectorChunks(FixedVectorType& vector, uint64_t offset, Align alignment, SmallVector<Chunk>& chunks) {
    Type* element = vector.getElementType();
    if (!isScalarType(element) || element->isIntegerTy(1)) {  // such elements are packed bit by bit
      chunks.push_back({offset, &vector, builder().getIntNTy(layout_.getTypeSizeInBits(&vector))});
      return;
    }
    const uint64_t size = layout_.getTypeStoreSize(element);
    for (const uint64_t end = offset + (size * vector.getNumElements()); offset < end;) {
      const MemoryRef rest{.alignment = commonAlignment(alignment, offset)};
      const uint64_t bytes = element->isPointerTy() ? size : std::max(size, rest.widestAccess(end - offset));
      Type* type = bytes == size ? element : FixedVectorType::get(element, bytes / size);
      Type* carrier = type;
      if (bytes > size && !isAccessVectorType(type)) {
        carrier = bytes <= 4 ? cast<Type>(builder().getIntNTy(8 * bytes))
                             : FixedVectorType::get(builder().getInt32Ty(), bytes / 4);
      }
      chunks.push_back({offset, type, carrier});
      offset += bytes;
    }
  }

  Parts load(const MemoryRef& from, Type* type) {
    SmallVector<Chunk> chunks;
    addChunks(type, 0, from.alignment, chunks);
    Parts parts;
    for (const Chunk& chunk : chunks) {
      Value* loaded = from.at(builder(), chunk.offset).load(builder(), chunk.carrier);
      Parts words = {loaded};
      if (chunk.carrier->isVectorTy()) {
        words = map_to_vector<4>(seq(elementCount(chunk.carrier)),
                                 [&](unsigned index) { return builder().CreateExtractElement(loaded, index); });
      }
      parts.append(chunk.carrier == chunk.type ? words : reinterpret(words, chunk.type));
    }
    return parts;
  }

  void store(const MemoryRef& to, Type* type, ArrayRef<Value*> parts) {
    SmallVector<Chunk> chunks;
    addChunks(type, 0, to.alignment, chunks);
    for (const Chunk& chunk : chunks) {
      Parts words(parts.take_front(partTypes(chunk.type).size()));
      parts = parts.drop_front(words.size());
      if (chunk.carrier != chunk.type) words = reinterpret(words, chunk.carrier);
      Value* value = words.front();
      if (chunk.carrier->isVectorTy()) {
        value = PoisonValue::get(chunk.carrier);
        for (const auto [index, word] : enumerate(words)) value = builder().CreateInsertElement(value, word, index);
      }
      to.at(builder(), chunk.offset).store(builder(), value);
    }
  }

  const DataLayout& layout_;
};

}  // namespace

void flattenComposites(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) {
    expandConstantExpressions(*function);
    Flattener(*function).run();
  }
}

}  // namespace cocl
