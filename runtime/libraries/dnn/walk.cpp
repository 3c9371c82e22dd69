#include "runtime/libraries/dnn/walk.h"

#include <algorithm>

namespace cocl::dnn {
namespace {

void append(Walk& walk, int size, const int (&strides)[kMaxOperands]) {
  walk.count *= size;
  const int last = walk.rank - 1;
  const auto continues = [&](int64_t inner, int outer) { return inner * walk.size[last] == outer; };
  if (last >= 0 && std::ranges::equal(walk.stride[last], strides, continues)) {
    walk.size[last] *= size;
    return;
  }
  if (walk.rank == Walk::kMaxRank) unsupported("tensors whose layouts differ in more than 5 dimensions");
  walk.size[walk.rank] = size;
  std::ranges::copy(strides, walk.stride[walk.rank++]);
}

}  // namespace

Walk walkOver(std::initializer_list<Layout> operands, Dimensions which) {
  const Layout* layouts = operands.begin();
  const Layout& leader = layouts[0];
  int order[CUDNN_DIM_MAX] = {0, 1, 2, 3, 4, 5, 6, 7};
  std::ranges::sort(order, {}, [&](int d) { return leader.stride[d]; });

  Walk walk;
  for (const int d : order) {
    if (leader.size[d] == 1) continue;
    if (which != Dimensions::All && (layouts[1].size[d] == 1) != (which == Dimensions::Reduced)) continue;
    int strides[kMaxOperands] = {};
    std::ranges::transform(operands, strides, [&](const Layout& of) { return of.size[d] == 1 ? 0 : of.stride[d]; });
    append(walk, leader.size[d], strides);
  }
  return walk;
}

}  // namespace cocl::dnn
