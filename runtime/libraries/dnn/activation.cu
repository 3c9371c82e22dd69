#include "runtime/libraries/dnn/activation.cuh"

using namespace cocl::dnn;

cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t desc, const void* alpha,
                                     cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                     cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    requireAlike(in, {out});
    inPrecisionOf(in, [&]<class Real>() {
      const Activation<Real> activation(at(desc));
      const Elements<Real> xs(in);
      const Result<Real> ys(out, blendFor(out, alpha, beta));
      forEachElement(at(handle), {out, in}, [=] __device__(const int* at) { ys.put(at[0], activation(xs[at[1]])); });
    });
  });
}

cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t desc, const void* alpha,
                                      cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc,
                                      const void* dy, cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                      cudnnTensorDescriptor_t dxDesc, void* dx) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    const Tensor dIn = tensorOf(dxDesc, dx), dOut = tensorOf(dyDesc, dy);
    requireAlike(in, {out, dIn, dOut});
    inPrecisionOf(in, [&]<class Real>() {
      const Activation<Real> activation(at(desc));
      const Elements<Real> xs(in), ys(out), dys(dOut);
      const Result<Real> dxs(dIn, blendFor(dIn, alpha, beta));
      forEachElement(at(handle), {dIn, in, out, dOut}, [=] __device__(const int* at) {
        dxs.put(at[0], activation.gradient(xs[at[1]], ys[at[2]], dys[at[3]]));
      });
    });
  });
}
