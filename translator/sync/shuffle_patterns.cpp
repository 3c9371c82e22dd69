#include "translator/sync/shuffle_patterns.h"

#include "translator/sync/analysis/thread_values.h"
#include "translator/sync/block_shape.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

constexpr StringLiteral kPatternMetadata = "cocl.shuffle-pattern";

uint32_t numberFor(ShufflePattern pattern, uint32_t lane, uint32_t source) {
  if (pattern == ShufflePattern::Broadcast) return source;
  return (pattern == ShufflePattern::Butterfly ? source ^ lane : source - lane) % kLanes;
}

// The one number that gives each lane its source, apart from lanes that read themselves.
std::optional<uint32_t> commonNumber(ShufflePattern pattern, ArrayRef<uint64_t> sources) {
  SmallSetVector<uint32_t, 2> numbers;
  for (const auto [rank, source] : enumerate(sources)) {
    if (source != rank % kLanes) numbers.insert(numberFor(pattern, rank % kLanes, source));
  }
  return numbers.size() == 1 ? std::optional(numbers.front()) : std::nullopt;
}

}  // namespace

void markRegularShuffles(Function& kernel, uint32_t subGroupWidth) {
  using enum ShufflePattern;
  ThreadValues values(kernel);
  if (!values.knowsBlock() || values.threads() % kLanes != 0) return;
  for (CallInst* shuffle : collectSyncCalls(kernel)) {
    if (syncOperationOf(*shuffle) != SyncOperation::Shuffle) continue;
    const ArrayRef<uint64_t> sources = values.of(*shuffle->getArgOperand(3));
    for (const ShufflePattern pattern : {Broadcast, Butterfly, Rotation}) {
      const std::optional<uint32_t> number = commonNumber(pattern, sources);
      if (!number || (pattern == Rotation && subGroupWidth > kLanes)) continue;
      IRBuilder<> builder(shuffle->getNextNode());
      const auto operand = [&](uint32_t value) { return ConstantAsMetadata::get(builder.getInt32(value)); };
      shuffle->setMetadata(kPatternMetadata, MDNode::get(kernel.getContext(),
                                                         {operand(static_cast<uint32_t>(pattern)), operand(*number)}));
      if (any_of(enumerate(sources),
                 [&](auto own) { return numberFor(pattern, own.index() % kLanes, own.value()) != *number; })) {
        Value* readsItself =
            builder.CreateICmpEQ(shuffle->getArgOperand(3), builder.CreateAnd(rankInBlock(builder), kLanes - 1));
        Value* result = builder.CreateSelect(readsItself, shuffle->getArgOperand(2), shuffle);
        shuffle->replaceUsesWithIf(result, [&](const Use& use) { return use.getUser() != result; });
      }
      break;
    }
  }
}

std::optional<RegularShuffle> asRegularShuffle(const CallInst& syncPoint) {
  const MDNode* mark = syncPoint.getMetadata(kPatternMetadata);
  if (!mark) return std::nullopt;
  const auto operand = [&](unsigned index) {
    return static_cast<uint32_t>(mdconst::extract<ConstantInt>(mark->getOperand(index))->getZExtValue());
  };
  return RegularShuffle{static_cast<ShufflePattern>(operand(0)), operand(1)};
}

}  // namespace cocl
