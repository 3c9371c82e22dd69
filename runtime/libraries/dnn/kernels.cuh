// What all kernels share. Each is a lambda that gets an index, and is compiled for float and for double. The float
// kernel also serves half and bfloat16 tensors: a uniform branch costs less than building each kernel twice more.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "runtime/libraries/dnn/handle.h"
#include "runtime/libraries/dnn/walk.h"

namespace cocl::dnn {

template <class Real>
class Elements {
 public:
  explicit Elements(const Tensor& tensor) : address_(tensor.address), type_(tensor.type) {}

  __device__ Real operator[](int offset) const {
    if (is(CUDNN_DATA_HALF)) return __half2float(as<__half>(offset));
    if (is(CUDNN_DATA_BFLOAT16)) return __bfloat162float(as<__nv_bfloat16>(offset));
    return as<Real>(offset);
  }

  __device__ void store(int offset, Real value) const {
    if (is(CUDNN_DATA_HALF)) {
      as<__half>(offset) = __float2half(value);
    } else if (is(CUDNN_DATA_BFLOAT16)) {
      as<__nv_bfloat16>(offset) = __float2bfloat16(value);
    } else {
      as<Real>(offset) = value;
    }
  }

 private:
  __device__ bool is(cudnnDataType_t narrow) const { return sizeof(Real) == sizeof(float) && type_ == narrow; }

  template <class T>
  __device__ T& as(int offset) const {
    return static_cast<T*>(address_)[offset];
  }

  void* address_;
  cudnnDataType_t type_;
};

// With a beta of 0 it is never read, so it may hold NaNs.
template <class Real>
class Result {
 public:
  Result(const Tensor& tensor, Blend blend) : elements_(tensor), alpha_(blend.alpha), beta_(blend.beta) {}

  __device__ void put(int offset, Real value) const {
    elements_.store(offset, beta_ == 0 ? alpha_ * value : alpha_ * value + beta_ * elements_[offset]);
  }

 private:
  Elements<Real> elements_;
  Real alpha_;
  Real beta_;
};

// Whether `challenger` replaces `best` as a maximum. A NaN beats every number if NaNs propagate, and else loses.
template <class Real>
__device__ bool beats(Real challenger, Real best, bool propagatesNans) {
  const bool challengerIsNan = challenger != challenger, bestIsNan = best != best;
  return challengerIsNan == bestIsNan ? challenger > best : challengerIsNan == propagatesNans;
}

template <class Real>
__device__ Real larger(Real a, Real b, bool propagatesNans) {
  return beats(b, a, propagatesNans) ? b : a;
}

template <class Real>
__device__ Real smaller(Real a, Real b, bool propagatesNans) {
  return beats(-b, -a, propagatesNans) ? b : a;
}

inline constexpr unsigned kBlockSize = 256;

template <class Body>
__global__ void callWithIndex(unsigned count, Body body) {
  const unsigned index = blockIdx.x * kBlockSize + threadIdx.x;
  if (index < count) body(index);
}

template <class Body>
void forEachIndex(const Handle& handle, unsigned count, Body body) {
  if (count == 0) return;
  void* arguments[] = {&count, &body};
  // Unlike <<<>>>, this gives its status without taking the thread's last error.
  check(cudaLaunchKernel(callWithIndex<Body>, (count - 1) / kBlockSize + 1, kBlockSize, arguments, 0, handle.stream));
}

// The body gets the element's offset in each operand.
template <class Body>
void forEachElement(const Handle& handle, std::initializer_list<Layout> operands, Body body) {
  const Walk walk = walkOver(operands);
  forEachIndex(handle, walk.count, [=] __device__(unsigned index) { body(walk.offsets(index).of); });
}

}  // namespace cocl::dnn
