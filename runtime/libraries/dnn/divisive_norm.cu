// Divisive normalisation: y = x / energy^beta, where a pixel's energy is k plus alpha times the mean, over the window
// around it in its own channel, of the squared distance from that pixel's given mean.
#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"
#include "runtime/libraries/dnn/windows.h"

using namespace cocl::dnn;

namespace {

template <class Real>
struct DivisiveNorm {
  DivisiveNorm(const cudnnLRNStruct& desc, cudnnDivNormMode_t mode, const Tensor& x, const void* givenMeans)
      : images(x),
        xs(x),
        means({x, const_cast<void*>(givenMeans)}),
        hasMeans(givenMeans != nullptr),
        weight(desc.alpha / std::pow(desc.n, x.rank - 2)),
        exponent(desc.beta),
        k(desc.k) {
    require(mode == CUDNN_DIVNORM_PRECOMPUTED_MEANS && (x.rank == 4 || x.rank == 5));
    const int taps = static_cast<int>(desc.n);
    const auto axis = [&](int size) { return Axis{size, size, taps, (taps - 1) / 2}; };
    windows = {x.rank == 5 ? axis(images.size.d) : Axis{}, axis(images.size.h), axis(images.size.w)};
  }

  __device__ Real x(Place at) const { return xs[images.offset(at)]; }
  __device__ Real mean(Place at) const { return hasMeans ? means[images.offset(at)] : 0; }

  template <class Term>
  __device__ Real sumOverWindow(Place at, Term ofDistance) const {
    Real sum = 0;
    windows.forEachTap(at.point, [&](int, Point other, bool isInside) {
      if (isInside) sum += ofDistance(x({at.n, at.c, other}) - mean(at));
    });
    return sum;
  }

  __device__ Real energy(Place at) const {
    return k + weight * sumOverWindow(at, [](Real distance) { return distance * distance; });
  }

  Images images;
  Windows windows;
  Elements<Real> xs, means;
  bool hasMeans;
  Real weight, exponent, k;
};

}  // namespace

// Threads read their neighbours' inputs, and a call may be in place, so the results go through temporary tensors.
cudnnStatus_t cudnnDivisiveNormalizationForward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc,
                                                cudnnDivNormMode_t mode, const void* alpha,
                                                cudnnTensorDescriptor_t xDesc, const void* x, const void* means,
                                                void* /*temp*/, void* /*temp2*/, const void* beta,
                                                cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    requireAlike(in, {out});
    const Temporaries results(at(handle), in);
    inPrecisionOf(in, [&]<class Real>() {
      const DivisiveNorm<Real> norm(at(desc), mode, in, means);
      const Images aside(results[0]);
      Real* ys = results[0].as<Real>();
      forEachIndex(*handle, in.count(), [=] __device__(unsigned index) {
        const Place place = aside.place(index);
        ys[aside.offset(place)] = norm.x(place) * pow(norm.energy(place), -norm.exponent);
      });
    });
    transform(*handle, results[0], out, blendFor(out, alpha, beta));
  });
}

cudnnStatus_t cudnnDivisiveNormalizationBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc,
                                                 cudnnDivNormMode_t mode, const void* alpha,
                                                 cudnnTensorDescriptor_t xDesc, const void* x, const void* means,
                                                 const void* dy, void* /*temp*/, void* /*temp2*/, const void* beta,
                                                 cudnnTensorDescriptor_t dxDesc, void* dx, void* dMeans) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), dOut = tensorOf(xDesc, dy), dIn = tensorOf(dxDesc, dx);
    requireAlike(in, {dIn});
    const Temporaries own(at(handle), in, 3);
    inPrecisionOf(in, [&]<class Real>() {
      const DivisiveNorm<Real> norm(at(desc), mode, in, means);
      const Images aside(own[0]);
      const Elements<Real> dys(dOut);
      // A slope is the gradient for one squared distance in a pixel's window, doubled.
      Real *dxs = own[0].as<Real>(), *dMs = own[1].as<Real>(), *slopes = own[2].as<Real>();
      forEachIndex(*handle, in.count(), [=] __device__(unsigned index) {
        const Place place = aside.place(index);
        const int at = aside.offset(place);
        const Real energy = norm.energy(place);
        dxs[at] = dys[norm.images.offset(place)] * pow(energy, -norm.exponent);
        slopes[at] = -2 * norm.weight * norm.exponent * norm.x(place) * dxs[at] / energy;
        dMs[at] = -slopes[at] * norm.sumOverWindow(place, [](Real distance) { return distance; });
      });
      forEachIndex(*handle, in.count(), [=] __device__(unsigned index) {
        const Place place = aside.place(index);
        norm.windows.forEachWindowOver(place.point, [&](int, Point centre) {
          const Place other{place.n, place.c, centre};
          dxs[aside.offset(place)] += slopes[aside.offset(other)] * (norm.x(place) - norm.mean(other));
        });
      });
    });
    const Blend blend = blendFor(dIn, alpha, beta);
    transform(*handle, own[0], dIn, blend);
    if (dMeans != nullptr) transform(*handle, own[1], tensorOf(dxDesc, dMeans), blend);
  });
}
