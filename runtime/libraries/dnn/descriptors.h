// The descriptors of operations.
#pragma once

#include <cudnn.h>

namespace cocl::dnn {

// How a window moves along each spatial dimension.
struct Sliding {
  static constexpr int kMaxRank = CUDNN_DIM_MAX - 2;
  int rank = 0;
  int padding[kMaxRank] = {};
  int stride[kMaxRank] = {};
  int dilation[kMaxRank] = {};
};

}  // namespace cocl::dnn

struct cudnnConvolutionStruct {
  cocl::dnn::Sliding sliding;
  cudnnConvolutionMode_t mode = CUDNN_CONVOLUTION;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnMathType_t mathType = CUDNN_DEFAULT_MATH;
  int groups = 1;
  cudnnReorderType_t reorderType = CUDNN_DEFAULT_REORDER;  // It matters only to vectorised integers.
};

struct cudnnPoolingStruct {
  cocl::dnn::Sliding sliding;
  int window[cocl::dnn::Sliding::kMaxRank] = {};
  cudnnPoolingMode_t mode = CUDNN_POOLING_MAX;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
};

struct cudnnActivationStruct {
  cudnnActivationMode_t mode = CUDNN_ACTIVATION_SIGMOID;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
  double coefficient = 0;
  double swishBeta = 1;
};

struct cudnnLRNStruct {
  unsigned n = 5;
  double alpha = 1e-4;
  double beta = 0.75;
  double k = 2;
};

struct cudnnOpTensorStruct {
  cudnnOpTensorOp_t op = CUDNN_OP_TENSOR_ADD;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
};

struct cudnnReduceTensorStruct {
  cudnnReduceTensorOp_t op = CUDNN_REDUCE_TENSOR_ADD;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
  cudnnReduceTensorIndices_t indices = CUDNN_REDUCE_TENSOR_NO_INDICES;
  cudnnIndicesType_t indexType = CUDNN_32BIT_INDICES;
};
