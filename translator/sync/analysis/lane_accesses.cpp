#include "translator/sync/analysis/lane_accesses.h"

#include "translator/ir/conventions.h"
#include "translator/matrix/tiles.h"
#include "translator/sync/analysis/guards.h"

namespace cocl {
namespace {

constexpr unsigned kDeepestPointer = 4;

// The library's own buffers are not the program's to communicate through, and nothing writes constant data.
bool cannotCarryValuesBetweenLanes(const Value* object) {
  return isa<GlobalVariable>(object) && is_contained({kReports.name, kLaunchQueue.name, kGridState.name,
                                                      kConstantData.name, kDeclaredConstants.name, kKernelData.name},
                                                     object->getName());
}

const image::Variable* variableAt(const Value& address, const image::Image& image, const DataLayout& layout) {
  const Value* start = &address;
  while (isa<GetElementPtrInst, AddrSpaceCastInst>(start)) start = cast<User>(start)->getOperand(0);
  APInt offset(64, 0);
  if (start->stripAndAccumulateConstantOffsets(layout, offset, true)->getName() != kWritableData.name) return nullptr;
  const auto found = find_if(image.variables, [&](const image::Variable& variable) {
    return variable.segment == image::Segment::Writable && offset.getZExtValue() - variable.offset < variable.size;
  });
  return found == image.variables.end() ? nullptr : &*found;
}

// Two different values may still name one object, since the same pointer may have been loaded twice.
bool isSameObject(const Value& one, const Value& other, unsigned depth = 0) {
  const auto* first = dyn_cast<Instruction>(&one);
  const auto* second = dyn_cast<Instruction>(&other);
  if (&one == &other || !first || !second) return &one == &other;
  if (isa<IntToPtrInst>(one) || isa<IntToPtrInst>(other)) return true;
  if (!isa<LoadInst>(one) || !isa<LoadInst>(other) || depth > kDeepestPointer) return false;
  std::array<int64_t, 2> offsets{};
  const Value* base = GetPointerBaseWithConstantOffset(first->getOperand(0), offsets[0], first->getDataLayout());
  const Value* otherBase = GetPointerBaseWithConstantOffset(second->getOperand(0), offsets[1], first->getDataLayout());
  if (base == otherBase) return offsets[0] == offsets[1];
  return isSameObject(*getUnderlyingObject(base, 0), *getUnderlyingObject(otherBase, 0), depth + 1);
}

bool anyObjects(const Access& one, const Access& other, function_ref<bool(const Value&, const Value&)> test) {
  if (one.variable && other.variable && one.variable != other.variable) return false;
  return any_of(one.objects, [&](const Value* first) {
    return any_of(other.objects, [&](const Value* second) { return test(*first, *second); });
  });
}

bool mayAlias(const Access& one, const Access& other) {
  return anyObjects(one, other, [](const Value& first, const Value& second) {
    return &first == &second || !isa<GlobalVariable>(first) || !isa<GlobalVariable>(second);
  });
}

bool isInSameArray(const Access& one, const Access& other) {
  return anyObjects(one, other, [](const Value& first, const Value& second) { return isSameObject(first, second); });
}

bool hasOneAddress(const Access& access, const KernelFacts& facts) {
  return !facts.divergence.instructions.contains(dyn_cast<Instruction>(access.address));
}

bool haveOneIndex(const Access& one, const Access& other, const KernelFacts& facts) {
  const auto indexOf = [&](const Access& access) -> const Value* {
    if (hasOneAddress(access, facts)) return nullptr;
    const auto* step = dyn_cast<GetElementPtrInst>(access.address);
    return step ? step->getOperand(step->getNumIndices()) : access.address;
  };
  return indexOf(one) == indexOf(other);
}

// Atomic updates of the same kind, such as two additions, give the same result in either order. Returns nothing for an
// exchange, whose order always matters.
std::optional<unsigned> kindOfUpdate(const Instruction& update) {
  const auto* simple = dyn_cast<AtomicRMWInst>(&update);
  if (!simple) return AtomicRMWInst::BAD_BINOP;
  if (simple->getOperation() == AtomicRMWInst::Xchg) return std::nullopt;
  return simple->getOperation() == AtomicRMWInst::Sub ? AtomicRMWInst::Add : simple->getOperation();
}

// Whether the order of two atomic updates does not matter. An update that a loop repeats promises no order of its
// results between iterations, just as it promises none between lanes.
bool commute(const Access& one, const Access& other) {
  if (!one.update || !other.update) return false;
  const auto kind = kindOfUpdate(*one.update);
  // The optimiser may peel a loop's first update off in front of the loop. The two copies then feed the same phi.
  const auto phiOf = [](const Instruction& update) {
    const auto found = find_if(update.users(), IsaPred<PHINode>);
    return found == update.user_end() ? nullptr : *found;
  };
  if (one.update == other.update ||
      (one.update->isIdenticalTo(other.update) && phiOf(*one.update) && phiOf(*one.update) == phiOf(*other.update)))
    return kind || one.spinLoop;
  return kind && kind == kindOfUpdate(*other.update) && !one.isResultUsed && !other.isResultUsed;
}

bool isRelease(const Instruction& write) {
  if (const auto* store = dyn_cast<StoreInst>(&write)) return isReleaseOrStronger(store->getOrdering());
  const auto* update = dyn_cast<AtomicRMWInst>(&write);
  return update && isReleaseOrStronger(update->getOrdering());
}

// Whether one of the two accesses is a signal on behalf of the whole warp: a write of a flag that announces data, or a
// spin loop that polls such a flag. The addresses then do not matter.
bool signals(const Access& earlier, const Access& later, FenceKind fence, const KernelFacts& facts) {
  if (earlier.spinLoop && !facts.dominators.dominates(earlier.spinLoop, later.instruction->getParent())) return true;
  if (!later.writes || later.address == earlier.address || (later.update && later.update == earlier.update))
    return false;
  if (isRelease(*later.instruction) || (later.isVolatile() && earlier.isVolatile())) return true;
  return fence == FenceKind::OfMemory && (!later.isPlain() || hasOneAddress(later, facts));
}

// In `if (x < *least) atomicMin(least, x)` the read only saves an update that would change nothing.
const LoadInst* readThatGuards(const Instruction& update, const DominatorTree& dominators) {
  using enum AtomicRMWInst::BinOp;
  const auto* simple = dyn_cast<AtomicRMWInst>(&update);
  if (simple && !is_contained({Min, Max, UMin, UMax}, simple->getOperation())) return nullptr;
  for (const Guard& guard : guardsOf(*update.getParent(), dominators)) {
    if (!isa<CmpInst>(guard.first) || !guard.first->hasOneUse()) continue;
    for (const Value* operand : cast<User>(guard.first)->operand_values()) {
      const auto* read = dyn_cast<LoadInst>(operand);
      if (read && read->hasOneUse() && read->getPointerOperand() == update.getOperand(0)) return read;
    }
  }
  return nullptr;
}

void describeUpdates(std::vector<Access>& accesses, const KernelFacts& facts) {
  DenseMap<const Instruction*, std::pair<const Instruction*, bool>> updates;
  for (const Loop* loop : facts.loops.getLoopsInPreorder()) {
    const auto retry = asRetryLoop(*loop, facts.dominators);
    if (!retry) continue;
    const bool isUsed = any_of(loop->blocks(), [&](const BasicBlock* block) {
      return any_of(*block, [&](const Instruction& value) {
        return any_of(value.users(), [&](const User* user) { return !loop->contains(cast<Instruction>(user)); });
      });
    });
    updates[retry->swap] = {retry->swap, isUsed};
    for (const LoadInst* read : retry->reads) updates[read] = {retry->swap, isUsed};
  }
  for (const Access& access : accesses) {
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(access.instruction)) continue;
    const bool isUsed = !access.instruction->use_empty() || isa<AtomicCmpXchgInst>(access.instruction);
    const auto update = updates.try_emplace(access.instruction, access.instruction, isUsed).first->second;
    if (const LoadInst* read = readThatGuards(*access.instruction, facts.dominators)) updates[read] = update;
  }
  for (Access& access : accesses) {
    std::tie(access.update, access.isResultUsed) = updates.lookup(access.instruction);
  }
}

}  // namespace

std::vector<Access> collectAccesses(Function& kernel, const KernelFacts& facts, const image::Image& image) {
  const AddressSpaces spaces(*kernel.getParent());
  const DataLayout& layout = kernel.getDataLayout();
  DenseMap<const Instruction*, const BasicBlock*> spinLoops;
  for (const SpinLoop& loop : findSpinLoops(*kernel.getParent(), spaces)) {
    for (const Instruction* poll : loop.polls) spinLoops[poll] = loop.header;
  }
  std::vector<Access> accesses;
  const auto add = [&](Instruction& instruction, Value* address, Value* bytes, bool writes) {
    Access access{.instruction = &instruction,
                  .address = address,
                  .bytes = bytes,
                  .writes = writes,
                  .spaces = spaces.of(*address) & (kInGlobal | kInShared),
                  .variable = variableAt(*address, image, layout),
                  .spinLoop = spinLoops.lookup(&instruction)};
    getUnderlyingObjects(address, access.objects, nullptr, 0);
    if (access.spaces != 0 && !all_of(access.objects, cannotCarryValuesBetweenLanes))
      accesses.push_back(std::move(access));
  };
  for (Instruction& instruction : instructions(kernel)) {
    if (auto* copy = dyn_cast<MemTransferInst>(&instruction))
      add(*copy, copy->getRawSource(), copy->getLength(), false);
    if (auto* fill = dyn_cast<MemIntrinsic>(&instruction)) add(*fill, fill->getRawDest(), fill->getLength(), true);
    const Use* address = accessedAddress(instruction);
    if (!address || instruction.hasMetadata(matrix::kTileAccess)) continue;
    Type* type =
        isa<LoadInst, StoreInst>(instruction) ? getLoadStoreType(&instruction) : instruction.getOperand(1)->getType();
    add(instruction, *address, ConstantInt::get(Type::getInt32Ty(kernel.getContext()), layout.getTypeStoreSize(type)),
        !isa<LoadInst>(instruction));
  }
  describeUpdates(accesses, facts);
  return accesses;
}

bool mayExchange(const Instruction& instruction, const AddressSpaces& spaces) {
  if (instruction.isAtomic() || instruction.isVolatile() || fenceKindOf(instruction) != FenceKind::None)
    return !recordsFault(instruction);
  return isa<LoadInst, StoreInst, MemIntrinsic>(instruction) &&
         any_of(instruction.operand_values(), [&](auto* operand) {
           return operand->getType()->isPointerTy() && (spaces.of(*operand) & kInShared) != 0;
         });
}

Hazard hazardBetween(const Access& earlier, const Access& later, FenceKind fence, const KernelFacts& facts) {
  if (signals(earlier, later, fence, facts)) return Hazard::Always;
  const SpaceSet spaces = earlier.spaces & later.spaces;
  if (spaces == 0 || (!earlier.writes && !later.writes) || commute(earlier, later) || !mayAlias(earlier, later))
    return Hazard::Never;
  if ((spaces & kInShared) != 0 || fence == FenceKind::OfMemory) return Hazard::IfOverlapping;

  // Any two global pointers may be equal, so nearly every kernel would need sync points if that counted as a hazard. It
  // counts only between volatile and atomic accesses, and where such a write seems to be read back. Other accesses
  // count if they are to the same array; two plain ones only if the kernel's fences, or its moves within an array, show
  // that it passes values through global memory.
  const bool isFenced = earlier.writes && later.writes ? fence != FenceKind::None : facts.hasFence;
  if (earlier.isPlain() && later.isPlain() && !isFenced && !facts.movesElements) return Hazard::Never;
  const bool areOrdered = !earlier.isPlain() && !later.isPlain() && (earlier.isVolatile() || later.isVolatile());
  const bool readsBack = !earlier.isPlain() && !later.writes && haveOneIndex(earlier, later, facts) &&
                         !facts.loops.getLoopFor(later.instruction->getParent());
  return areOrdered || readsBack || isInSameArray(earlier, later) ? Hazard::IfOverlapping : Hazard::Never;
}

}  // namespace cocl
