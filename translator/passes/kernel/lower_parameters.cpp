// Gives the kernel its OpenCL signature. CUDA's parameters lie in one block of bytes, and each OpenCL argument is a
// piece of it: a scalar, or a pointer as a buffer and an offset. A struct that is read only at fixed offsets dissolves
// into the fields that are used, so its pointers are plain arguments too. Any other struct is passed by value, and
// copied first if the kernel may write it. If the arguments would not fit, the whole block goes through device memory.
#include "translator/analysis/kernel_description.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/kernel/chosen_loads.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using image::ArgumentKind;

// Room for the arguments that later passes add, such as context variables.
constexpr uint64_t kContextBytes = 256;
constexpr uint64_t kAddressBytes = 16;

// A piece of the parameter block, and the values that it replaces.
struct Piece {
  uint32_t offset = 0;
  Type* type = nullptr;
  MaybeAlign inMemory;  // if set, the piece stays in memory with this alignment, and `values` are its address
  bool isRestrict = false;
  SmallVector<Value*> values;
};

void copyWrittenStructs(Function& kernel) {
  bool copied = false;
  for (Argument& argument : kernel.args()) {
    if (!argument.hasByValAttr() || isOnlyRead(argument)) continue;
    copyOnEntry(argument);
    copied = true;
  }
  if (copied) runLlvmPasses(*kernel.getParent(), "function(sroa<modify-cfg>)");
}

class ParameterLowering {
 public:
  explicit ParameterLowering(Function& kernel)
      : old_(kernel),
        layout_(kernel.getDataLayout()),
        parameters_(parametersOf(kernel)),
        builder_(kernel.getContext()) {}

  void run(const image::Target& target) {
    findPieces();
    uint64_t bytes = 0;
    for (const Piece& piece : pieces_) {
      const bool isAddress = piece.type->isPointerTy() && !piece.inMemory;
      bytes += isAddress ? kAddressBytes : alignTo(sizeOf(piece), std::max(Align(8), piece.inMemory.valueOrOne()));
      if (piece.inMemory.valueOrOne() > 8) bytes += piece.inMemory.valueOrOne().value();
    }
    if (bytes + kContextBytes <= target.argumentBytes) {
      passSeparately();
    } else {
      passAsBlock();
    }
    for (Argument& argument : old_.args()) argument.replaceAllUsesWith(PoisonValue::get(argument.getType()));
    old_.eraseFromParent();
  }

 private:
  void findPieces() {
    std::map<std::pair<uint32_t, Type*>, size_t> known;
    for (LoadInst* load : collect<LoadInst>(old_)) {
      APInt offset(64, 0);
      const auto* whole =
          dyn_cast<Argument>(load->getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, offset, true));
      if (!whole || !whole->hasByValAttr() || !isScalarType(load->getType())) continue;
      const image::Parameter& parameter = parameters_[whole->getArgNo()];
      const uint64_t size = layout_.getTypeStoreSize(load->getType());
      if (size > parameter.size || offset.ugt(parameter.size - size)) continue;
      const uint32_t blockOffset = parameter.offset + offset.getZExtValue();
      const auto [entry, isNew] = known.try_emplace({blockOffset, load->getType()}, pieces_.size());
      if (isNew) pieces_.push_back({.offset = blockOffset, .type = load->getType()});
      pieces_[entry->second].values.push_back(load);
      Value* address = load->getPointerOperand();
      load->setOperand(0, PoisonValue::get(address->getType()));
      RecursivelyDeleteTriviallyDeadInstructions(address);
    }
    for (Argument& argument : old_.args()) {
      if (argument.use_empty()) continue;
      Piece piece{.offset = parameters_[argument.getArgNo()].offset, .type = argument.getType(), .values = {&argument}};
      piece.isRestrict = argument.hasNoAliasAttr() && !argument.hasByValAttr();
      if (argument.hasByValAttr()) {
        piece.type = argument.getParamByValType();
        piece.inMemory = argument.getParamAlign().value_or(layout_.getABITypeAlign(piece.type));
      } else if (!isScalarType(piece.type)) {
        piece.inMemory = layout_.getABITypeAlign(piece.type);
        piece.values = {readThroughAddress(argument)};
      }
      pieces_.push_back(piece);
    }
  }

  // OpenCL C cannot take a wide integer or a vector as a scalar argument. This replaces the argument by a load, and
  // returns a placeholder for the load's address.
  Value* readThroughAddress(Argument& argument) {
    builder_.SetInsertPoint(old_.front().getFirstNonPHIOrDbgOrAlloca());
    Value* address = builder_.CreateFreeze(PoisonValue::get(builder_.getPtrTy()));
    argument.replaceAllUsesWith(builder_.CreateLoad(argument.getType(), address));
    return address;
  }

  void passSeparately() {
    SmallVector<Type*> types;
    for (const Piece& piece : pieces_) {
      if (piece.inMemory) {
        types.push_back(builder_.getPtrTy());
      } else if (piece.type->isPointerTy()) {
        append_range(types, addressArgumentTypes(old_.getContext()));
      } else {
        types.push_back(piece.type->isIntegerTy(1) ? builder_.getInt8Ty() : piece.type);
      }
    }
    Argument* argument = begin(types);
    SmallVector<Value*> received;
    for (const Piece& piece : pieces_) {
      if (piece.type->isPointerTy() && !piece.inMemory) {
        if (piece.isRestrict) argument->addAttr(Attribute::NoAlias);
        Value* address = receiveAddress(builder_, *argument, {.kind = ArgumentKind::Pointer, .offset = piece.offset});
        received.push_back(builder_.CreatePointerBitCastOrAddrSpaceCast(address, piece.type));
        argument += 2;
        continue;
      }
      const ArgumentKind kind = argument->getType()->isIntegerTy() ? ArgumentKind::Integer : ArgumentKind::Value;
      describeArgument(*argument, {.kind = kind, .offset = piece.offset, .size = sizeOf(piece)});
      if (piece.inMemory) {
        argument->addAttr(
            Attribute::getWithByValType(old_.getContext(), byteArrayType(old_.getContext(), sizeOf(piece))));
        argument->addAttr(Attribute::getWithAlignment(old_.getContext(), *piece.inMemory));
      }
      received.push_back(piece.inMemory ? argument : builder_.CreateTrunc(argument, piece.type));
      ++argument;
    }
    substitute(received);
  }

  void passAsBlock() {
    Argument* argument = begin(addressArgumentTypes(old_.getContext()));
    argument->addAttr(Attribute::NoAlias);
    Value* block = builder_.CreateAddrSpaceCast(
        receiveAddress(builder_, *argument, {.kind = ArgumentKind::ParameterBlock}), builder_.getPtrTy());
    SmallVector<Value*> received;
    for (const Piece& piece : pieces_) {
      Value* address = builder_.CreateInBoundsPtrAdd(block, builder_.getInt64(piece.offset));
      const Align alignment = commonAlignment(Align(kWidestAccess), piece.offset);
      received.push_back(piece.inMemory ? address : builder_.CreateAlignedLoad(piece.type, address, alignment));
    }
    substitute(received);
  }

  Argument* begin(ArrayRef<Type*> types) {
    Function* kernel = moveBody(old_, FunctionType::get(builder_.getVoidTy(), types, false));
    builder_.SetInsertPoint(kernel->front().getFirstNonPHIOrDbgOrAlloca());
    return kernel->arg_begin();
  }

  void substitute(ArrayRef<Value*> received) {
    for (const auto [piece, replacement] : zip(pieces_, received)) {
      for (Value* value : piece.values) {
        value->replaceAllUsesWith(replacement);
        if (auto* instruction = dyn_cast<Instruction>(value)) instruction->eraseFromParent();
      }
    }
  }

  [[nodiscard]] uint32_t sizeOf(const Piece& piece) const { return layout_.getTypeAllocSize(piece.type); }

  Function& old_;
  const DataLayout& layout_;
  std::vector<image::Parameter> parameters_;
  IRBuilder<> builder_;
  SmallVector<Piece, 8> pieces_;
};

}  // namespace

void lowerParameters(Module& module, PassContext& context) {
  Function& kernel = kernelOf(module);
  copyWrittenStructs(kernel);
  splitChosenLoads(kernel);
  ParameterLowering(kernel).run(context.target);
}

}  // namespace cocl
