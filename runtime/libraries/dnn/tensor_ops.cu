// Copies, fills and arithmetic, element by element.
#include "runtime/libraries/dnn/descriptors.h"
#include "runtime/libraries/dnn/kernels.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"

using namespace cocl::dnn;

void cocl::dnn::transform(const Handle& handle, const Tensor& from, const Tensor& to, Blend blend) {
  requireBroadcast(from, to);
  inPrecisionOf(to, [&]<class Real>() {
    const Elements<Real> source(from);
    const Result<Real> result(to, blend);
    // Programs scale by 0 to clear memory that may hold NaNs.
    const bool reads = blend.alpha != 0;
    forEachElement(handle, {to, from}, [=] __device__(const int* at) { result.put(at[0], reads ? source[at[1]] : 0); });
  });
}

cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t aDesc, const void* a,
                             const void* beta, cudnnTensorDescriptor_t cDesc, void* c) {
  return guarded([&] {
    const Tensor sum = tensorOf(cDesc, c);
    transform(at(handle), tensorOf(aDesc, a), sum, blendFor(sum, alpha, beta));
  });
}

cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                   const void* x, const void* beta, cudnnTensorDescriptor_t yDesc, void* y) {
  if (xDesc == nullptr || yDesc == nullptr || !haveSameShape(*xDesc, *yDesc)) return CUDNN_STATUS_BAD_PARAM;
  return cudnnAddTensor(handle, alpha, xDesc, x, beta, yDesc, y);
}

cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t yDesc, void* y, const void* alpha) {
  return guarded([&] {
    const Tensor scaled = tensorOf(yDesc, y);
    transform(at(handle), scaled, scaled, {scalarFor(scaled, alpha), 0});
  });
}

// The value is a float for half and bfloat16 too, like a scaling factor.
cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t yDesc, void* y, const void* value) {
  return guarded([&] {
    const Tensor out = tensorOf(yDesc, y);
    inPrecisionOf(out, [&]<class Real>() {
      const Elements<Real> ys(out);
      const Real filling = scalarFor(out, value);
      forEachElement(at(handle), {out}, [=] __device__(const int* at) { ys.store(at[0], filling); });
    });
  });
}

namespace {

template <class Real>
__device__ Real apply(cudnnOpTensorOp_t op, Real a, Real b, bool propagatesNans) {
  switch (op) {
    case CUDNN_OP_TENSOR_ADD: return a + b;
    case CUDNN_OP_TENSOR_MUL: return a * b;
    case CUDNN_OP_TENSOR_MIN: return smaller(a, b, propagatesNans);
    case CUDNN_OP_TENSOR_MAX: return larger(a, b, propagatesNans);
    case CUDNN_OP_TENSOR_SQRT: return sqrt(a);
    default: return 1 - a;
  }
}

}  // namespace

cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t desc, const void* alpha1,
                            cudnnTensorDescriptor_t aDesc, const void* a, const void* alpha2,
                            cudnnTensorDescriptor_t bDesc, const void* b, const void* beta,
                            cudnnTensorDescriptor_t cDesc, void* c) {
  return guarded([&] {
    const cudnnOpTensorOp_t op = at(desc).op;
    const bool isUnary = op >= CUDNN_OP_TENSOR_SQRT, propagatesNans = desc->nans == CUDNN_PROPAGATE_NAN;
    const Tensor first = tensorOf(aDesc, a), second = isUnary ? first : tensorOf(bDesc, b), out = tensorOf(cDesc, c);
    requireBroadcast(first, out);
    requireBroadcast(second, out);
    requireComputeType(desc->computeType, out);
    inPrecisionOf(out, [&]<class Real>() {
      const Real leftScale = scalarFor(out, alpha1), rightScale = isUnary ? 0 : scalarFor(out, alpha2);
      const Elements<Real> left(first), right(second);
      const Result<Real> result(out, {1, scalarFor(out, beta)});
      forEachElement(at(handle), {out, first, second}, [=] __device__(const int* at) {
        result.put(at[0], apply(op, leftScale * left[at[1]], rightScale * right[at[2]], propagatesNans));
      });
    });
  });
}
