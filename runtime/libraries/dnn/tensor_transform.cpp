// Transform descriptors, which pad a tensor while its layout changes.
#include <algorithm>
#include <climits>

#include "runtime/libraries/dnn/tensor_ops.h"

using namespace cocl::dnn;

struct cudnnTensorTransformStruct {
  int rank = 0;
  cudnnTensorFormat_t format = CUDNN_TENSOR_NCHW;
  int before[CUDNN_DIM_MAX] = {};
  int after[CUDNN_DIM_MAX] = {};
  cudnnFoldingDirection_t direction = CUDNN_TRANSFORM_FOLD;
};

namespace {

Layout paddedBy(const cudnnTensorTransformStruct& desc, const Layout& x) {
  require(desc.rank == x.rank);
  int sizes[CUDNN_DIM_MAX] = {};
  for (int d = 0; d < x.rank; ++d) {
    const int64_t size = int64_t{desc.before[d]} + x.size[d] + desc.after[d];
    require(size <= INT_MAX);
    sizes[d] = static_cast<int>(size);
  }
  Layout padded;
  const cudnnStatus_t status = cudnnSetTensorNdDescriptorEx(&padded, desc.format, x.type, x.rank, sizes);
  require(status == CUDNN_STATUS_SUCCESS, status);
  return padded;
}

}  // namespace

cudnnStatus_t cudnnCreateTensorTransformDescriptor(cudnnTensorTransformDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyTensorTransformDescriptor(cudnnTensorTransformDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetTensorTransformDescriptor(cudnnTensorTransformDescriptor_t desc, uint32_t rank,
                                                cudnnTensorFormat_t format, const int32_t before[],
                                                const int32_t after[], const uint32_t folds[],
                                                cudnnFoldingDirection_t direction) {
  return guarded([&] {
    require(rank >= 2 && rank <= CUDNN_DIM_MAX);
    if (folds != nullptr && std::any_of(folds, folds + rank - 2, [](uint32_t fold) { return fold > 1; }))
      unsupported("folding a tensor");
    cudnnTensorTransformStruct made{.rank = static_cast<int>(rank),
                                    .format = upTo(format, CUDNN_TENSOR_NCHW_VECT_C),
                                    .direction = upTo(direction, CUDNN_TRANSFORM_UNFOLD)};
    if (before != nullptr) std::copy_n(before, rank, made.before);
    if (after != nullptr) std::copy_n(after, rank, made.after);
    if (std::ranges::min(made.before) < 0 || std::ranges::min(made.after) < 0) unsupported("negative padding");
    at(desc) = made;
  });
}

cudnnStatus_t cudnnGetTensorTransformDescriptor(cudnnTensorTransformDescriptor_t desc, uint32_t room,
                                                cudnnTensorFormat_t* format, int32_t before[], int32_t after[],
                                                uint32_t folds[], cudnnFoldingDirection_t* direction) {
  return guarded([&] {
    require(room <= CUDNN_DIM_MAX);
    const int told = std::min(static_cast<int>(room), at(desc).rank);
    tell(format, desc->format);
    tellSome(before, told, desc->before, told);
    tellSome(after, told, desc->after, told);
    if (folds != nullptr) std::fill_n(folds, std::max(told - 2, 0), 1);
    tell(direction, desc->direction);
  });
}

cudnnStatus_t cudnnInitTransformDest(cudnnTensorTransformDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                     cudnnTensorDescriptor_t yDesc, size_t* bytes) {
  return guarded([&] {
    at(yDesc) = paddedBy(at(desc), layoutOf(xDesc));
    tell(bytes, yDesc->bytes());
  });
}

cudnnStatus_t cudnnTransformTensorEx(cudnnHandle_t handle, cudnnTensorTransformDescriptor_t desc, const void* alpha,
                                     cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                     cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    require(haveSameShape(paddedBy(at(desc), in), out));
    const Blend blend = blendFor(out, alpha, beta);
    if (haveSameShape(in, out)) return transform(at(handle), in, out, blend);
    Tensor inside = out;
    for (int d = 0; d < in.rank; ++d) {
      inside.size[d] = in.size[d];
      inside.address = inside.as<char>() + bytesOf(out.type) * desc->before[d] * out.stride[d];
    }
    requireBroadcast(in, inside);
    transform(at(handle), out, out, {blend.beta, 0});
    transform(*handle, in, inside, {blend.alpha, 1});
  });
}

cudnnStatus_t cudnnTransformFilter(cudnnHandle_t handle, cudnnTensorTransformDescriptor_t desc, const void* alpha,
                                   cudnnFilterDescriptor_t xDesc, const void* x, const void* beta,
                                   cudnnFilterDescriptor_t yDesc, void* y) {
  return cudnnTransformTensorEx(handle, desc, alpha, xDesc, x, beta, yDesc, y);
}
