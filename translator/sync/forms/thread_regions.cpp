#include "translator/sync/forms/thread_regions.h"

#include <bit>

#include "translator/ir/conventions.h"
#include "translator/ir/inlining.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/sync_operation.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {
namespace {

constexpr StringLiteral kWarpLocalMetadata = "cocl.warp-local";
constexpr Align kVectorAlignment = Align::Constant<64>();
constexpr size_t kLargestVectorRegion = 400;  // instructions

// Only calls to built-ins are safe. If the driver inlined a defined function into a vectorised loop, all lanes of a
// vector would share that function's private variables.
bool suitsVectorLoop(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  return callee && callee->isDeclaration() && (!call.mayWriteToMemory() || isa<AssumeInst, NoAliasScopeDeclInst>(call));
}

void substituteThread(BasicBlock& block, const Thread& thread) {
  for (Instruction& instruction : make_early_inc_range(block)) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    if (!call) continue;
    if (builtinOf(*call) == Builtin::LoopedRank) {
      replace(instruction, thread.rank);
    } else if (const auto dimension = dimensionOf(*call, Builtin::LocalId)) {
      replace(instruction, thread.index[*dimension]);
    } else if (readsThreadIndex(*call)) {
      throw std::logic_error("a thread's index is read in an unknown way");
    }
  }
}

}  // namespace

void inlineThreadDependentCalls(Function& kernel) {
  const auto perThread = functionsReaching(*kernel.getParent(), readsThreadIndex);
  inlineFunctions(*kernel.getParent(), [&](Function& function) { return perThread.contains(&function); });
  EliminateUnreachableBlocks(kernel);
}

ThreadRegions::ThreadRegions(Function& kernel, BasicBlock& start, LoopIndex loopIndex, uint32_t threads)
    : kernel_(kernel), loopIndex_(loopIndex), threads_(threads) {
  IRBuilder<> builder(&start, start.begin());
  for (AllocaInst* array : collect<AllocaInst>(kernel)) {
    const uint64_t bytes = std::max<uint64_t>(bytesOf(*array), 1);
    if (array->hasMetadata(kWarpLocalMetadata)) {
      threadBytes_ += divideCeil(bytes, kLanes);
      continue;
    }
    const Align alignment = std::max(array->getAlign(), Align(std::bit_floor(std::min(bytes, kWidestAccess))));
    const uint64_t stride = alignTo(bytes, alignment);
    replace(*array, builder.CreateInBoundsGEP(byteArrayType(kernel.getContext(), stride),
                                              createArray(stride, alignment), ownRank(builder)));
  }
}

// A pointer that is known to stay in one address space is saved as an integer without a tag, and restored into that
// space. As a generic pointer in memory it would lose that knowledge. The slots of copies do not stay in memory.
std::optional<unsigned> ThreadRegions::onlySpaceOf(const SavedValue& value) const {
  if (loopIndex_ == LoopIndex::Copy || !value.variable->getAllocatedType()->isPointerTy()) return std::nullopt;
  const unsigned space = AddressSpaces::representationOf(value.spaces);
  if (space == kTaggedSpace) return std::nullopt;
  return space == kPrivateSpace ? kThreadLocalSpace : space;
}

Type* ThreadRegions::storedType(const SavedValue& value) const {
  Type* type = value.variable->getAllocatedType();
  if (onlySpaceOf(value)) return Type::getInt64Ty(type->getContext());
  return type->isIntegerTy(1) && loopIndex_ != LoopIndex::Copy ? Type::getInt32Ty(type->getContext()) : type;
}

Value* ThreadRegions::ownRank(IRBuilderBase& builder) {
  return callBuiltin(builder, Builtin::LoopedRank, builder.getInt32Ty(), {});
}

AllocaInst* ThreadRegions::createArray(uint64_t bytesEach, Align alignment) {
  const uint64_t bytesPerThread = loopIndex_ == LoopIndex::Warp ? divideCeil(bytesEach, kLanes) : bytesEach;
  Type* type = byteArrayType(kernel_.getContext(), bytesPerThread * threads_);
  AllocaInst* array = createEntryAlloca(
      kernel_, type, loopIndex_ == LoopIndex::Copy ? alignment : std::max(alignment, kVectorAlignment));
  threadBytes_ += bytesPerThread;
  return array;
}

AllocaInst* ThreadRegions::createWarpLocalArray(Type* element) {
  const DataLayout& layout = kernel_.getDataLayout();
  AllocaInst* array = createArray(layout.getTypeAllocSize(element), layout.getABITypeAlign(element));
  array->setMetadata(kWarpLocalMetadata, MDNode::get(kernel_.getContext(), {}));
  return array;
}

void ThreadRegions::cut(ArrayRef<BasicBlock*> exits, ArrayRef<BasicBlock*> entries, const UniformValues& uniform,
                        ArrayRef<BasicBlock*> blockBarriers) {
  exits_.insert_range(exits);
  // An exit that branches must keep every value that is live on any of its edges.
  SmallVector<BasicBlock*> resumePoints(entries);
  append_range(resumePoints, exits);
  saved_ = saveLiveValues(kernel_, resumePoints, uniform, blockBarriers);
  const DataLayout& layout = kernel_.getDataLayout();
  for (const unsigned owner : saved_.slotOwners) {
    Type* type = storedType(saved_.values[owner]);
    slots_.push_back(loopIndex_ == LoopIndex::Lane && !saved_.values[owner].isLiveAcrossBarrier
                         ? createWarpLocalArray(type)
                         : createArray(layout.getTypeAllocSize(type), layout.getABITypeAlign(type)));
  }
  for (const SavedValue& value : saved_.values) {
    if (value.slot) {
      slotsByVariable_[value.variable] = slots_[*value.slot];
    } else {
      noteUniform(*value.variable);
    }
  }
}

AllocaInst* ThreadRegions::slotReadBy(const Value& use) const {
  return slotsByVariable_.at(cast<LoadInst>(use).getPointerOperand());
}

AllocaInst* ThreadRegions::slotWrittenBy(const Value& definition) const {
  return definition.use_empty() ? nullptr
                                : slotsByVariable_.at(cast<StoreInst>(definition.user_back())->getPointerOperand());
}

ThreadRegions::Blocks ThreadRegions::blocksFrom(BasicBlock& entry) const {
  Blocks blocks;
  blocks.insert(&entry);
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (BasicBlock* successor : successors(blocks[next])) {
      if (!exits_.contains(successor)) blocks.insert(successor);
    }
  }
  return blocks;
}

bool ThreadRegions::isSameForAll(BasicBlock& entry) const {
  const auto isOwn = [&](const Instruction& instruction) {
    const auto* store = dyn_cast<StoreInst>(&instruction);
    return store ? !uniformVariables_.contains(store->getPointerOperand()) : instruction.mayHaveSideEffects();
  };
  return none_of(blocksFrom(entry), [&](const BasicBlock* block) { return any_of(*block, isOwn); });
}

StringRef ThreadRegions::loopPropertyFor(BasicBlock& entry) const {
  size_t size = 0;
  bool suitsDriver = true;
  for (const BasicBlock* block : blocksFrom(entry)) {
    size += block->size();
    for (const Instruction& instruction : *block) {
      if (instruction.isAtomic() || instruction.isVolatile()) return {};
      const auto* call = dyn_cast<CallInst>(&instruction);
      suitsDriver &= !call || suitsVectorLoop(*call);
    }
  }
  return suitsDriver && size <= kLargestVectorRegion ? kIndependentIterations : kOverThreads;
}

Value* ThreadRegions::addressOf(IRBuilderBase& builder, unsigned slot, const Thread& thread) {
  return builder.CreateInBoundsGEP(storedType(saved_.values[saved_.slotOwners[slot]]), slots_[slot], thread.rank);
}

void ThreadRegions::restore(IRBuilderBase& builder, const SavedValue& value, const Thread& thread) {
  Type* type = value.variable->getAllocatedType();
  Value* stored = builder.CreateLoad(storedType(value), addressOf(builder, value.slot.value_or(0), thread));
  if (const auto space = onlySpaceOf(value)) {
    stored =
        builder.CreatePointerBitCastOrAddrSpaceCast(builder.CreateIntToPtr(stored, builder.getPtrTy(*space)), type);
  } else if (type != stored->getType()) {
    stored = builder.CreateIsNotNull(stored);
  }
  builder.CreateStore(stored, value.variable);
}

void ThreadRegions::save(IRBuilderBase& builder, const SavedValue& value, const Thread& thread) {
  Value* current = builder.CreateLoad(value.variable->getAllocatedType(), value.variable);
  if (const auto space = onlySpaceOf(value)) {
    current = builder.CreatePtrToInt(builder.CreatePointerBitCastOrAddrSpaceCast(current, builder.getPtrTy(*space)),
                                     storedType(value));
  } else if (current->getType() != storedType(value)) {
    current = builder.CreateZExt(current, storedType(value));
  }
  builder.CreateStore(current, addressOf(builder, value.slot.value_or(0), thread));
}

void ThreadRegions::emit(BasicBlock& entry, IRBuilderBase& builder, const Thread& thread, Instruction& beforeLoop,
                         function_ref<void(BasicBlock& regionExit)> leave) {
  const Blocks blocks = blocksFrom(entry);
  SmallPtrSet<const Value*, 32> read;
  SmallPtrSet<const Value*, 32> written;
  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> copied;
  for (BasicBlock* block : blocks) {
    for (const Instruction& access : *block) {
      if (const Value* address = getLoadStorePointerOperand(&access))
        (isa<LoadInst>(access) ? read : written).insert(address);
    }
    copies[block] = copied.emplace_back(CloneBasicBlock(block, copies, "", &kernel_));
    for (PHINode& phi : copied.back()->phis()) {
      phi.removeIncomingValueIf([&](unsigned edge) { return !blocks.contains(phi.getIncomingBlock(edge)); }, false);
    }
  }

  for (const unsigned index : saved_.liveAt.lookup(&entry)) {
    const SavedValue& value = saved_.values[index];
    if (value.slot && (read.contains(value.variable) || written.contains(value.variable))) {
      restore(builder, value, thread);
    } else if (written.contains(value.variable)) {
      // A uniform value that the region changes has only one copy. Each thread starts from the value before the loop,
      // and the last thread leaves the new one.
      builder.CreateStore(IRBuilder<>(&beforeLoop).CreateLoad(value.variable->getAllocatedType(), value.variable),
                          value.variable);
    }
  }
  builder.CreateBr(copied.front());

  for (BasicBlock* block : blocks) {
    for (BasicBlock* regionExit : successors(block)) {
      if (copies.count(regionExit) != 0) continue;
      builder.SetInsertPoint(BasicBlock::Create(kernel_.getContext(), "", &kernel_));
      copies[regionExit] = builder.GetInsertBlock();
      for (const unsigned index : saved_.liveAt.lookup(regionExit)) {
        const SavedValue& value = saved_.values[index];
        if (value.slot && written.contains(value.variable)) save(builder, value, thread);
      }
      leave(*regionExit);
    }
  }
  remapInstructionsInBlocks(copied, copies);
  for (BasicBlock* block : copied) substituteThread(*block, thread);
}

void ThreadRegions::finish(ArrayRef<AllocaInst*> moreVariables) {
  EliminateUnreachableBlocks(kernel_);
  SmallVector<AllocaInst*> variables(moreVariables);
  for (const SavedValue& value : saved_.values) variables.push_back(value.variable);
  promoteAllocas(kernel_, variables);
  if (loopIndex_ != LoopIndex::Copy) kernel_.addFnAttr(kThreadBytes, utostr(threadBytes_));
}

}  // namespace cocl
