// A block takes a tile of points and channels through shared memory, so that it can both read and write along memory.
#include "runtime/libraries/dnn/implicit/rearrange.h"

#include <algorithm>
#include "runtime/libraries/dnn/activation.cuh"
#include "runtime/libraries/dnn/implicit/numbering.cuh"

namespace cocl::dnn::implicit {
namespace {

constexpr int kEach = 8, kTileSize = kEach * kBlockSize, kLeastChannels = 8, kMostChannels = 32;
constexpr int kMostPoints = kTileSize / kLeastChannels;

// 2^channelBits channels of one group, by as many points as fill the tile.
struct Tiling {
  Numbering numbering;
  int points;
  int channelBits;
  unsigned across;
  unsigned groups;
};

// The part of a view that lies in the block's tile.
class Part {
 public:
  __device__ __forceinline__ Part(const Tiling& tiling, const View& view, int64_t* starts)
      : view_(view), starts_(starts), channelBits_(tiling.channelBits) {
    const int firstChannel = blockIdx.x % tiling.across << channelBits_,
              group = blockIdx.x / tiling.across % tiling.groups;
    const int firstPoint = blockIdx.x / tiling.across / tiling.groups * (kTileSize >> channelBits_);
    points_ = tiling.points - firstPoint, channels_ = view.channels - firstChannel;
    firstOfAllChannels = group * view.channels + firstChannel;
    int sample = firstPoint + threadIdx.x;
    const Point at = tiling.numbering.takePoint(sample);
    starts[threadIdx.x] = sample * view.sampleStride + group * view.groupStride + firstChannel * view.channelStride +
                          at.d * view.strides[0] + at.h * view.strides[1] + at.w * view.strides[2];
  }

  struct Element {
    int point;
    int channel;
  };

  __device__ __forceinline__ Element ownElement(int i) const {
    const int index = i * kBlockSize + threadIdx.x, pointBits = std::countr_zero(unsigned{kTileSize}) - channelBits_;
    if (view_.channelStride == 1) return {index >> channelBits_, index & ((1 << channelBits_) - 1)};
    return {index & ((1 << pointBits) - 1), index >> pointBits};
  }
  __device__ __forceinline__ bool holds(Element at) const { return at.point < points_ && at.channel < channels_; }
  __device__ __forceinline__ int placeInTile(Element at) const {
    return (at.point << channelBits_) + at.point + at.channel;
  }
  template <class T>
  __device__ __forceinline__ T& element(Element at) const {
    return static_cast<T*>(view_.address)[starts_[at.point] + at.channel * view_.channelStride];
  }

  // Calls `body` with a value of the view's type, so that its loop has no branch on that.
  template <class Real>
  __device__ __forceinline__ void withType(const auto& body) const {
    if constexpr (std::is_same_v<Real, float>) {
      if (view_.type == CUDNN_DATA_HALF) return body(__half{});
      if (view_.type == CUDNN_DATA_BFLOAT16) return body(__nv_bfloat16{});
    }
    body(Real{});
  }

  int firstOfAllChannels;

 private:
  const View& view_;
  const int64_t* starts_;
  int channelBits_;
  int points_;
  int channels_;
};

template <class Real>
struct Finishing {
  Real beta;
  View z;
  Elements<Real> bias;
  int biasStride;  // 0 without a bias
  Activation<Real> activation;
};

template <class Real, class... Optional>
__global__ void __launch_bounds__(kBlockSize)
    rearrangeKernel(Tiling tiling, View fromView, View toView, Optional... finishing) {
  static_assert(kMostPoints == kBlockSize);
  __shared__ int64_t starts[2 + sizeof...(finishing)][kMostPoints];
  __shared__ Real tile[kTileSize + kMostPoints];
  const Part from(tiling, fromView, starts[0]), to(tiling, toView, starts[1]);
  [[maybe_unused]] const auto finish = [&](const Finishing<Real>& how) {
    const Part z(tiling, how.z, starts[1 + sizeof...(finishing)]);
    __syncthreads();
#pragma unroll 1
    for (int i = 0; i < kEach; ++i) {
      const Part::Element at = to.ownElement(i);
      if (!to.holds(at)) continue;
      Real value = tile[to.placeInTile(at)];
      if (how.beta != 0) z.withType<Real>([&]<class T>(T) { value += how.beta * Real(z.element<T>(at)); });
      if (how.biasStride != 0) value += how.bias[(to.firstOfAllChannels + at.channel) * how.biasStride];
      tile[to.placeInTile(at)] = how.activation(value);
    }
  };

  __syncthreads();
  from.withType<Real>([&]<class T>(T) {
    T values[kEach];
#pragma unroll
    for (int i = 0; i < kEach; ++i)
      values[i] = from.holds(from.ownElement(i)) ? from.element<T>(from.ownElement(i)) : T(0.0F);
#pragma unroll
    for (int i = 0; i < kEach; ++i) tile[from.placeInTile(from.ownElement(i))] = Real(values[i]);
  });
  __syncthreads();
  (finish(finishing), ...);
  to.withType<Real>([&]<class T>(T) {
#pragma unroll
    for (int i = 0; i < kEach; ++i) {
      if (const Part::Element at = to.ownElement(i); to.holds(at)) to.element<T>(at) = T(tile[to.placeInTile(at)]);
    }
  });
}

}  // namespace

void rearrange(const Handle& handle, const View& from, const View& to, const Addends& addends) {
  if (to.points() == 0) return;
  const int channels = std::clamp<int>(std::bit_ceil(unsigned(to.channels)), kLeastChannels, kMostChannels);
  const Tiling tiling{Numbering(to.size), to.points(), std::countr_zero(unsigned(channels)),
                      unsigned((to.channels - 1) / channels + 1), unsigned(to.groups)};
  const unsigned blocks = tiling.across * tiling.groups * ((to.points() - 1) / (kTileSize / channels) + 1);
  const auto launch = [&](auto kernel, auto... arguments) {
    void* addresses[] = {&arguments...};
    check(cudaLaunchKernel(kernel, blocks, kBlockSize, addresses, 0, handle.stream));
  };
  const bool hasBias = addends.bias.address != nullptr;
  inPrecisionOf({.type = to.type}, [&]<class Real>() {
    if (addends.beta == 0 && !hasBias && addends.activation.mode == CUDNN_ACTIVATION_IDENTITY)
      return launch(rearrangeKernel<Real>, tiling, from, to);
    launch(rearrangeKernel<Real, Finishing<Real>>, tiling, from, to,
           Finishing<Real>{Real(addends.beta), addends.z, Elements<Real>(addends.bias),
                           hasBias ? addends.bias.stride[1] : 0, Activation<Real>(addends.activation)});
  });
}

}  // namespace cocl::dnn::implicit
