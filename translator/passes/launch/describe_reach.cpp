// Tells the runtime which bytes each thread of a part reaches through each pointer, where that is simple; see
// image::Reach. Steps whose threads keep to their own elements need not wait for each other's blocks.
#include "image/reach.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using image::Reach;

// thread * threadIdx.x + block * blockIdx.x + grid * gridDim.x + constant
struct Linear {
  uint64_t thread = 0;
  uint64_t block = 0;
  uint64_t grid = 0;
  uint64_t constant = 0;
  bool strides = false;  // it also advances by the whole grid, any number of times

  [[nodiscard]] bool isConstant() const { return thread == 0 && block == 0 && grid == 0; }
};
using MaybeLinear = std::optional<Linear>;

// Within these limits nothing is negative, and in a launch that may be chained nothing wraps in 32 bits.
MaybeLinear bounded(const Linear& sum, uint64_t blockThreads) {
  constexpr uint64_t kMost = Reach::kMostElementBytes;
  const bool fits =
      sum.thread <= kMost && sum.constant <= kMost && std::max(sum.block, sum.grid) <= kMost * blockThreads;
  return fits ? MaybeLinear(sum) : std::nullopt;
}

class LinearReader {
 public:
  explicit LinearReader(uint64_t blockThreads) : blockThreads_(blockThreads) {}

  [[nodiscard]] MaybeLinear add(const MaybeLinear& left, const MaybeLinear& right) const {
    if (!left || !right || left->strides || right->strides) {
      const bool movesInElement = left && right && (left->isConstant() || right->isConstant());
      if (!movesInElement) return std::nullopt;
    }
    return bounded({left->thread + right->thread, left->block + right->block, left->grid + right->grid,
                    left->constant + right->constant, left->strides || right->strides},
                   blockThreads_);
  }

  [[nodiscard]] MaybeLinear scale(const MaybeLinear& term, uint64_t factor) const {
    if (!term || factor > Reach::kMostElementBytes * blockThreads_) return std::nullopt;
    return bounded(
        {term->thread * factor, term->block * factor, term->grid * factor, term->constant * factor, term->strides},
        blockThreads_);
  }

  MaybeLinear read(Value* value, unsigned depth = 0) const {
    constexpr unsigned kDeepest = 10;
    if (depth == kDeepest || !value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() < 32)
      return std::nullopt;
    if (const auto* number = dyn_cast<ConstantInt>(value)) return bounded({.constant = number->getZExtValue()}, 1);
    if (dimensionOf(*value, Builtin::LocalId) == 0) return Linear{.thread = 1};
    if (dimensionOf(*value, Builtin::GroupId) == 0) return Linear{.block = 1};
    if (dimensionOf(*value, Builtin::GroupCount) == 0) return Linear{.grid = 1};
    if (isa<ZExtInst, SExtInst, TruncInst>(value)) return read(cast<CastInst>(value)->getOperand(0), depth + 1);
    if (const auto* counter = dyn_cast<PHINode>(value)) return readCounter(*counter, depth + 1);
    const auto* operation = dyn_cast<BinaryOperator>(value);
    if (!operation) return std::nullopt;
    const MaybeLinear left = read(operation->getOperand(0), depth + 1);
    const MaybeLinear right = read(operation->getOperand(1), depth + 1);
    if (!left || !right) return std::nullopt;
    if (PatternMatch::match(value, PatternMatch::m_AddLike(PatternMatch::m_Value(), PatternMatch::m_Value())))
      return add(left, right);
    if (operation->getOpcode() == Instruction::Shl && right->isConstant() && right->constant < 32)
      return scale(left, uint64_t{1} << right->constant);
    if (operation->getOpcode() != Instruction::Mul) return std::nullopt;
    if (left->isConstant()) return scale(right, left->constant);
    return right->isConstant() ? scale(left, right->constant) : std::nullopt;
  }

 private:
  // The counter of a grid-stride loop.
  [[nodiscard]] MaybeLinear readCounter(const PHINode& counter, unsigned depth) const {
    BinaryOperator* operation = nullptr;
    Value* start = nullptr;
    Value* step = nullptr;
    if (!matchSimpleRecurrence(&counter, operation, start, step) || operation->getOpcode() != Instruction::Add)
      return std::nullopt;
    MaybeLinear first = read(start, depth);
    const MaybeLinear stride = read(step, depth);
    if (!first || !stride || first->thread == 0 || stride->grid != first->thread * blockThreads_ ||
        stride->thread + stride->block + stride->constant != 0)
      return std::nullopt;
    first->strides = true;
    return first;
  }

  uint64_t blockThreads_;
};

// Widens `reach` by an access of so many bytes. Returns false if no Reach describes both.
bool include(Reach& reach, const Linear& offset, uint64_t bytes, uint64_t blockThreads) {
  const uint64_t end = offset.constant + bytes;
  if (offset.isConstant()) {
    if (reach.kind == Reach::Kind::Unknown) reach.kind = Reach::Kind::Start;
    reach.bytes = std::max<uint32_t>(reach.bytes, end);
    return reach.kind == Reach::Kind::Start;
  }
  const bool isOwn = offset.grid == 0 && offset.block == offset.thread * blockThreads && end <= offset.thread;
  if (!isOwn || reach.kind == Reach::Kind::Start || (reach.bytes != 0 && reach.bytes != offset.thread)) return false;
  reach.bytes = offset.thread;
  if (reach.kind != Reach::Kind::Strided) reach.kind = offset.strides ? Reach::Kind::Strided : Reach::Kind::Own;
  return true;
}

Reach reachOf(Instruction& start, uint64_t blockThreads) {
  const LinearReader reader(blockThreads);
  const Module& module = *start.getModule();
  Reach reach;
  SmallVector<std::pair<Instruction*, Linear>> addresses{{&start, {}}};
  while (!addresses.empty()) {
    const auto [address, offset] = addresses.pop_back_val();
    for (const Use& use : address->uses()) {
      auto* user = cast<Instruction>(use.getUser());
      if (auto* step = dyn_cast<GetElementPtrInst>(user); step && step->getNumIndices() == 1) {
        const MaybeLinear further = reader.add(
            offset, reader.scale(reader.read(step->getOperand(1)), bytesOf(module, step->getSourceElementType())));
        if (!further) return {};
        addresses.emplace_back(step, *further);
      } else if (getLoadStorePointerOperand(user) == address && !getLoadStoreType(user)->isPointerTy() &&
                 include(reach, offset, bytesOf(module, getLoadStoreType(user)), blockThreads)) {
        reach.writes |= isa<StoreInst>(user);
      } else {
        return {};
      }
    }
  }
  return reach;
}

}  // namespace

void describeReach(Module& module, PassContext& context) {
  if (context.facts.part == 0) return;
  for (Argument& buffer : kernelOf(module).args()) {
    std::optional<image::Argument> description = descriptionOf(buffer);
    if (!description || description->kind != image::ArgumentKind::Pointer || !buffer.hasOneUse()) continue;
    // Its one use adds the offset that comes with it.
    auto* start = dyn_cast<GetElementPtrInst>(buffer.user_back());
    if (!start || start->getOperand(1) != buffer.getParent()->getArg(buffer.getArgNo() + 1)) continue;
    description->size = reachOf(*start, context.facts.block[0]).packed();
    describeArgument(buffer, *description);
  }
}

}  // namespace cocl
