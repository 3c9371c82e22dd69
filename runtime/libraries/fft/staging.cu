#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <type_traits>

#include "runtime/libraries/fft/staging.h"

namespace cocl::fft {
namespace {

constexpr int kThreads = 256;
constexpr int64_t kMostBlocks = 1 << 16;

template <class Stored>
using DenseElement = std::conditional_t<std::is_same_v<Stored, double>, double2, float2>;

// Takes the remainder off an index. Division is several times faster in 32 bits.
__device__ int64_t split(uint64_t& index, uint64_t length) {
  const uint64_t quotient = (index | length) >> 32 == 0 ? uint32_t(index) / uint32_t(length) : index / length;
  const uint64_t remainder = index - quotient * length;
  index = quotient;
  return remainder;
}

template <class Visit>
__device__ void forEachElement(const Axes& lengths, Visit visit) {
  const uint64_t count = lengths.x * lengths.y * lengths.z * lengths.batch;
  for (uint64_t index = blockIdx.x * kThreads + threadIdx.x; index < count; index += gridDim.x * kThreads) {
    uint64_t rest = index;
    const int64_t x = split(rest, lengths.x), y = split(rest, lengths.y), z = split(rest, lengths.z);
    visit(index, Axes{x, y, z, int64_t(rest)});
  }
}

__device__ int64_t offsetOf(const Axes& at, const Axes& strides) {
  return at.x * strides.x + at.y * strides.y + at.z * strides.z + at.batch * strides.batch;
}

template <class Stored>
__device__ Stored* elementAt(const UserArray& array, const Axes& at) {
  const int64_t index = offsetOf(at, array.strides);
  return static_cast<Stored*>(array.data) + (array.form == Form::Real ? index : 2 * index);
}

template <class Stored>
__global__ void gatherElements(UserArray from, DenseElement<Stored>* dense, Axes lengths) {
  forEachElement(lengths, [&](uint64_t index, Axes at) {
    const bool mirrored = from.form == Form::HalfSpectrum && at.x > lengths.x / 2;
    if (mirrored) at = {lengths.x - at.x, at.y == 0 ? 0 : lengths.y - at.y, at.z == 0 ? 0 : lengths.z - at.z, at.batch};
    const Stored* element = elementAt<Stored>(from, at);
    DenseElement<Stored> value{element[0], 0};
    if (from.form != Form::Real) value.y = element[1];
    if (mirrored) value.y = -value.y;
    dense[index] = value;
  });
}

template <class Stored>
__global__ void scatterElements(UserArray to, const DenseElement<Stored>* dense, Axes lengths) {
  forEachElement(lengths, [&](uint64_t index, const Axes& at) {
    if (to.form == Form::HalfSpectrum && at.x > lengths.x / 2) return;
    const DenseElement<Stored> value = dense[index];
    Stored* element = elementAt<Stored>(to, at);
    element[0] = value.x;
    if (to.form != Form::Real) element[1] = value.y;
  });
}

__global__ void writeOffsets(Axes lengths, Axes strides, uint64_t* offsets) {
  forEachElement(lengths, [&](uint64_t index, const Axes& at) { offsets[index] = offsetOf(at, strides); });
}

unsigned blocksFor(const Axes& lengths) { return std::min((lengths.product() + kThreads - 1) / kThreads, kMostBlocks); }

// `kernelFor` gets a value of the stored type.
template <class KernelFor>
cudaError_t launch(KernelFor kernelFor, UserArray array, void* dense, Axes lengths, cudaStream_t stream) {
  const auto launchFor = [&](auto stored) {
    void* arguments[] = {&array, &dense, &lengths};
    return cudaLaunchKernel(kernelFor(stored), blocksFor(lengths), kThreads, arguments, 0, stream);
  };
  switch (array.precision) {
    case Precision::Half: return launchFor(__half{});
    case Precision::BFloat: return launchFor(__nv_bfloat16{});
    case Precision::Single: return launchFor(float{});
    case Precision::Double: return launchFor(double{});
  }
  return cudaErrorInvalidValue;
}

}  // namespace

cudaError_t gather(const UserArray& from, void* dense, const Axes& lengths, cudaStream_t stream) {
  return launch([](auto stored) { return gatherElements<decltype(stored)>; }, from, dense, lengths, stream);
}

cudaError_t scatter(void* dense, const UserArray& to, const Axes& lengths, cudaStream_t stream) {
  return launch([](auto stored) { return scatterElements<decltype(stored)>; }, to, dense, lengths, stream);
}

cudaError_t listOffsets(Axes lengths, Axes strides, uint64_t* offsets, cudaStream_t stream) {
  void* arguments[] = {&lengths, &strides, &offsets};
  return cudaLaunchKernel(writeOffsets, blocksFor(lengths), kThreads, arguments, 0, stream);
}

}  // namespace cocl::fft
