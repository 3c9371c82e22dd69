// Softmax, and its logarithm. Every algorithm subtracts the maximum first.
#include "runtime/libraries/dnn/reduction.cuh"

using namespace cocl::dnn;

namespace {

// It has an element for each set of values that sum to 1.
Layout distributionsOf(Layout layout, cudnnSoftmaxMode_t mode) {
  const int last = upTo(mode, CUDNN_SOFTMAX_MODE_CHANNEL) == CUDNN_SOFTMAX_MODE_CHANNEL ? 1 : layout.rank - 1;
  for (int d = 1; d <= last; ++d) layout.size[d] = 1;
  return packed(layout);
}

bool isLogarithmic(cudnnSoftmaxAlgorithm_t algo) { return upTo(algo, CUDNN_SOFTMAX_LOG) == CUDNN_SOFTMAX_LOG; }

}  // namespace

cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode,
                                  const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                  cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    requireAlike(in, {out});
    const bool logarithmic = isLogarithmic(algo);
    const Blend blend = blendFor(out, alpha, beta);
    const Temporaries statistics(at(handle), distributionsOf(in, mode), 2);
    const Tensor maxima = statistics[0], totals = statistics[1];
    reduceElements(*handle, in, Measure::Value, {Fold::Maximum}, maxima);
    inPrecisionOf(in, [&]<class Real>() {
      const Elements<Real> xs(in);
      const Result<Real> ys(out, blend);
      Real *maximum = maxima.as<Real>(), *total = totals.as<Real>();
      reduce(*handle, {in, totals}, {}, total,
             [=] __device__(const int* at) { return exp(xs[at[0]] - maximum[at[1]]); });
      forEachElement(*handle, {in, totals, out}, [=] __device__(const int* at) {
        const Real shifted = xs[at[0]] - maximum[at[1]];
        ys.put(at[2], logarithmic ? shifted - log(total[at[1]]) : exp(shifted) / total[at[1]]);
      });
    });
  });
}

cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode,
                                   const void* alpha, cudnnTensorDescriptor_t yDesc, const void* y,
                                   cudnnTensorDescriptor_t dyDesc, const void* dy, const void* beta,
                                   cudnnTensorDescriptor_t dxDesc, void* dx) {
  return guarded([&] {
    const Tensor out = tensorOf(yDesc, y), dOut = tensorOf(dyDesc, dy), dIn = tensorOf(dxDesc, dx);
    requireAlike(out, {dOut, dIn});
    const bool logarithmic = isLogarithmic(algo);
    const Temporaries totals(at(handle), distributionsOf(out, mode));
    inPrecisionOf(out, [&]<class Real>() {
      const Elements<Real> ys(out), dys(dOut);
      const Result<Real> dxs(dIn, blendFor(dIn, alpha, beta));
      Real* total = totals[0].as<Real>();
      reduce(*handle, {dOut, totals[0], out}, {}, total,
             [=] __device__(const int* at) { return dys[at[0]] * (logarithmic ? 1 : ys[at[2]]); });
      forEachElement(*handle, {dOut, totals[0], out, dIn}, [=] __device__(const int* at) {
        const Real value = ys[at[2]], gradient = dys[at[0]];
        dxs.put(at[3], logarithmic ? gradient - exp(value) * total[at[1]] : value * (gradient - total[at[1]]));
      });
    });
  });
}
