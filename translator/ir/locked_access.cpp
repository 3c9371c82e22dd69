// The lock is one of kernel_abi::DeviceTable's words, chosen by the address:
//
//   for (;;) {
//     state = atomic_add(lock, 1);
//     if (state == 0) { fence; access; fence; state = -atomic_and(lock, 0); }
//     if (state <= 0) break;
//     wait for a time that grows with state;
//   }
//
// Lanes in lockstep leave a loop together, so the holder must release the lock inside it. An optimiser that knew the
// second test's outcome on either path would move the access behind the loop, or the retry into a loop of its own. It
// does not know the sign of what an atomic returns, so it can do neither.
//
// A lock counts the attempts that have failed since it was taken. Waiting in proportion keeps thousands of threads from
// filling the memory's queue, in which the release must wait too.
//
// Between work-groups, OpenCL 1.2 promises only atomics, and its fence may not wait for them. So global memory is read
// and written with atomics, and the release depends on their results.
#include "translator/ir/locked_access.h"

#include "image/kernel_abi.h"
#include "translator/ir/conventions.h"
#include "translator/ir/fences.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

using kernel_abi::DeviceTable;

constexpr StringLiteral kLocksOffset = "emulated.locks_offset";
constexpr uint32_t kMostFailuresCounted = 2048;
constexpr uint32_t kRoundsForEachFailure = 8;

}  // namespace

LockedAccess::LockedAccess(IRBuilderBase& builder, Value* address, Type* type, const image::Target& target,
                           const DeviceLibrary& library)
    : builder_(builder),
      address_(address),
      type_(type),
      target_(target),
      library_(library),
      piece_(builder.getIntNTy(target.softAtomics64 ? 32 : 64)),
      pieces_(type->getPrimitiveSizeInBits() / piece_->getBitWidth()) {}

Value* LockedAccess::load() {
  return whileLocked([&] { return read(); });
}

void LockedAccess::store(Value* value) {
  whileLocked([&] {
    write(value);
    return nullptr;
  });
}

Value* LockedAccess::update(function_ref<Value*(Value*)> change) {
  return whileLocked([&] {
    Value* old = read();
    Value* wanted = change(old);
    // A compare-and-swap that fails must not undo a plain store of the same moment.
    Value* oldBits = builder_.CreateBitCast(old, builder_.getInt64Ty());
    Value* differs = builder_.CreateICmpNE(oldBits, builder_.CreateBitCast(wanted, oldBits->getType()));
    Instruction* join = &*builder_.GetInsertPoint();
    BasicBlock* unchanged = join->getParent();
    Value* answersOfRead = answers_;
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(differs, join, false));
    write(wanted);
    BasicBlock* changed = builder_.GetInsertBlock();
    builder_.SetInsertPoint(join);
    PHINode* answers = builder_.CreatePHI(answers_->getType(), 2);
    answers->addIncoming(answersOfRead, unchanged);
    answers->addIncoming(answers_, changed);
    answers_ = answers;
    return old;
  });
}

Value* LockedAccess::whileLocked(function_ref<Value*()> body) {
  Type* word = builder_.getInt32Ty();
  Value* lock = lockAddress();
  Instruction* next = &*builder_.GetInsertPoint();
  BasicBlock* before = next->getParent();
  BasicBlock* attempt = before->splitBasicBlock(next);
  BasicBlock* held = attempt->splitBasicBlock(next);
  BasicBlock* test = held->splitBasicBlock(next);
  BasicBlock* wait = test->splitBasicBlock(next);
  BasicBlock* after = wait->splitBasicBlock(next);
  for (BasicBlock* block : {attempt, test, wait}) block->getTerminator()->eraseFromParent();

  // Waiting computes a number, which changes the count by nothing that matters but keeps the loop from being removed.
  builder_.SetInsertPoint(attempt);
  PHINode* noise = builder_.CreatePHI(word, 2);
  Value* step = builder_.CreateSelect(builder_.CreateIsNull(noise), builder_.getInt32(2), builder_.getInt32(1));
  Value* failures = callBuiltin(builder_, Builtin::AtomicAdd, word, {lock, step});
  builder_.CreateCondBr(builder_.CreateIsNull(failures), held, test);

  builder_.SetInsertPoint(held->getTerminator());
  const Scope scope = isShared() ? Scope::Block : Scope::Device;
  answers_ = builder_.getInt32(0);
  emitFence(builder_, scope, target_);
  Value* value = body();
  emitFence(builder_, scope, target_);
  // The count never reaches the top bit, so this mask clears it.
  Value* mask = builder_.CreateShl(answers_, 31);
  Value* released = builder_.CreateNeg(callBuiltin(builder_, Builtin::AtomicAnd, word, {lock, mask}));
  held = builder_.GetInsertBlock();

  builder_.SetInsertPoint(test);
  const auto join = [&](Value* ifHeld, Value* otherwise) {
    PHINode* phi = builder_.CreatePHI(ifHeld->getType(), 2);
    phi->addIncoming(ifHeld, held);
    phi->addIncoming(otherwise, attempt);
    return phi;
  };
  Value* state = join(released, failures);
  Value* result = value ? join(value, Constant::getNullValue(type_)) : nullptr;
  Value* most = builder_.getInt32(kMostFailuresCounted);
  Value* counted = builder_.CreateSelect(builder_.CreateICmpULT(state, most), state, most);
  Value* rounds = builder_.CreateMul(counted, builder_.getInt32(kRoundsForEachFailure));
  builder_.CreateCondBr(builder_.CreateICmpSGT(state, builder_.getInt32(0)), wait, after);

  builder_.SetInsertPoint(wait);
  PHINode* left = builder_.CreatePHI(word, 2);
  PHINode* number = builder_.CreatePHI(word, 2);
  Value* nextNumber = builder_.CreateAdd(builder_.CreateMul(number, number), left);
  Value* nextLeft = builder_.CreateSub(left, builder_.getInt32(1));
  markLoop(*builder_.CreateCondBr(builder_.CreateIsNotNull(nextLeft), wait, attempt), "llvm.loop.unroll.disable");
  left->addIncoming(rounds, test);
  left->addIncoming(nextLeft, wait);
  number->addIncoming(state, test);
  number->addIncoming(nextNumber, wait);
  noise->addIncoming(builder_.getInt32(1), before);
  noise->addIncoming(nextNumber, wait);

  builder_.SetInsertPoint(next);
  return result;
}

Value* LockedAccess::lockAddress() {
  Module& module = moduleOf(builder_);
  Type* word = builder_.getInt32Ty();
  Value* table = declareContextVariable(module, kDeviceTable);
  const auto field = [&](uint64_t offset) {
    return builder_.CreateLoad(word, builder_.CreateInBoundsPtrAdd(table, builder_.getInt64(offset)));
  };
  Function* offsetOfLocks = module.getFunction(kLocksOffset);
  if (!offsetOfLocks) offsetOfLocks = library_.import(module, kLocksOffset);
  Value* locks = builder_.CreateInBoundsPtrAdd(
      table, builder_.CreateCall(offsetOfLocks,
                                 {field(offsetof(DeviceTable, multiprocessors)), field(offsetof(DeviceTable, warps))}));

  // A built-in sees the device's address, which is the same in all kernels, even where the program's is translated.
  Value* index = builder_.CreateLShr(callBuiltin(builder_, Builtin::LowAddressBits, word, address_), 4);
  if (isShared()) {
    for (const auto [dimension, prime] : enumerate(std::array{67U, 1021U, 257U})) {
      Value* group = callForDimension(builder_, Builtin::GroupId, dimension);
      index = builder_.CreateAdd(index, builder_.CreateMul(group, builder_.getInt32(prime)));
    }
  }
  index = builder_.CreateURem(index, builder_.getInt32(DeviceTable::kLocks));
  return builder_.CreateInBoundsGEP(word, locks, builder_.CreateZExt(index, builder_.getInt64Ty()));
}

Value* LockedAccess::read() {
  if (isShared()) return builder_.CreateLoad(type_, address_, true);
  Value* pieces = PoisonValue::get(FixedVectorType::get(piece_, pieces_));
  for (const unsigned index : seq(pieces_))
    pieces = builder_.CreateInsertElement(pieces, accessPiece(index, nullptr), index);
  return builder_.CreateBitCast(pieces, type_);
}

void LockedAccess::write(Value* value) {
  // This store comes first so that even a plain load, which takes no lock, finds all of the old value or all of the
  // new.
  builder_.CreateStore(value, address_, true);
  if (isShared()) return;
  Value* pieces = builder_.CreateBitCast(value, FixedVectorType::get(piece_, pieces_));
  for (const unsigned index : seq(pieces_)) accessPiece(index, builder_.CreateExtractElement(pieces, index));
}

// Only reads if `replacement` is null.
Value* LockedAccess::accessPiece(unsigned index, Value* replacement) {
  const bool isWord = piece_->getBitWidth() == 32;
  const Builtin exchange = isWord ? Builtin::AtomicExchange : Builtin::AtomicExchange64;
  const Builtin add = isWord ? Builtin::AtomicAdd : Builtin::AtomicAdd64;
  Value* address = builder_.CreateInBoundsPtrAdd(address_, builder_.getInt64(index * piece_->getBitWidth() / 8));
  Value* old = callBuiltin(builder_, replacement ? exchange : add, piece_,
                           {address, replacement ? replacement : ConstantInt::get(piece_, 0)});
  answers_ = builder_.CreateXor(builder_.CreateTrunc(old, answers_->getType()), answers_);
  return old;
}

bool LockedAccess::isShared() const { return address_->getType()->getPointerAddressSpace() == kSharedSpace; }

}  // namespace cocl
