// Stockham's method, with a launch for each prime factor of each axis, and a thread for each result.
#include <algorithm>
#include <array>
#include <utility>

#include "runtime/libraries/fft/plain_transform.h"

namespace cocl::fft {
namespace {

constexpr int kThreads = 256;
constexpr int64_t kMostBlocks = 1 << 16;

// Joins each `radix` transforms of length `done` into one.
struct Pass {
  int64_t count;  // of all elements
  int64_t length;
  int64_t stride;
  int64_t done;
  int64_t radix;
};

template <class Visit>
__device__ void forEachIndex(int64_t count, Visit visit) {
  for (int64_t index = blockIdx.x * kThreads + threadIdx.x; index < count; index += gridDim.x * kThreads) visit(index);
}

__global__ void fillRoots(double2* roots, int64_t length, double sign) {
  forEachIndex(length, [&](int64_t power) {
    double2 root;
    sincospi(sign * 2 * static_cast<double>(power) / static_cast<double>(length), &root.y, &root.x);
    roots[power] = root;
  });
}

__global__ void join(const double2* from, double2* to, const double2* roots, Pass pass) {
  forEachIndex(pass.count, [&](int64_t index) {
    const int64_t place = index / pass.stride % pass.length;
    const int64_t joined = pass.done * pass.radix;
    const double2* term = from + index + (place / joined * pass.done + place % pass.done - place) * pass.stride;
    const int64_t step = place % joined * (pass.length / joined);
    double2 sum = *term;
    for (int64_t part = 1, power = step; part < pass.radix; ++part, power = (power + step) % pass.length) {
      term += pass.length / pass.radix * pass.stride;
      const double2 root = roots[power];
      sum.x += term->x * root.x - term->y * root.y;
      sum.y += term->x * root.y + term->y * root.x;
    }
    to[index] = sum;
  });
}

template <class... Parameters>
cudaError_t launch(void (*kernel)(Parameters...), int64_t count, cudaStream_t stream,
                   std::type_identity_t<Parameters>... arguments) {
  const unsigned blocks = std::min((count + kThreads - 1) / kThreads, kMostBlocks);
  std::array<void*, sizeof...(Parameters)> pointers{static_cast<void*>(&arguments)...};
  return cudaLaunchKernel(kernel, blocks, kThreads, pointers.data(), 0, stream);
}

int64_t leastFactorOf(int64_t number) {
  for (int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return factor;
  }
  return number;
}

}  // namespace

size_t plainScratchBytes(const Axes& lengths) {
  return (lengths.product() + std::max({lengths.x, lengths.y, lengths.z})) * sizeof(double2);
}

cudaError_t transformPlainly(void* dense, void* scratch, const Axes& lengths, bool inverse, cudaStream_t stream) {
  auto* from = static_cast<double2*>(dense);
  auto* to = static_cast<double2*>(scratch);
  double2* roots = to + lengths.product();
  int64_t stride = 1;
  for (const int64_t length : {lengths.x, lengths.y, lengths.z}) {
    if (length == 1) continue;
    if (const cudaError_t error = launch(fillRoots, length, stream, roots, length, inverse ? 1 : -1)) return error;
    for (Pass pass{lengths.product(), length, stride, 1, 1}; pass.done < length; pass.done *= pass.radix) {
      pass.radix = leastFactorOf(length / pass.done);
      if (const cudaError_t error = launch(join, pass.count, stream, from, to, roots, pass)) return error;
      std::swap(from, to);
    }
    stride *= length;
  }
  if (from == dense) return cudaSuccess;
  return cudaMemcpyAsync(dense, from, lengths.product() * sizeof(double2), cudaMemcpyDeviceToDevice, stream);
}

}  // namespace cocl::fft
