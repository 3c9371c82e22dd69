#include "runtime/libraries/dnn/descriptors.h"

#include <algorithm>

#include "runtime/libraries/dnn/status.h"

using namespace cocl::dnn;

namespace {

constexpr int kNoDilation[Sliding::kMaxRank] = {1, 1, 1, 1, 1, 1};

void copyAtLeast(int least, const int* values, int rank, int* copies) {
  require(values != nullptr && std::all_of(values, values + rank, [&](int value) { return value >= least; }));
  std::copy_n(values, rank, copies);
}

Sliding slidingOf(int rank, const int* pads, const int* strides, const int* dilations) {
  require(rank > 0);
  if (rank > Sliding::kMaxRank) unsupported("a window of more than 6 dimensions");
  Sliding sliding{rank};
  copyAtLeast(0, pads, rank, sliding.padding);
  copyAtLeast(1, strides, rank, sliding.stride);
  copyAtLeast(1, dilations, rank, sliding.dilation);
  return sliding;
}

void tellSliding(const Sliding& sliding, int room, int* rank, int* pads, int* strides, int* dilations) {
  tell(rank, sliding.rank);
  tellSome(pads, room, sliding.padding, sliding.rank);
  tellSome(strides, room, sliding.stride, sliding.rank);
  tellSome(dilations, room, sliding.dilation, sliding.rank);
}

cudnnNanPropagation_t valid(cudnnNanPropagation_t nans) { return upTo(nans, CUDNN_PROPAGATE_NAN); }
cudnnDataType_t valid(cudnnDataType_t type) { return upTo(type, CUDNN_DATA_FAST_FLOAT_FOR_FP8); }

}  // namespace

cudnnStatus_t cudnnCreateConvolutionDescriptor(cudnnConvolutionDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyConvolutionDescriptor(cudnnConvolutionDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t desc, int rank, const int pads[],
                                              const int strides[], const int dilations[], cudnnConvolutionMode_t mode,
                                              cudnnDataType_t computeType) {
  return guarded([&] {
    at(desc) = {slidingOf(rank, pads, strides, dilations),
                upTo(mode, CUDNN_CROSS_CORRELATION),
                valid(computeType),
                at(desc).mathType,
                desc->groups,
                desc->reorderType};
  });
}

cudnnStatus_t cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t desc, int padH, int padW, int strideH,
                                              int strideW, int dilationH, int dilationW, cudnnConvolutionMode_t mode,
                                              cudnnDataType_t computeType) {
  const int pads[] = {padH, padW}, strides[] = {strideH, strideW}, dilations[] = {dilationH, dilationW};
  return cudnnSetConvolutionNdDescriptor(desc, 2, pads, strides, dilations, mode, computeType);
}

cudnnStatus_t cudnnGetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t desc, int room, int* rank, int pads[],
                                              int strides[], int dilations[], cudnnConvolutionMode_t* mode,
                                              cudnnDataType_t* computeType) {
  return guarded([&] {
    tellSliding(at(desc).sliding, room, rank, pads, strides, dilations);
    tell(mode, desc->mode);
    tell(computeType, desc->computeType);
  });
}

cudnnStatus_t cudnnGetConvolution2dDescriptor(cudnnConvolutionDescriptor_t desc, int* padH, int* padW, int* strideH,
                                              int* strideW, int* dilationH, int* dilationW,
                                              cudnnConvolutionMode_t* mode, cudnnDataType_t* computeType) {
  return guarded([&] {
    const Sliding& sliding = at(desc).sliding;
    tellEach({padH, padW}, sliding.padding, sliding.rank);
    tellEach({strideH, strideW}, sliding.stride, sliding.rank);
    tellEach({dilationH, dilationW}, sliding.dilation, sliding.rank);
    tell(mode, desc->mode);
    tell(computeType, desc->computeType);
  });
}

cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t desc, cudnnMathType_t mathType) {
  return guarded([&] { at(desc).mathType = upTo(mathType, CUDNN_FMA_MATH); });
}

cudnnStatus_t cudnnGetConvolutionMathType(cudnnConvolutionDescriptor_t desc, cudnnMathType_t* mathType) {
  return guarded([&] { at(mathType) = at(desc).mathType; });
}

cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t desc, int groups) {
  return guarded([&] {
    require(groups > 0);
    at(desc).groups = groups;
  });
}

cudnnStatus_t cudnnGetConvolutionGroupCount(cudnnConvolutionDescriptor_t desc, int* groups) {
  return guarded([&] { at(groups) = at(desc).groups; });
}

cudnnStatus_t cudnnSetConvolutionReorderType(cudnnConvolutionDescriptor_t desc, cudnnReorderType_t type) {
  return guarded([&] { at(desc).reorderType = upTo(type, CUDNN_NO_REORDER); });
}

cudnnStatus_t cudnnGetConvolutionReorderType(cudnnConvolutionDescriptor_t desc, cudnnReorderType_t* type) {
  return guarded([&] { at(type) = at(desc).reorderType; });
}

cudnnStatus_t cudnnCreatePoolingDescriptor(cudnnPoolingDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyPoolingDescriptor(cudnnPoolingDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t desc, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int windows[], const int pads[],
                                          const int strides[]) {
  return guarded([&] {
    cudnnPoolingStruct pooling{
        slidingOf(rank, pads, strides, kNoDilation), {}, upTo(mode, CUDNN_POOLING_MAX_DETERMINISTIC), valid(nans)};
    copyAtLeast(1, windows, rank, pooling.window);
    at(desc) = pooling;
  });
}

cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t desc, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int windowH, int windowW, int padH, int padW,
                                          int strideH, int strideW) {
  const int windows[] = {windowH, windowW}, pads[] = {padH, padW}, strides[] = {strideH, strideW};
  return cudnnSetPoolingNdDescriptor(desc, mode, nans, 2, windows, pads, strides);
}

cudnnStatus_t cudnnGetPoolingNdDescriptor(cudnnPoolingDescriptor_t desc, int room, cudnnPoolingMode_t* mode,
                                          cudnnNanPropagation_t* nans, int* rank, int windows[], int pads[],
                                          int strides[]) {
  return guarded([&] {
    tellSliding(at(desc).sliding, room, rank, pads, strides, nullptr);
    tellSome(windows, room, desc->window, desc->sliding.rank);
    tell(mode, desc->mode);
    tell(nans, desc->nans);
  });
}

cudnnStatus_t cudnnGetPooling2dDescriptor(cudnnPoolingDescriptor_t desc, cudnnPoolingMode_t* mode,
                                          cudnnNanPropagation_t* nans, int* windowH, int* windowW, int* padH, int* padW,
                                          int* strideH, int* strideW) {
  return guarded([&] {
    const Sliding& sliding = at(desc).sliding;
    tellEach({windowH, windowW}, desc->window, sliding.rank);
    tellEach({padH, padW}, sliding.padding, sliding.rank);
    tellEach({strideH, strideW}, sliding.stride, sliding.rank);
    tell(mode, desc->mode);
    tell(nans, desc->nans);
  });
}

cudnnStatus_t cudnnCreateActivationDescriptor(cudnnActivationDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyActivationDescriptor(cudnnActivationDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t desc, cudnnActivationMode_t mode,
                                           cudnnNanPropagation_t nans, double coefficient) {
  return guarded(
      [&] { at(desc) = {upTo(mode, CUDNN_ACTIVATION_SWISH), valid(nans), coefficient, at(desc).swishBeta}; });
}

cudnnStatus_t cudnnGetActivationDescriptor(cudnnActivationDescriptor_t desc, cudnnActivationMode_t* mode,
                                           cudnnNanPropagation_t* nans, double* coefficient) {
  return guarded([&] {
    tell(mode, at(desc).mode);
    tell(nans, desc->nans);
    tell(coefficient, desc->coefficient);
  });
}

cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t desc, double swishBeta) {
  return guarded([&] { at(desc).swishBeta = swishBeta; });
}

cudnnStatus_t cudnnGetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t desc, double* swishBeta) {
  return guarded([&] { at(swishBeta) = at(desc).swishBeta; });
}

cudnnStatus_t cudnnCreateLRNDescriptor(cudnnLRNDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyLRNDescriptor(cudnnLRNDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t desc, unsigned n, double alpha, double beta, double k) {
  return guarded([&] {
    require(n >= CUDNN_LRN_MIN_N && n <= CUDNN_LRN_MAX_N && beta >= CUDNN_LRN_MIN_BETA && k >= CUDNN_LRN_MIN_K);
    at(desc) = {n, alpha, beta, k};
  });
}

cudnnStatus_t cudnnGetLRNDescriptor(cudnnLRNDescriptor_t desc, unsigned* n, double* alpha, double* beta, double* k) {
  return guarded([&] {
    tell(n, at(desc).n);
    tell(alpha, desc->alpha);
    tell(beta, desc->beta);
    tell(k, desc->k);
  });
}

cudnnStatus_t cudnnCreateOpTensorDescriptor(cudnnOpTensorDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyOpTensorDescriptor(cudnnOpTensorDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t desc, cudnnOpTensorOp_t op,
                                         cudnnDataType_t computeType, cudnnNanPropagation_t nans) {
  return guarded([&] { at(desc) = {upTo(op, CUDNN_OP_TENSOR_NOT), valid(computeType), valid(nans)}; });
}

cudnnStatus_t cudnnGetOpTensorDescriptor(cudnnOpTensorDescriptor_t desc, cudnnOpTensorOp_t* op,
                                         cudnnDataType_t* computeType, cudnnNanPropagation_t* nans) {
  return guarded([&] {
    tell(op, at(desc).op);
    tell(computeType, desc->computeType);
    tell(nans, desc->nans);
  });
}

cudnnStatus_t cudnnCreateReduceTensorDescriptor(cudnnReduceTensorDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyReduceTensorDescriptor(cudnnReduceTensorDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t desc, cudnnReduceTensorOp_t op,
                                             cudnnDataType_t computeType, cudnnNanPropagation_t nans,
                                             cudnnReduceTensorIndices_t indices, cudnnIndicesType_t indexType) {
  return guarded([&] {
    at(desc) = {upTo(op, CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS), valid(computeType), valid(nans),
                upTo(indices, CUDNN_REDUCE_TENSOR_FLATTENED_INDICES), upTo(indexType, CUDNN_8BIT_INDICES)};
  });
}

cudnnStatus_t cudnnGetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t desc, cudnnReduceTensorOp_t* op,
                                             cudnnDataType_t* computeType, cudnnNanPropagation_t* nans,
                                             cudnnReduceTensorIndices_t* indices, cudnnIndicesType_t* indexType) {
  return guarded([&] {
    tell(op, at(desc).op);
    tell(computeType, desc->computeType);
    tell(nans, desc->nans);
    tell(indices, desc->indices);
    tell(indexType, desc->indexType);
  });
}
