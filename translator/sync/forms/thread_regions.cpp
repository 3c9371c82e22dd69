#include "translator/sync/forms/thread_regions.h"

#include <bit>

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/sync_operation.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {
namespace {

constexpr StringLiteral kBriefMetadata = "cocl.brief";
constexpr Align kVectorAlignment = Align::Constant<64>();
constexpr size_t kLargestVectorRegion = 400;  // instructions

// A pointer that is known to stay in one memory is kept as an integer without a tag, so that this is still known after.
std::optional<unsigned> onlySpaceOf(const SavedValue& value) {
  if (!value.variable->getAllocatedType()->isPointerTy()) return std::nullopt;
  const unsigned space = AddressSpaces::representationOf(value.spaces);
  if (space == kTaggedSpace) return std::nullopt;
  return space == kPrivateSpace ? kThreadLocalSpace : space;
}

Type* storedType(const SavedValue& value) {
  Type* type = value.variable->getAllocatedType();
  if (onlySpaceOf(value)) return Type::getInt64Ty(type->getContext());
  return type->isIntegerTy(1) ? Type::getInt32Ty(type->getContext()) : type;
}

// If the driver inlined a function of ours, all lanes of a vector would share its private variables.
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

ThreadRegions::ThreadRegions(Function& kernel, BasicBlock& start, Unit unit, uint32_t threads)
    : kernel_(kernel), unit_(unit), threads_(threads) {
  IRBuilder<> builder(&start, start.begin());
  for (AllocaInst* array : collect<AllocaInst>(kernel)) {
    const uint64_t bytes = std::max<uint64_t>(bytesOf(*array), 1);
    if (array->hasMetadata(kBriefMetadata)) {
      threadBytes_ += divideCeil(bytes, kLanes);
      continue;
    }
    const Align alignment = std::max(array->getAlign(), Align(std::bit_floor(std::min(bytes, kWidestAccess))));
    const uint64_t stride = alignTo(bytes, alignment);
    replace(*array, builder.CreateInBoundsGEP(byteArrayType(kernel.getContext(), stride),
                                              createArray(stride, alignment), ownRank(builder)));
  }
}

Value* ThreadRegions::ownRank(IRBuilderBase& builder) {
  return callBuiltin(builder, Builtin::LoopedRank, builder.getInt32Ty(), {});
}

AllocaInst* ThreadRegions::createArray(uint64_t bytesEach, Align alignment) {
  const uint64_t bytesPerThread = unit_ == Unit::Warp ? divideCeil(bytesEach, kLanes) : bytesEach;
  Type* type = byteArrayType(kernel_.getContext(), bytesPerThread * threads_);
  AllocaInst* array = createEntryAlloca(kernel_, type, std::max(alignment, kVectorAlignment));
  threadBytes_ += bytesPerThread;
  return array;
}

AllocaInst* ThreadRegions::createBriefArray(Type* element) {
  const DataLayout& layout = kernel_.getDataLayout();
  AllocaInst* array = createArray(layout.getTypeAllocSize(element), layout.getABITypeAlign(element));
  array->setMetadata(kBriefMetadata, MDNode::get(kernel_.getContext(), {}));
  return array;
}

void ThreadRegions::cut(ArrayRef<BasicBlock*> stops, ArrayRef<BasicBlock*> heads, const CommonValues& common,
                        ArrayRef<BasicBlock*> blockStops) {
  stops_.insert_range(stops);
  // A stop that branches keeps all that is live on any of its ways.
  SmallVector<BasicBlock*> places(heads);
  append_range(places, stops);
  saved_ = saveLiveValues(kernel_, places, common, blockStops);
  const DataLayout& layout = kernel_.getDataLayout();
  for (const unsigned owner : saved_.slotOwners) {
    Type* type = storedType(saved_.values[owner]);
    slots_.push_back(unit_ == Unit::Lane && !saved_.values[owner].isLasting
                         ? createBriefArray(type)
                         : createArray(layout.getTypeAllocSize(type), layout.getABITypeAlign(type)));
  }
}

ThreadRegions::Blocks ThreadRegions::blocksFrom(BasicBlock& head) const {
  Blocks blocks;
  blocks.insert(&head);
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (BasicBlock* successor : successors(blocks[next])) {
      if (!stops_.contains(successor)) blocks.insert(successor);
    }
  }
  return blocks;
}

StringRef ThreadRegions::loopPropertyFor(BasicBlock& head) const {
  size_t size = 0;
  for (const BasicBlock* block : blocksFrom(head)) {
    size += block->size();
    for (const Instruction& instruction : *block) {
      const auto* call = dyn_cast<CallInst>(&instruction);
      if (instruction.isAtomic() || instruction.isVolatile() || (call && !suitsVectorLoop(*call))) return {};
    }
  }
  return size <= kLargestVectorRegion ? StringRef(kIndependentIterations) : StringRef();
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
  } else if (type->isIntegerTy(1)) {
    stored = builder.CreateIsNotNull(stored);
  }
  builder.CreateStore(stored, value.variable);
}

void ThreadRegions::save(IRBuilderBase& builder, const SavedValue& value, const Thread& thread) {
  Value* current = builder.CreateLoad(value.variable->getAllocatedType(), value.variable);
  if (const auto space = onlySpaceOf(value)) {
    current = builder.CreatePtrToInt(builder.CreatePointerBitCastOrAddrSpaceCast(current, builder.getPtrTy(*space)),
                                     storedType(value));
  } else if (current->getType()->isIntegerTy(1)) {
    current = builder.CreateZExt(current, storedType(value));
  }
  builder.CreateStore(current, addressOf(builder, value.slot.value_or(0), thread));
}

void ThreadRegions::emit(BasicBlock& head, IRBuilderBase& builder, const Thread& thread, Instruction& beforeLoop,
                         function_ref<void(BasicBlock& stop)> leave) {
  const Blocks blocks = blocksFrom(head);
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
      phi.removeIncomingValueIf([&](unsigned way) { return !blocks.contains(phi.getIncomingBlock(way)); }, false);
    }
  }

  for (const unsigned index : saved_.liveAt.lookup(&head)) {
    const SavedValue& value = saved_.values[index];
    if (value.slot && (read.contains(value.variable) || written.contains(value.variable))) {
      restore(builder, value, thread);
    } else if (written.contains(value.variable)) {
      // Each thread starts from the same value, and the last leaves the next.
      builder.CreateStore(IRBuilder<>(&beforeLoop).CreateLoad(value.variable->getAllocatedType(), value.variable),
                          value.variable);
    }
  }
  builder.CreateBr(copied.front());

  for (BasicBlock* block : blocks) {
    for (BasicBlock* stop : successors(block)) {
      if (copies.count(stop) != 0) continue;
      builder.SetInsertPoint(BasicBlock::Create(kernel_.getContext(), "", &kernel_));
      copies[stop] = builder.GetInsertBlock();
      for (const unsigned index : saved_.liveAt.lookup(stop)) {
        const SavedValue& value = saved_.values[index];
        if (value.slot && written.contains(value.variable)) save(builder, value, thread);
      }
      leave(*stop);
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
  kernel_.addFnAttr(kThreadBytes, utostr(threadBytes_));
}

}  // namespace cocl
