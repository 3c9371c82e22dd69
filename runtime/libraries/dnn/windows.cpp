#include "runtime/libraries/dnn/windows.h"

#include <climits>

namespace cocl::dnn {
namespace {

constexpr int kAxes = 3;

// The last spatial dimension is w.
Point spatial(const Layout& layout, const int* values) {
  if (layout.rank > 2 + kAxes) unsupported("images of more than 3 dimensions");
  const auto fromEnd = [&](int back) { return layout.rank - back >= 2 ? values[layout.rank - back] : 1; };
  return {fromEnd(3), fromEnd(2), fromEnd(1)};
}

}  // namespace

Images::Images(const Layout& layout)
    : channels(layout.size[1]),
      size(spatial(layout, layout.size)),
      sampleStride(layout.stride[0]),
      channelStride(layout.stride[1]),
      stride(spatial(layout, layout.stride)),
      isChannelsLast(layout.isChannelsLast()) {}

Layout slidOver(const Layout& input, const Sliding& sliding, const int* taps) {
  require(sliding.rank > 0 && input.rank == sliding.rank + 2);
  Layout output = input;
  for (int d = 0; d < sliding.rank; ++d) {
    const int64_t padded = input.size[d + 2] + int64_t{2} * sliding.padding[d];
    const int64_t reach = int64_t{taps[d] - 1} * sliding.dilation[d] + 1;
    require(reach <= padded && padded <= INT_MAX);
    output.size[d + 2] = (padded - reach) / sliding.stride[d] + 1;
  }
  return output;
}

Windows windowsOf(const Layout& input, const Layout& output, const Sliding& sliding, const int* taps) {
  require(sliding.rank > 0 && input.rank == sliding.rank + 2 && output.rank == input.rank);
  if (sliding.rank > kAxes) unsupported("windows of more than 3 dimensions");
  const auto fromEnd = [&](int back) {
    const int d = sliding.rank - back;
    if (d < 0) return Axis{};
    return Axis{input.size[d + 2],  output.size[d + 2], taps[d],
                sliding.padding[d], sliding.stride[d],  sliding.dilation[d]};
  };
  return {fromEnd(3), fromEnd(2), fromEnd(1)};
}

}  // namespace cocl::dnn
