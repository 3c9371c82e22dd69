// A copy or fill of any size and alignment becomes the widest accesses that its alignment allows: unrolled if it is
// short and of known size, and else a loop of wide accesses and one of bytes for the rest.
#include "translator/ir/byte_access.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr uint64_t kMostUnrolledAccesses = 32;

class CopyLowering {
 public:
  explicit CopyLowering(MemIntrinsic& call)
      : call_(call), builder_(&call), to_(refTo(call.getRawDest(), call.getDestAlign())) {
    if (const auto* copy = dyn_cast<MemTransferInst>(&call))
      from_ = refTo(copy->getRawSource(), copy->getSourceAlign());
  }

  void run() {
    Value* length = builder_.CreateZExt(call_.getLength(), builder_.getInt64Ty());
    const auto* known = dyn_cast<ConstantInt>(length);
    if (known && known->getZExtValue() <= kMostUnrolledAccesses * width()) {
      unrolled(known->getZExtValue());
    } else if (isa<MemMoveInst>(call_)) {
      Instruction* upwards = nullptr;
      Instruction* downwards = nullptr;
      SplitBlockAndInsertIfThenElse(builder_.CreateICmpULE(generic(to_.address), generic(from_.address)), &call_,
                                    &upwards, &downwards);
      builder_.SetInsertPoint(upwards);
      inLoops(length);
      builder_.SetInsertPoint(downwards);
      emitCountedLoop(builder_, length,
                      [&](Value* index) { transfer(builder_.CreateAdd(length, builder_.CreateNot(index)), 1); });
    } else {
      inLoops(length);
    }
    call_.eraseFromParent();
  }

 private:
  MemoryRef refTo(Value* address, MaybeAlign stated) const {
    const Align known = getKnownAlignment(address, call_.getDataLayout(), &call_);
    return {.address = address, .alignment = std::max(stated.valueOrOne(), known), .isVolatile = call_.isVolatile()};
  }

  // All loads come first, which is right for overlapping ranges and lets them run together.
  void unrolled(uint64_t length) {
    SmallVector<std::pair<MemoryRef, Value*>> pieces;
    for (uint64_t done = 0; done < length;) {
      const MemoryRef destination = to_.at(builder_, done);
      const uint64_t size = std::min(width(), std::bit_floor(length - done));
      pieces.emplace_back(destination,
                          from_.address ? from_.at(builder_, done).load(builder_, typeOf(size)) : fill(size));
      done += size;
    }
    for (const auto& [destination, value] : pieces) destination.store(builder_, value);
  }

  void inLoops(Value* length) {
    const uint64_t size = width();
    emitCountedLoop(builder_, builder_.CreateLShr(length, Log2_64(size)), [&](Value* index) { transfer(index, size); });
    if (size == 1) return;
    Value* done = builder_.CreateAnd(length, ~(size - 1));
    emitCountedLoop(builder_, builder_.CreateSub(length, done),
                    [&](Value* index) { transfer(builder_.CreateAdd(done, index), 1); });
  }

  // Moves element `index` of an array of elements of `size` bytes.
  void transfer(Value* index, uint64_t size) {
    const auto element = [&](const MemoryRef& array) {
      return MemoryRef{builder_.CreateInBoundsGEP(typeOf(size), array.address, index),
                       commonAlignment(array.alignment, size), array.isVolatile};
    };
    Value* value = from_.address ? element(from_).load(builder_, typeOf(size)) : fill(size);
    element(to_).store(builder_, value);
  }

  Value* fill(uint64_t size) {
    Type* word = typeOf(size)->getScalarType();
    Value* byte = builder_.CreateZExt(cast<MemSetInst>(call_).getValue(), word);
    Value* repeated =
        builder_.CreateMul(byte, ConstantInt::get(word, APInt::getSplat(word->getIntegerBitWidth(), APInt(8, 1))));
    return size <= 4 ? repeated : builder_.CreateVectorSplat(size / 4, repeated);
  }

  Type* typeOf(uint64_t size) {
    if (size <= 4) return builder_.getIntNTy(8 * size);
    return FixedVectorType::get(builder_.getInt32Ty(), size / 4);
  }

  Value* generic(Value* address) { return builder_.CreatePointerBitCastOrAddrSpaceCast(address, builder_.getPtrTy()); }
  // The widest access that the better aligned side allows. Later passes split the accesses of the other side.
  [[nodiscard]] uint64_t width() const {
    return std::max(to_.widestAccess(kWidestAccess), from_.widestAccess(kWidestAccess));
  }

  MemIntrinsic& call_;
  IRBuilder<> builder_;
  MemoryRef to_;
  MemoryRef from_;  // has no address for a fill
};

}  // namespace

void lowerCopies(Module& module, PassContext& /*context*/) {
  for (IntrinsicInst* call : collectIntrinsics(module, IntrinsicFamily::Copy))
    CopyLowering(*cast<MemIntrinsic>(call)).run();
}

}  // namespace cocl
