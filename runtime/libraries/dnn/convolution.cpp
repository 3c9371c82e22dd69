// The entry points of convolution, and the choice between direct sums and matrix products.
#include "runtime/libraries/dnn/convolution.h"

#include <algorithm>
#include "runtime/libraries/dnn/direct_convolution.h"
#include "runtime/libraries/dnn/implicit/passes.h"

namespace cocl::dnn {
namespace {

Layout outputOf(const cudnnConvolutionStruct& desc, const Layout& x, const Layout& w) {
  require(x.rank == w.rank && x.size[1] == int64_t{w.size[1]} * desc.groups && w.size[0] % desc.groups == 0);
  Layout y = slidOver(x, desc.sliding, w.size + 2);
  y.size[1] = w.size[0];
  return y;
}

// A product pays only if many outputs share each patch, and there is enough work to cover more launches.
bool isDirect(const Convolution& convolution) {
  constexpr int64_t kFewOutputs = 4, kFewProducts = 1 << 20;
  // The products' indices have less room.
  constexpr int kLargestIndex = 1 << 29;
  const auto isHuge = [](const Axis& axis) {
    return std::max({axis.inputs, axis.outputs, axis.padding}) > kLargestIndex / 4;
  };
  const Windows& windows = convolution.windows;
  return convolution.outputsPerGroup() <= kFewOutputs ||
         int64_t{convolution.w.count()} * convolution.points() <= kFewProducts || isHuge(windows.d) ||
         isHuge(windows.h) || isHuge(windows.w) || convolution.weightsPerOutput() > kLargestIndex / 8 ||
         int64_t{windows.taps()} * convolution.w.size[0] > kLargestIndex / 8;
}

void forward(const Handle& handle, const Convolution& convolution, const Epilogue& epilogue) {
  (isDirect(convolution) ? direct::forward : implicit::forward)(handle, convolution, epilogue);
}

void place(Convolution& convolution, const void* x, const void* w, const void* y) {
  convolution.x = tensorOf(&convolution.x, x);
  convolution.w = tensorOf(&convolution.w, w);
  convolution.y = tensorOf(&convolution.y, y);
}

}  // namespace

Convolution::Convolution(const cudnnConvolutionStruct* desc, const Layout* xDesc, const cudnnFilterStruct* wDesc,
                         const Layout* yDesc)
    : x{realLayoutOf(xDesc)},
      w{realLayoutOf(wDesc)},
      y{realLayoutOf(yDesc)},
      windows(windowsOf(x, y, at(desc).sliding, w.size + 2)),
      groups(desc->groups),
      flipsFilter(desc->mode == CUDNN_CONVOLUTION),
      isFilterChannelsLast(wDesc->format == CUDNN_TENSOR_NHWC),
      allowsTf32(desc->mathType == CUDNN_TENSOR_OP_MATH || desc->mathType == CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION) {
  requireAlike(outputOf(*desc, x, w), {y});
  require(x.type == w.type);
  requireComputeType(desc->computeType, x);
}

void run(const Handle& handle, Convolution convolution, Pass pass, const void* x, const void* w, const void* y,
         Blend blend) {
  place(convolution, x, w, y);
  const bool sums = isDirect(convolution);
  switch (pass) {
    case Pass::Forward: return forward(handle, convolution, {blend, convolution.y, {}});
    case Pass::BackwardData: return (sums ? direct::backwardData : implicit::backwardData)(handle, convolution, blend);
    case Pass::BackwardFilter:
      return (sums ? direct::backwardFilter : implicit::backwardFilter)(handle, convolution, blend);
  }
}

}  // namespace cocl::dnn

using namespace cocl::dnn;

cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                                    cudnnFilterDescriptor_t wDesc, int rank, int sizes[]) {
  return guarded([&] {
    const Layout y = outputOf(at(desc), layoutOf(xDesc), layoutOf(wDesc));
    require(rank == y.rank);
    tellSome(&at(sizes), rank, y.size, rank);
  });
}

cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                                    cudnnFilterDescriptor_t wDesc, int* n, int* c, int* h, int* w) {
  int sizes[4];
  const cudnnStatus_t status = cudnnGetConvolutionNdForwardOutputDim(desc, xDesc, wDesc, 4, sizes);
  if (status == CUDNN_STATUS_SUCCESS) tellEach({n, c, h, w}, sizes, 4);
  return status;
}

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                      const void* x, cudnnFilterDescriptor_t wDesc, const void* w,
                                      cudnnConvolutionDescriptor_t desc, cudnnConvolutionFwdAlgo_t algo,
                                      void* /*workspace*/, size_t /*workspaceBytes*/, const void* beta,
                                      cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED);
    run(at(handle), {desc, xDesc, wDesc, yDesc}, Pass::Forward, x, w, y, blendFor(at(yDesc), alpha, beta));
  });
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void* alpha, cudnnFilterDescriptor_t wDesc,
                                           const void* w, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           cudnnConvolutionDescriptor_t desc, cudnnConvolutionBwdDataAlgo_t algo,
                                           void* /*workspace*/, size_t /*workspaceBytes*/, const void* beta,
                                           cudnnTensorDescriptor_t dxDesc, void* dx) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED);
    run(at(handle), {desc, dxDesc, wDesc, dyDesc}, Pass::BackwardData, dx, w, dy, blendFor(at(dxDesc), alpha, beta));
  });
}

cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                             const void* x, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                             cudnnConvolutionDescriptor_t desc, cudnnConvolutionBwdFilterAlgo_t algo,
                                             void* /*workspace*/, size_t /*workspaceBytes*/, const void* beta,
                                             cudnnFilterDescriptor_t dwDesc, void* dw) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING);
    run(at(handle), {desc, xDesc, dwDesc, dyDesc}, Pass::BackwardFilter, x, dw, dy, blendFor(at(dwDesc), alpha, beta));
  });
}

cudnnStatus_t cudnnConvolutionBiasActivationForward(
    cudnnHandle_t handle, const void* alpha1, cudnnTensorDescriptor_t xDesc, const void* x,
    cudnnFilterDescriptor_t wDesc, const void* w, cudnnConvolutionDescriptor_t desc, cudnnConvolutionFwdAlgo_t algo,
    void* /*workspace*/, size_t /*workspaceBytes*/, const void* alpha2, cudnnTensorDescriptor_t zDesc, const void* z,
    cudnnTensorDescriptor_t biasDesc, const void* bias, cudnnActivationDescriptor_t activation,
    cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED);
    Convolution convolution(desc, xDesc, wDesc, yDesc);
    place(convolution, x, w, y);
    const Blend blend = blendFor(convolution.y, alpha1, alpha2);
    const Epilogue epilogue{blend, blend.beta == 0 ? convolution.y : tensorOf(zDesc, z), tensorOf(biasDesc, bias),
                            at(activation)};
    requireAlike(convolution.y, {epilogue.z});
    requireBroadcast(epilogue.bias, convolution.y);
    require(epilogue.bias.size[1] == convolution.y.size[1] && epilogue.bias.count() == epilogue.bias.size[1]);
    forward(at(handle), convolution, epilogue);
  });
}
