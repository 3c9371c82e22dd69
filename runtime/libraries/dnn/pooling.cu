// Maximum and average pooling.
#include <cfloat>

#include "runtime/libraries/dnn/kernels.cuh"
#include "runtime/libraries/dnn/windows.h"

using namespace cocl::dnn;

namespace {

bool takesMaximum(const cudnnPoolingStruct& desc) {
  return desc.mode == CUDNN_POOLING_MAX || desc.mode == CUDNN_POOLING_MAX_DETERMINISTIC;
}

template <class Real>
struct Pooling {
  // The output may be smaller or larger than advised; some frameworks round its size up.
  Pooling(const cudnnPoolingStruct& desc, const Tensor& x, const Layout& y)
      : windows(windowsOf(x, y, desc.sliding, desc.window)),
        images(x),
        xs(x),
        isMaximum(takesMaximum(desc)),
        countsPadding(desc.mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING),
        propagatesNans(desc.nans == CUDNN_PROPAGATE_NAN) {
    require(x.type == y.type && x.size[0] == y.size[0] && x.size[1] == y.size[1]);
  }

  __device__ Real pooled(Place output) const {
    constexpr Real kLowest = sizeof(Real) == sizeof(float) ? -FLT_MAX : -DBL_MAX;
    Real result = isMaximum ? kLowest : 0;
    windows.forEachTap(output.point, [&](int, Point input, bool isInside) {
      if (!isInside) return;
      const Real value = xs[images.offset({output.n, output.c, input})];
      result = isMaximum ? larger(result, value, propagatesNans) : result + value;
    });
    return isMaximum ? result : result / divisor(output.point);
  }

  // What a window overhangs beyond the padding never counts.
  __device__ int divisor(Point output) const {
    const auto counted = [&](const Axis& axis, int at) {
      const int margin = countsPadding ? axis.padding : 0;
      return max(min(axis.input(at, axis.taps), axis.inputs + margin) - max(axis.input(at, 0), -margin), 0);
    };
    return counted(windows.d, output.d) * counted(windows.h, output.h) * counted(windows.w, output.w);
  }

  // The first input that equals the maximum gets the whole gradient.
  __device__ bool isChosen(Place input, int inputTap, Point output, Real maximum) const {
    const auto holdsMaximum = [&](Point at) {
      const Real value = xs[images.offset({input.n, input.c, at})];
      return value == maximum || (isnan(value) && isnan(maximum));
    };
    if (!holdsMaximum(input.point)) return false;
    bool isFirst = true;
    windows.forEachTap(output, [&](int tap, Point rival, bool isInside) {
      if (isFirst && isInside && tap < inputTap) isFirst = !holdsMaximum(rival);
    });
    return isFirst;
  }

  Windows windows;
  Images images;
  Elements<Real> xs;
  bool isMaximum;
  bool countsPadding;
  bool propagatesNans;
};

}  // namespace

cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t desc, cudnnTensorDescriptor_t xDesc, int rank,
                                                int sizes[]) {
  return guarded([&] {
    const Layout& x = layoutOf(xDesc);
    require(rank == x.rank && desc != nullptr);
    tellSome(&at(sizes), rank, slidOver(x, desc->sliding, desc->window).size, rank);
  });
}

cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t desc, cudnnTensorDescriptor_t xDesc, int* n,
                                                int* c, int* h, int* w) {
  int sizes[4];
  const cudnnStatus_t status = cudnnGetPoolingNdForwardOutputDim(desc, xDesc, 4, sizes);
  if (status == CUDNN_STATUS_SUCCESS) tellEach({n, c, h, w}, sizes, 4);
  return status;
}

cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t desc, const void* alpha,
                                  cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                  cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor out = tensorOf(yDesc, y);
    const Images outputs(out);
    inPrecisionOf(out, [&]<class Real>() {
      const Pooling<Real> pooling(at(desc), tensorOf(xDesc, x), out);
      const Result<Real> ys(out, blendFor(out, alpha, beta));
      forEachIndex(at(handle), out.count(), [=] __device__(unsigned index) {
        const Place output = outputs.place(index);
        ys.put(outputs.offset(output), pooling.pooled(output));
      });
    });
  });
}

// An average has no use for x and y, which may then be null.
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t desc, const void* alpha,
                                   cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc,
                                   const void* dy, cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                   cudnnTensorDescriptor_t dxDesc, void* dx) {
  return guarded([&] {
    const Tensor dOut = tensorOf(dyDesc, dy), dIn = tensorOf(dxDesc, dx);
    const Tensor in = takesMaximum(at(desc)) ? tensorOf(xDesc, x) : dIn;
    const Tensor out = takesMaximum(*desc) ? tensorOf(yDesc, y) : dOut;
    requireAlike(in, {dIn});
    requireAlike(out, {dOut});
    const Images inputs(dIn), outputs(dOut), maxima(out);
    inPrecisionOf(dIn, [&]<class Real>() {
      const Pooling<Real> pooling(*desc, in, dOut);
      const Elements<Real> ys(out), dys(dOut);
      const Result<Real> dxs(dIn, blendFor(dIn, alpha, beta));
      forEachIndex(at(handle), dIn.count(), [=] __device__(unsigned index) {
        const Place input = inputs.place(index);
        Real sum = 0;
        pooling.windows.forEachWindowOver(input.point, [&](int tap, Point output) {
          const Place window{input.n, input.c, output};
          if (pooling.isMaximum && !pooling.isChosen(input, tap, output, ys[maxima.offset(window)])) return;
          const Real gradient = dys[outputs.offset(window)];
          sum += pooling.isMaximum ? gradient : gradient / pooling.divisor(output);
        });
        dxs.put(inputs.offset(input), sum);
      });
    });
  });
}
