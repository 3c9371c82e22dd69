// Local response normalisation across channels.
#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"
#include "runtime/libraries/dnn/windows.h"

using namespace cocl::dnn;

namespace {

template <class Real>
struct ResponseNorm {
  ResponseNorm(const cudnnLRNStruct& desc, cudnnLRNMode_t mode, const Tensor& x)
      : images(x),
        xs(x),
        behind((desc.n - 1) / 2),
        ahead(desc.n / 2),
        weight(desc.alpha / desc.n),
        exponent(desc.beta),
        k(desc.k) {
    require(mode == CUDNN_LRN_CROSS_CHANNEL_DIM1);
  }

  template <class Term>
  __device__ Real sumOverChannels(Place at, int before, int after, Term term) const {
    Real sum = 0;
    const int last = min(at.c + after, images.channels - 1);
    for (at.c = max(at.c - before, 0); at.c <= last; ++at.c) sum += term(at);
    return sum;
  }

  __device__ Real x(Place at) const { return xs[images.offset(at)]; }

  __device__ Real energy(Place at) const {
    return k + weight * sumOverChannels(at, behind, ahead, [&](Place other) { return x(other) * x(other); });
  }

  __device__ Real gain(Place at) const { return pow(energy(at), -exponent); }

  Images images;
  Elements<Real> xs;
  int behind, ahead;
  Real weight, exponent, k;
};

// Threads read their neighbours' inputs, so a call in place goes through a temporary tensor.
template <class Write>
void writeSafely(const Handle& handle, const Tensor& result, Blend blend, bool isInPlace, Write write) {
  inPrecisionOf(result, [&]<class Real>() {
    if (!isInPlace) return write.template operator()<Real>(result, blend);
    const Temporaries aside(handle, result);
    write.template operator()<Real>(aside[0], {});
    transform(handle, aside[0], result, blend);
  });
}

}  // namespace

cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc, cudnnLRNMode_t mode,
                                          const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                          const void* beta, cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    requireAlike(in, {out});
    const auto write = [&]<class Real>(const Tensor& to, Blend blend) {
      const Images outputs(to);
      const ResponseNorm<Real> norm(at(desc), mode, in);
      const Result<Real> ys(to, blend);
      forEachIndex(at(handle), out.count(), [=] __device__(unsigned index) {
        const Place place = outputs.place(index);
        ys.put(outputs.offset(place), norm.x(place) * norm.gain(place));
      });
    };
    writeSafely(at(handle), out, blendFor(out, alpha, beta), x == y, write);
  });
}

cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc, cudnnLRNMode_t mode,
                                           const void* alpha, cudnnTensorDescriptor_t yDesc, const void* y,
                                           cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                           cudnnTensorDescriptor_t dxDesc, void* dx) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    const Tensor dIn = tensorOf(dxDesc, dx), dOut = tensorOf(dyDesc, dy);
    requireAlike(in, {out, dIn, dOut});
    const auto write = [&]<class Real>(const Tensor& to, Blend blend) {
      const Images outputs(out), dOutputs(dOut), dInputs(to);
      const ResponseNorm<Real> norm(at(desc), mode, in);
      const Elements<Real> ys(out), dys(dOut);
      const Result<Real> dxs(to, blend);
      forEachIndex(at(handle), dIn.count(), [=] __device__(unsigned index) {
        const Place place = dInputs.place(index);
        // The channels whose windows hold this one lie the other way round.
        const Real damping = norm.sumOverChannels(place, norm.ahead, norm.behind, [&](Place other) {
          return dys[dOutputs.offset(other)] * ys[outputs.offset(other)] / norm.energy(other);
        });
        dxs.put(dInputs.offset(place), dys[dOutputs.offset(place)] * norm.gain(place) -
                                           2 * norm.weight * norm.exponent * norm.x(place) * damping);
      });
    };
    writeSafely(at(handle), dIn, blendFor(dIn, alpha, beta), dx == dy || dx == x || dx == y, write);
  });
}
