// OpenCL C has no masked accesses. So each access has a short path for a full mask, and calls a function for any other
// case. That function takes no branch either: it sends the lanes that do not run to a variable of its own, which needs
// a device whose address spaces are all one.
#include "translator/vector/wide_accesses.h"

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl::vector {
namespace {

using Elements = SmallVector<Value*, 4>;  // a vector of lanes for each element of the accessed type

bool isWordOfWarpArray(const Value& address, Type* type) {
  const auto* step = dyn_cast<GetElementPtrInst>(&address);
  const auto* array = step ? dyn_cast<AllocaInst>(step->getPointerOperand()) : nullptr;
  if (!array || type->isVectorTy()) return false;
  const Module& module = *array->getModule();
  return bytesOf(module, type) == sizeof(uint32_t) &&
         bytesOf(module, step->getSourceElementType()) == sizeof(uint32_t) &&
         bytesOf(module, array->getAllocatedType()) == image::kWarpSize * sizeof(uint32_t);
}

class Access {
 public:
  Access(Instruction& access, WideValues& values)
      : values_(values),
        builder_(values.builder),
        address_(*getLoadStorePointerOperand(&access)),
        type_(getLoadStoreType(&access)),
        alignment_(getLoadStoreAlignment(&access)) {
    if (auto* store = dyn_cast<StoreInst>(&access)) {
      for (const unsigned element : seq(elementsOf(*type_)))
        stored_.push_back(values.lanesOf(*store->getValueOperand(), element));
    }
  }

  Elements emit(Pattern pattern, const Mask& mask) {
    if (pattern == Pattern::Uniform) return withMask(mask);
    if (pattern == Pattern::Permuted) return permuted();
    const auto masked = [&] { return withMask(mask); };
    const auto irregular = [&] { return scattered(); };
    const auto regular = [&] { return pattern == Pattern::Consecutive ? consecutive() : strided(); };
    if (pattern == Pattern::Scattered) return choose(mask.isFull, irregular, masked);
    Value* holds = values_.strideHoldsFor(address_);
    if (values_.shapes.of(address_).certainty != Certainty::Guessed)
      return choose(both(builder_, mask.isFull, holds), regular, masked);
    return choose(mask.isFull, [&] { return choose(holds, regular, irregular); }, masked);
  }

 private:
  Elements choose(Value* isUsual, function_ref<Elements()> usual, function_ref<Elements()> unusual) {
    if (isUsual == builder_.getTrue()) return usual();
    const auto newBlock = [&] {
      return BasicBlock::Create(builder_.getContext(), "", builder_.GetInsertBlock()->getParent());
    };
    BasicBlock* quick = newBlock();
    BasicBlock* slow = newBlock();
    BasicBlock* join = newBlock();
    builder_.CreateCondBr(callBuiltin(builder_, Builtin::Likely, builder_.getInt1Ty(), isUsual), quick, slow);
    builder_.SetInsertPoint(quick);
    Elements results = usual();
    quick = builder_.GetInsertBlock();
    builder_.CreateBr(join);
    builder_.SetInsertPoint(slow);
    const Elements others = unusual();
    builder_.CreateBr(join);
    builder_.SetInsertPoint(join);
    for (auto [result, other] : zip(results, others)) {
      PHINode* phi = builder_.CreatePHI(result->getType(), 2);
      phi->addIncoming(std::exchange(result, phi), quick);
      phi->addIncoming(other, slow);
    }
    return results;
  }

  Elements consecutive() {
    Value* start = values_.firstOf(address_);
    if (stored_.empty()) return {builder_.CreateAlignedLoad(values_.wideType(type_), start, alignment_)};
    builder_.CreateAlignedStore(stored_.front(), start, alignment_);
    return {};
  }

  Elements strided() {
    const int64_t stride = values_.shapes.of(address_).stride.value_or(0);
    return laneByLane(type_, stored_, [&](unsigned lane) {
      return builder_.CreatePtrAdd(values_.firstOf(address_), builder_.getInt64(stride * lane));
    });
  }

  // It needs no mask, since it reads the whole array. A CPU forwards such loads from the stores that filled the array,
  // whereas a load that straddles two of those stores waits until they reach the cache.
  Elements permuted() {
    auto& step = cast<GetElementPtrInst>(address_);
    VectorType* words = values_.wideType(builder_.getInt32Ty());
    Value* indices = builder_.CreateZExtOrTrunc(values_.lanesOf(*step.getOperand(1)), words);
    Value* picked = nullptr;
    for (unsigned first = 0; first < image::kWarpSize; first += kThreadsInVector) {
      Value* start = builder_.CreatePtrAdd(step.getPointerOperand(), builder_.getInt64(first * sizeof(uint32_t)));
      Value* part = builder_.CreateAlignedLoad(words, start, alignment_);
      Value* fromPart = callBuiltin(builder_, Builtin::PermuteLanes, words, {part, indices});
      Value* hasReachedPart = builder_.CreateICmpSGE(indices, ConstantInt::get(words, first));
      picked = picked ? builder_.CreateSelect(hasReachedPart, fromPart, picked) : fromPart;
    }
    return {builder_.CreateBitCast(picked, values_.wideType(type_))};
  }

  // An index into a common array takes fewer instructions than whole addresses, and tells the driver what is accessed.
  Elements scattered() {
    auto* step = dyn_cast<GetElementPtrInst>(&address_);
    auto* index = step ? dyn_cast<CastInst>(step->getOperand(1)) : nullptr;
    if (!isa_and_nonnull<SExtInst, ZExtInst>(index) || !index->getSrcTy()->isIntegerTy(32) ||
        values_.shapes.of(*index).isUniform() || !values_.shapes.of(*step->getPointerOperand()).isUniform())
      return atAddresses(type_, stored_, values_.lanesOf(address_));
    Value* indices = values_.lanesOf(*index->getOperand(0));
    return laneByLane(type_, stored_, [&](unsigned lane) {
      Value* own =
          builder_.CreateCast(index->getOpcode(), builder_.CreateExtractElement(indices, lane), index->getType());
      return builder_.CreateGEP(step->getSourceElementType(), values_.firstOf(*step->getPointerOperand()), own);
    });
  }

  Elements atAddresses(Type* type, ArrayRef<Value*> stored, Value* addresses) {
    return laneByLane(type, stored, [&](unsigned lane) {
      return callBuiltin(builder_, Builtin::IntegerAsAddress, builder_.getPtrTy(kGlobalSpace),
                         builder_.CreateExtractElement(addresses, lane));
    });
  }

  Elements laneByLane(Type* type, ArrayRef<Value*> stored, function_ref<Value*(unsigned lane)> addressOf) {
    const Align alignment(bytesOf(moduleOf(builder_), type));
    SmallVector<Value*> loaded;
    for (const unsigned lane : seq(kThreadsInVector)) {
      if (stored.empty()) {
        loaded.push_back(builder_.CreateAlignedLoad(type, addressOf(lane), alignment));
        continue;
      }
      const auto own = map_to_vector(stored, [&](Value* lanes) { return builder_.CreateExtractElement(lanes, lane); });
      Value* whole = type->isVectorTy() ? vectorOf(own) : own.front();
      builder_.CreateAlignedStore(whole, addressOf(lane), alignment);
    }
    if (loaded.empty()) return {};
    if (!type->isVectorTy()) return {vectorOf(loaded)};
    return map_to_vector<4>(seq(elementsOf(*type)), [&](uint64_t element) {
      return vectorOf(map_to_vector(loaded, [&](Value* own) { return builder_.CreateExtractElement(own, element); }));
    });
  }

  Value* vectorOf(ArrayRef<Value*> scalars) {
    Value* vector = PoisonValue::get(FixedVectorType::get(scalars.front()->getType(), scalars.size()));
    for (const auto [index, scalar] : enumerate(scalars)) vector = builder_.CreateInsertElement(vector, scalar, index);
    return vector;
  }

  Elements withMask(const Mask& mask) {
    const uint64_t bytes = bytesOf(moduleOf(builder_), type_->getScalarType());
    Type* word = builder_.getIntNTy(8 * bytes);
    Function& function = maskedFunction(word);
    Value* addresses = values_.lanesOf(address_);
    Elements loaded;
    for (const unsigned element : seq(elementsOf(*type_))) {
      if (element != 0) addresses = builder_.CreateAdd(addresses, ConstantInt::get(addresses->getType(), bytes));
      SmallVector<Value*> arguments{addresses, mask.lanes};
      if (!stored_.empty()) arguments.push_back(builder_.CreateBitCast(stored_[element], values_.wideType(word)));
      Value* result = builder_.CreateCall(&function, arguments);
      if (stored_.empty()) loaded.push_back(builder_.CreateBitCast(result, values_.wideType(type_)));
    }
    return loaded;
  }

  // Takes the addresses, the mask and what is to be stored.
  Function& maskedFunction(Type* word) {
    Module& module = moduleOf(builder_);
    const bool loads = stored_.empty();
    const std::string name =
        formatv("{0}{1}x{2}", loads ? "gather" : "scatter", word->getIntegerBitWidth(), kThreadsInVector);
    if (Function* known = module.getFunction(kMaskedAccessPrefix.str() + name)) return *known;
    SmallVector<Type*> parameters{values_.wideType(builder_.getInt64Ty()), values_.wideType(builder_.getInt1Ty())};
    if (!loads) parameters.push_back(values_.wideType(word));
    auto* type = FunctionType::get(loads ? values_.wideType(word) : builder_.getVoidTy(), parameters, false);
    Function& function = *Function::Create(type, GlobalValue::InternalLinkage, kMaskedAccessPrefix + name, module);
    function.addFnAttr(Attribute::NoInline);
    function.setDoesNotThrow();
    function.setWillReturn();
    if (loads) function.setOnlyReadsMemory();

    const IRBuilderBase::InsertPointGuard guard(builder_);
    builder_.SetInsertPoint(BasicBlock::Create(module.getContext(), "", &function));
    Value* spare = values_.spread(builder_.CreateAlloca(word));
    Value* addresses = builder_.CreateSelect(function.getArg(1), function.getArg(0), spare);
    if (loads) {
      builder_.CreateRet(atAddresses(word, {}, addresses).front());
    } else {
      atAddresses(word, function.getArg(2), addresses);
      builder_.CreateRetVoid();
    }
    return function;
  }

  static constexpr StringLiteral kMaskedAccessPrefix = "cocl_masked_";

  WideValues& values_;
  IRBuilderBase& builder_;
  Value& address_;
  Type* type_;
  const Align alignment_;
  Elements stored_;  // empty for a load
};

}  // namespace

Pattern patternOf(const Instruction& access, const LaneShapes& shapes) {
  const Shape address = shapes.of(*getLoadStorePointerOperand(&access));
  Type* type = getLoadStoreType(&access);
  if (address.isUniform()) return Pattern::Uniform;
  if (isa<LoadInst>(access) && (!address.stride || address.certainty == Certainty::Guessed) &&
      isWordOfWarpArray(*getLoadStorePointerOperand(&access), type))
    return Pattern::Permuted;
  if (!type->isVectorTy() && address.stride == bytesOf(*access.getModule(), type)) return Pattern::Consecutive;
  return address.stride && address.certainty != Certainty::Guessed ? Pattern::Strided : Pattern::Scattered;
}

void emitAccess(Instruction& access, WideValues& values, const Mask& mask) {
  if (values.shapes.of(access).isUniform()) return values.set(access, {.first = values.computeFirst(access)});
  const Elements loaded = Access(access, values).emit(patternOf(access, values.shapes), mask);
  values.set(access, {.lanes = {loaded.begin(), loaded.end()}});
}

}  // namespace cocl::vector
