// Two accesses are independent if no two lanes of a warp can make them at overlapping addresses; see lane_pair.cpp.
//
// The block's shape and the sizes of dynamic arrays are not known here, and with a wrong one even `tile[y][x] = ...`
// has two threads write one cell. So the proofs take two things for granted about plain stores, without which the
// kernel would race on NVIDIA's hardware as soon as the two threads were in different warps:
//   - a store to a tile, whose address counts rows and columns, gives threads of different rows different cells;
//   - threads that copy from global memory into one cell of a tile, by index arithmetic alone, copy the same value.
#include "translator/sync/analysis/lane_independence.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

#include <numeric>

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/sync_operation.h"
#include "translator/sync/analysis/moves_by_lane.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

// About a second of proofs for one kernel. After that, the remaining pairs of accesses count as dependent.
constexpr uint64_t kMostWork = 10'000'000;
constexpr uint64_t kWorkOfEachProof = 200;
constexpr unsigned kDeepestValue = 6;

// Whether a component of threadIdx is used only to compute the thread's lane number.
bool onlyFindsLane(const Value& value, unsigned depth = 0) {
  return depth <= kDeepestValue && all_of(value.users(), [&](const User* user) {
           if (match(user, m_And(m_Value(), m_SpecificInt_ICMP(CmpInst::ICMP_ULT, APInt(32, kLanes))))) return true;
           return (match(user, m_Add(m_Value(), m_Value())) || match(user, m_Mul(m_Value(), m_Value()))) &&
                  onlyFindsLane(*user, depth + 1);
         });
}

// Whether the value is computed from thread indices and uniform values alone, and from nothing that lanes read
// separately from memory.
bool followsFromIndices(const Value& value, const Divergence& divergence) {
  SmallSetVector<const Value*, 16> parts;
  parts.insert(&value);
  for (size_t next = 0; next < parts.size(); ++next) {
    const auto* part = dyn_cast<Instruction>(parts[next]);
    if (!part || !divergence.instructions.contains(part)) continue;
    if (part->mayReadOrWriteMemory()) return false;
    parts.insert_range(part->operand_values());
  }
  return true;
}

// The array in global memory that the value is copied from, perhaps converted, and perhaps padded with a constant.
const Value* sourceOfCopy(const Value& value, unsigned depth = 0) {
  if (const auto* load = dyn_cast<LoadInst>(&value)) return getUnderlyingObject(load->getPointerOperand(), 0);
  const auto* step = dyn_cast<Instruction>(&value);
  if (!step || step->mayReadOrWriteMemory() || depth > kDeepestValue) return nullptr;
  const Value* source = nullptr;
  for (const Value* operand : drop_begin(step->operand_values(), isa<SelectInst>(step) ? 1 : 0)) {
    if (isa<Constant, Argument>(operand)) continue;
    const Value* found = sourceOfCopy(*operand, depth + 1);
    if (!found || (source && source != found)) return nullptr;
    source = found;
  }
  return source;
}

const Value* sourceOfCopy(const Access& write) {
  const Value* source = nullptr;
  if (const auto* store = dyn_cast<StoreInst>(write.instruction)) source = sourceOfCopy(*store->getValueOperand());
  if (const auto* copy = dyn_cast<MemTransferInst>(write.instruction))
    source = getUnderlyingObject(copy->getSource(), 0);
  const bool isOnChip =
      isa_and_nonnull<AllocaInst>(source) || (source && source->getType()->getPointerAddressSpace() == kSharedSpace);
  return isOnChip ? nullptr : source;
}

bool picksOwnRow(const Value& index) {
  const auto isRow = [](const Value* part) { return dimensionOf(*part, Builtin::LocalId) == 1U; };
  return dimensionOf(index, Builtin::LocalId) ||
         (match(&index, m_AddLike(m_Value(), m_Value())) && any_of(cast<User>(index).operand_values(), isRow));
}

// In `counts[threadIdx.x][bin]` the language keeps the subscript within the thread's own row, whatever its value. Rows
// that are picked in other ways are not trusted, since code often takes the address of one and runs on beyond its end.
void requireOwnRow(Value& address, LanePair& lanes, Owners lane) {
  SmallMapVector<Value*, APInt, 4> terms;
  APInt offset(64, 0);
  std::optional<uint64_t> rowBytes;
  for (auto* step = dyn_cast<GetElementPtrInst>(&address); step;
       step = dyn_cast<GetElementPtrInst>(step->getOperand(0))) {
    const DataLayout& layout = step->getDataLayout();
    if (layout.getIndexTypeSizeInBits(step->getType()) != 64 || !step->collectOffset(layout, 64, terms, offset)) return;
    for (auto level = gep_type_begin(step); level != gep_type_end(step); ++level) {
      const Value* index = nullptr;
      if (level.getIndexedType()->isArrayTy() && match(level.getOperand(), m_ZExtOrSExtOrSelf(m_Value(index))) &&
          picksOwnRow(*index))
        rowBytes = std::min<uint64_t>(rowBytes.value_or(UINT64_MAX), level.getSequentialElementStride(layout));
    }
  }
  if (rowBytes.value_or(0) == 0 || offset.urem(*rowBytes) != 0) return;
  Linear inRow;
  for (const auto& [index, scale] : terms) {
    if (scale.ult(*rowBytes)) inRow = inRow + lanes.valueOf(*index, lane) * scale.getSExtValue();
  }
  lanes.arithmetic().facts().requireAll({inRow, below(inRow, static_cast<int64_t>(*rowBytes))});
}

}  // namespace

LaneIndependence::LaneIndependence(Function& kernel, Level level, const image::Image& image)
    : dominators_(kernel),
      postDominators_(kernel),
      loops_(dominators_),
      divergence_(findDivergence(kernel, level)),
      facts_{dominators_, loops_, divergence_, {true, false, false}, true, false} {
  facts_.hasFence =
      any_of(instructions(kernel), [](const Instruction& one) { return fenceKindOf(one) != FenceKind::None; });
  facts_.movesElements = movesElementsByLane(*kernel.getParent());
  for (const CallInst* call : collect<CallInst>(*kernel.getParent())) {
    const auto dimension = dimensionOf(*call, Builtin::LocalId);
    // A library function without a result, such as the one that reports an assertion, cannot pass threadIdx.y or z on
    // to the kernel.
    const Function& reader = *call->getFunction();
    if (dimension.value_or(0) == 0 || (reader.hasFnAttribute(kFromLibrary) && reader.getReturnType()->isVoidTy()))
      continue;
    facts_.readsIndex[*dimension] = true;
    facts_.rowsAreInOneWarp &= onlyFindsLane(*call);
  }
  if (level == Level::Warp) {
    layouts_ = {LaneLayout::WholeWarps};
  } else {
    if (facts_.rowsAreInOneWarp) layouts_ = {LaneLayout::OneRow};
    if (facts_.readsIndex[1] || facts_.readsIndex[2]) layouts_.append({LaneLayout::SameRow, LaneLayout::DifferentRows});
  }
  accesses_ = collectAccesses(kernel, facts_, image);
}

bool LaneIndependence::areIndependent(const Access& earlier, const Access& later, FenceKind fence,
                                      IterationDistance distance) {
  const Hazard hazard = hazardBetween(earlier, later, fence, facts_);
  if (hazard == Hazard::Never) return true;
  std::array<int64_t, 2> offsets{};
  const auto sideOf = [&](const Access& access, int64_t& offset) {
    const BasicBlock* block = access.instruction->getParent();
    if (hazard == Hazard::Always) return Side{.block = block};
    return Side{GetPointerBaseWithConstantOffset(access.address, offset, block->getDataLayout()), access.bytes, block};
  };
  const Side first = sideOf(earlier, offsets[0]);
  const Side second = sideOf(later, offsets[1]);
  const bool arePlain = earlier.isPlain() && later.isPlain();
  const auto answerFor = [&](LaneLayout layout) -> Answer {
    if (hazard == Hazard::IfOverlapping && storeTheSame(earlier, later, layout)) return {false, true};
    const std::tuple question(first, second, offsets[1] - offsets[0], distance, layout, arePlain);
    if (const auto found = answers_.find(question); found != answers_.end()) return found->second;
    if (work_ > kMostWork) return {true, true};
    return answers_[question] = solve(earlier, later, hazard, distance, layout);
  };
  for (const LaneLayout layout : layouts_) {
    const Answer answer = answerFor(layout);
    if (answer.mayCollide) return false;
    // Compared with a single row, several rows in one warp add only pairs of lanes with the same x. A tile that is
    // indexed by x alone rules those out, so the other layouts need no proof.
    if (layout == LaneLayout::OneRow && layouts_.size() > 1 && !answer.dependsOnRow && hazard != Hazard::Always &&
        arePlain && is_contained(tilesWrittenByBoth(earlier, later, distance), Strides{1, 0, 0}))
      break;
  }
  return true;
}

LaneIndependence::Answer LaneIndependence::solve(const Access& earlier, const Access& later, Hazard hazard,
                                                 IterationDistance distance, LaneLayout layout) {
  work_ += kWorkOfEachProof;
  LanePair lanes(facts_, layout, *earlier.instruction->getParent(), *later.instruction->getParent(), distance);
  if (hazard == Hazard::IfOverlapping) {
    const Linear first = lanes.valueOf(*earlier.address, kFirstLane);
    const Linear second = lanes.valueOf(*later.address, kSecondLane);
    const Linear firstEnd = first + lanes.valueOf(*earlier.bytes, kFirstLane);
    const Linear secondEnd = second + lanes.valueOf(*later.bytes, kSecondLane);
    IntegerSystem& facts = lanes.arithmetic().facts();
    facts.requireAll({below(first, secondEnd), below(second, firstEnd)});
    requireOwnRow(*earlier.address, lanes, kFirstLane);
    requireOwnRow(*later.address, lanes, kSecondLane);
    if (layout == LaneLayout::DifferentRows && earlier.isPlain() && later.isPlain()) {
      for (const Strides& strides : tilesWrittenByBoth(earlier, later, distance))
        facts.requireOneOf(unequal(lanes.distanceWith(strides), 0));
    }
  }
  const bool mayCollide = lanes.isPossible(work_);
  return {mayCollide, lanes.hasReadRow()};
}

bool LaneIndependence::storeTheSame(const Access& earlier, const Access& later, LaneLayout layout) const {
  if (!earlier.writes || !later.writes || !earlier.isPlain() || !later.isPlain()) return false;
  const auto constantOf = [](const Access& write) -> const Value* {
    const auto* fill = dyn_cast<MemSetInst>(write.instruction);
    const Value* value = fill ? fill->getValue() : write.instruction->getOperand(0);
    if (isa<MemTransferInst>(write.instruction) || !isa<Constant, Argument>(value)) return nullptr;
    return match(value, m_Zero()) ? ConstantInt::getFalse(value->getContext()) : value;
  };
  if (constantOf(earlier) && constantOf(earlier) == constantOf(later)) return true;
  // Copies by two different instructions within one row are left to the solver, which can decide them.
  if (earlier.instruction != later.instruction && layout != LaneLayout::DifferentRows) return false;
  return sourceOfCopy(earlier) && sourceOfCopy(earlier) == sourceOfCopy(later) &&
         followsFromIndices(*earlier.address, divergence_) && followsFromIndices(*later.address, divergence_);
}

// The strides of the tiles that both lanes write with the same store, in the same iteration.
SmallVector<LaneIndependence::Strides, 2> LaneIndependence::tilesWrittenByBoth(const Access& earlier,
                                                                               const Access& later,
                                                                               IterationDistance distance) {
  SmallVector<Strides, 2> found;
  for (const Access& store : accesses_) {
    if (!store.writes || !store.isPlain() || store.spaces != kInShared) continue;
    const BasicBlock* block = store.instruction->getParent();
    const Loop* loop = loops_.getLoopFor(block);
    const auto isMadeWith = [&](const Access& access) {
      const BasicBlock* accessBlock = access.instruction->getParent();
      return (dominators_.dominates(block, accessBlock) || postDominators_.dominates(block, accessBlock)) &&
             (!loop || (loop->contains(accessBlock) && !(distance.loop && distance.loop->contains(loop))));
    };
    if (divergence_.blocks.contains(block) && !(isMadeWith(earlier) && isMadeWith(later))) continue;
    if (const auto strides = stridesOfTile(store); strides && !is_contained(found, *strides)) found.push_back(*strides);
  }
  return found;
}

// Returns nothing unless the address is a uniform base plus different multiples of the components of threadIdx that the
// kernel uses.
std::optional<LaneIndependence::Strides> LaneIndependence::stridesOfTile(const Access& store) {
  const auto [entry, isNew] = tiles_.try_emplace(&store);
  if (!isNew) return entry->second;
  const BasicBlock& block = *store.instruction->getParent();
  LanePair lanes(facts_, LaneLayout::DifferentRows, block, block, {});
  const Linear first = lanes.valueOf(*store.address, kFirstLane);
  Strides strides = lanes.stridesOf(first, kFirstLane);
  if (strides[0] == 0 || lanes.valueOf(*store.address, kSecondLane) != first + lanes.distanceWith(strides))
    return std::nullopt;
  for (const unsigned dimension : {1U, 2U}) {
    const bool counts = strides[dimension] != 0 && std::abs(strides[dimension]) != std::abs(strides[0]);
    if (facts_.readsIndex[dimension] && !facts_.rowsAreInOneWarp && !counts) return std::nullopt;
  }
  const int64_t divisor = std::gcd(strides[0], std::gcd(strides[1], strides[2]));
  for (int64_t& stride : strides) stride /= divisor;
  return entry->second = strides;
}

}  // namespace cocl
