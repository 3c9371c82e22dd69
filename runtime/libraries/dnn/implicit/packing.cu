// A thread moves 32 bytes of one point's channels, which is the least that a GPU's memory transfers. A warp has
// neighbouring points, so that its accesses to each channel's plane are together.
#include "runtime/libraries/dnn/implicit/packing.h"

#include "runtime/libraries/dnn/activation.cuh"
#include "runtime/libraries/dnn/implicit/numbering.cuh"

namespace cocl::dnn::implicit {
namespace {

constexpr int kChunks = 2;

// The thread's channels.
struct Run {
  int sample;
  int group;
  int firstChannel;
  Point point;

  __device__ __forceinline__ int64_t offsetIn(const View& view) const {
    return sample * view.sampleStride + group * view.groupStride + firstChannel * view.channelStride +
           point.d * view.strides[0] + point.h * view.strides[1] + point.w * view.strides[2];
  }
};

template <class T>
struct alignas(16) Chunk {
  static constexpr int kSize = 16 / sizeof(T);
  T elements[kSize];
};

template <class T, class Body>
void forEachRun(const Handle& handle, const View& packed, Body body) {
  constexpr int kLength = kChunks * Chunk<T>::kSize, kWarp = 32;
  const int runs = (packed.channels - 1) / kLength + 1, points = packed.points();
  const int64_t threads = (int64_t{points} + kWarp - 1) / kWarp * kWarp * runs * packed.groups;
  if (threads > UINT32_MAX) unsupported("a convolution of this size");
  const Divisor byRuns(runs), byGroups(packed.groups);
  const Numbering numbering(packed.size);
  forEachIndex(handle, threads, [=] __device__(unsigned index) {
    int rest = index / kWarp;
    const int run = byRuns.takeRemainder(rest), group = byGroups.takeRemainder(rest);
    int sample = rest * kWarp + index % kWarp;
    if (sample >= points) return;
    const Point point = numbering.takePoint(sample);
    body(Run{sample, group, run * kLength, point});
  });
}

// `read(offset)` gives an element of the images.
template <class T, class Read>
void packAs(const Handle& handle, const View& images, const View& packed, Read read) {
  forEachRun<T>(handle, packed, [=] __device__(Run run) {
    constexpr int kSize = Chunk<T>::kSize;
    const int first = run.offsetIn(images), step = images.channelStride;
    Chunk<T> chunks[kChunks]{};
#pragma unroll
    for (int i = 0; i < kChunks * kSize; ++i) {
      if (run.firstChannel + i < images.channels) chunks[i / kSize].elements[i % kSize] = read(first + i * step);
    }
    auto* to = reinterpret_cast<Chunk<T>*>(static_cast<T*>(packed.address) + run.offsetIn(packed));
#pragma unroll
    for (int i = 0; i < kChunks; ++i) {
      if (run.firstChannel + i * kSize < images.channels) to[i] = chunks[i];
    }
  });
}

template <class T>
void unpackAsItIs(const Handle& handle, const View& packed, const View& images) {
  forEachRun<T>(handle, packed, [=] __device__(Run run) {
    constexpr int kSize = Chunk<T>::kSize;
    const auto* from = reinterpret_cast<const Chunk<T>*>(static_cast<T*>(packed.address) + run.offsetIn(packed));
    Chunk<T> chunks[kChunks]{};
#pragma unroll
    for (int i = 0; i < kChunks; ++i) {
      if (run.firstChannel + i * kSize < images.channels) chunks[i] = from[i];
    }
    T* first = static_cast<T*>(images.address) + run.offsetIn(images);
#pragma unroll
    for (int i = 0; i < kChunks * kSize; ++i) {
      if (run.firstChannel + i < images.channels)
        first[i * images.channelStride] = chunks[i / kSize].elements[i % kSize];
    }
  });
}

template <class Real>
Elements<Real> elementsOf(const View& view) {
  return Elements<Real>(Tensor{{.type = view.type}, view.address});
}

}  // namespace

void pack(const Handle& handle, const View& images, const View& packed) {
  if (bytesOf(packed.type) == 2) {
    const auto* bits = static_cast<const uint16_t*>(images.address);
    return packAs<uint16_t>(handle, images, packed, [=] __device__(int offset) { return bits[offset]; });
  }
  inPrecisionOf({.type = packed.type}, [&]<class Real>() {
    packAs<Real>(handle, images, packed,
                 [elements = elementsOf<Real>(images)] __device__(int offset) { return elements[offset]; });
  });
}

void unpack(const Handle& handle, const View& packed, const View& images, const Addends& addends) {
  if (bytesOf(packed.type) == 2) return unpackAsItIs<uint16_t>(handle, packed, images);
  inPrecisionOf({.type = packed.type}, [&]<class Real>() {
    if (addends.areNone() && packed.type == images.type) return unpackAsItIs<Real>(handle, packed, images);
    const Elements<Real> out = elementsOf<Real>(images), zs = elementsOf<Real>(addends.z), bias(addends.bias);
    const Activation<Real> activation(addends.activation);
    const Real beta = addends.beta;
    const View z = addends.z;
    const bool hasBias = addends.bias.address != nullptr;
    const int biasStride = addends.bias.stride[1];
    forEachRun<Real>(handle, packed, [=] __device__(Run run) {
      const Real* from = static_cast<Real*>(packed.address) + run.offsetIn(packed);
      const int first = run.offsetIn(images), firstOfZ = run.offsetIn(z);
      const int count = min(kChunks * Chunk<Real>::kSize, images.channels - run.firstChannel);
#pragma unroll 1
      for (int i = 0; i < count; ++i) {
        Real value = from[i];
        if (beta != 0) value += beta * zs[firstOfZ + i * z.channelStride];
        if (hasBias) value += bias[(run.group * images.channels + run.firstChannel + i) * biasStride];
        out.store(first + i * images.channelStride, activation(value));
      }
    });
  });
}

}  // namespace cocl::dnn::implicit
