// Tensor and filter descriptors, and a tensor as an operand.
#pragma once

#include <initializer_list>

#include "runtime/libraries/dnn/status.h"

// Dimensions past the rank have size 1, so shapes of different ranks compare and broadcast.
struct cudnnTensorStruct {
  cudnnDataType_t type = CUDNN_DATA_FLOAT;
  int rank = 0;
  int size[CUDNN_DIM_MAX] = {1, 1, 1, 1, 1, 1, 1, 1};
  int stride[CUDNN_DIM_MAX] = {};

  int count() const;
  // From the first element to past the last.
  size_t bytes() const;
  // Whether its offsets are other than 0 to count() - 1, each once.
  bool hasGaps() const;
  bool isChannelsLast() const { return size[1] > 1 && stride[1] == 1; }
};

struct cudnnFilterStruct : cudnnTensorStruct {
  cudnnTensorFormat_t format = CUDNN_TENSOR_NCHW;
};

namespace cocl::dnn {

// No layout has 2^31 elements, so an int holds any offset.
using Layout = cudnnTensorStruct;

struct Tensor : Layout {
  void* address = nullptr;

  template <class T>
  T* as() const {
    return static_cast<T*>(address);
  }
};

size_t bytesOf(cudnnDataType_t type);
// The type of the arithmetic on a type, and of its scaling factors.
inline cudnnDataType_t precisionOf(cudnnDataType_t type) { return type == CUDNN_DATA_DOUBLE ? type : CUDNN_DATA_FLOAT; }

inline cudaDataType blasTypeOf(cudnnDataType_t type) {
  if (type == CUDNN_DATA_HALF || type == CUDNN_DATA_BFLOAT16) return type == CUDNN_DATA_HALF ? CUDA_R_16F : CUDA_R_16BF;
  return type == CUDNN_DATA_DOUBLE ? CUDA_R_64F : CUDA_R_32F;
}

// A descriptor that has been set.
const Layout& layoutOf(const Layout* desc);
// One whose type the library can compute with.
const Layout& realLayoutOf(const Layout* desc);
Tensor tensorOf(const Layout* desc, const void* address);
Layout packed(Layout layout, cudnnTensorFormat_t format = CUDNN_TENSOR_NCHW);

bool haveSameShape(const Layout& a, const Layout& b);
// They must have the same shape and type.
void requireAlike(const Layout& first, std::initializer_list<Layout> others);
// Each size of `part` must be that of `whole`, or 1. Both must be computed in the same precision.
void requireBroadcast(const Layout& part, const Layout& whole);
// The arithmetic that a descriptor asks for must be no wider than what the layout gets.
void requireComputeType(cudnnDataType_t computeType, const Layout& layout);

// Calls body<float>() or body<double>().
template <class Body>
void inPrecisionOf(const Layout& layout, Body body) {
  layout.type == CUDNN_DATA_DOUBLE ? body.template operator()<double>() : body.template operator()<float>();
}

// result = alpha * value + beta * result. Floats pass through double unchanged.
struct Blend {
  double alpha = 1;
  double beta = 0;
};

double scalarFor(const Layout& layout, const void* scalar);

inline Blend blendFor(const Layout& layout, const void* alpha, const void* beta) {
  return {scalarFor(layout, alpha), scalarFor(layout, beta)};
}

}  // namespace cocl::dnn
