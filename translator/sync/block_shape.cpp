#include "translator/sync/block_shape.h"

#include "translator/ir/builtins.h"

namespace cocl {
namespace {

constexpr std::array<StringLiteral, 3> kSizeAttributes{"cocl.block-x", "cocl.block-y", "cocl.block-z"};

}  // namespace

void noteBlock(Function& kernel, const image::Size& block) {
  for (const auto [name, size] : zip(kSizeAttributes, block)) kernel.addFnAttr(name, utostr(size));
}

void assumeBlock(Function& kernel, const image::Size& block) {
  noteBlock(kernel, block);
  Module& module = *kernel.getParent();
  replaceQueries(module, Builtin::LocalSize,
                 [&](IRBuilderBase& builder, uint32_t dimension) { return builder.getInt32(block[dimension]); });
  replaceQueries(module, Builtin::LocalId, [&](IRBuilderBase& builder, uint32_t dimension) -> Value* {
    if (block[dimension] == 1) return builder.getInt32(0);
    CallInst* index = callForDimension(builder, Builtin::LocalId, dimension);
    index->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, block[dimension])));
    return index;
  });
}

Value* rankInBlock(IRBuilderBase& builder) {
  Value* rank = callForDimension(builder, Builtin::LocalId, 2);
  for (const uint32_t dimension : {1, 0}) {
    rank = builder.CreateAdd(builder.CreateMul(rank, callForDimension(builder, Builtin::LocalSize, dimension)),
                             callForDimension(builder, Builtin::LocalId, dimension));
  }
  return rank;
}

std::optional<image::Size> assumedBlockOf(const Function& kernel) {
  image::Size block{};
  for (auto [name, size] : zip(kSizeAttributes, block)) size = kernel.getFnAttributeAsParsedInteger(name);
  return block[0] != 0 ? std::optional(block) : std::nullopt;
}

}  // namespace cocl
