#include "runtime/libraries/dnn/activation.cuh"
#include "runtime/libraries/dnn/direct_convolution.h"
#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"

namespace cocl::dnn::direct {
namespace {

struct Geometry {
  explicit Geometry(const Convolution& convolution)
      : windows(convolution.windows),
        inputs(convolution.x),
        outputs(convolution.y),
        inputsPerGroup(convolution.w.size[1]),
        outputsPerGroup(convolution.outputsPerGroup()),
        channelStep(convolution.isFilterChannelsLast ? 1 : windows.taps()),
        tapStep(convolution.isFilterChannelsLast ? inputsPerGroup : 1) {
    if (!convolution.flipsFilter) return;
    firstTap = (windows.taps() - 1) * tapStep;
    tapStep = -tapStep;
  }

  // The place of a weight in the filter.
  __device__ int weight(int output, int inputInGroup, int tap) const {
    return output * inputsPerGroup * windows.taps() + inputInGroup * channelStep + firstTap + tap * tapStep;
  }

  Windows windows;
  Images inputs, outputs;
  int inputsPerGroup, outputsPerGroup;
  int channelStep, tapStep, firstTap = 0;
};

template <class Real>
__device__ Real convolved(const Geometry& geometry, Elements<Real> xs, Elements<Real> ws, Place output) {
  const int firstInput = output.c / geometry.outputsPerGroup * geometry.inputsPerGroup;
  Real sum = 0;
  geometry.windows.forEachTap(output.point, [&](int tap, Point input, bool isInside) {
    if (!isInside) return;
    for (int c = 0; c < geometry.inputsPerGroup; ++c)
      sum += xs[geometry.inputs.offset({output.n, firstInput + c, input})] * ws[geometry.weight(output.c, c, tap)];
  });
  return sum;
}

}  // namespace

void forward(const Handle& handle, const Convolution& convolution, const Epilogue& epilogue) {
  const Geometry geometry(convolution);
  const bool hasBias = epilogue.bias.address != nullptr;
  const Images addends(epilogue.z);
  const int biasStride = epilogue.bias.stride[1];
  inPrecisionOf(convolution.y, [&]<class Real>() {
    const Elements<Real> xs(convolution.x), ws(convolution.w), ys(convolution.y), zs(epilogue.z), bias(epilogue.bias);
    const Activation<Real> activation(epilogue.activation);
    const Real alpha = epilogue.blend.alpha, beta = epilogue.blend.beta;
    forEachIndex(handle, convolution.y.count(), [=] __device__(unsigned index) {
      const Images& outputs = geometry.outputs;
      const Place at = outputs.place(index);
      Real value = alpha * convolved(geometry, xs, ws, at);
      if (beta != 0) value += beta * zs[addends.offset(at)];
      if (hasBias) value += bias[at.c * biasStride];
      ys.store(outputs.offset(at), activation(value));
    });
  });
}

void backwardData(const Handle& handle, const Convolution& convolution, Blend blend) {
  const Geometry geometry(convolution);
  inPrecisionOf(convolution.x, [&]<class Real>() {
    const Elements<Real> ws(convolution.w), dys(convolution.y);
    const Result<Real> dxs(convolution.x, blend);
    forEachIndex(handle, convolution.x.count(), [=] __device__(unsigned index) {
      const Place at = geometry.inputs.place(index);
      const int group = at.c / geometry.inputsPerGroup, inputInGroup = at.c % geometry.inputsPerGroup;
      Real sum = 0;
      geometry.windows.forEachWindowOver(at.point, [&](int tap, Point output) {
        for (int k = group * geometry.outputsPerGroup; k < (group + 1) * geometry.outputsPerGroup; ++k)
          sum += dys[geometry.outputs.offset({at.n, k, output})] * ws[geometry.weight(k, inputInGroup, tap)];
      });
      dxs.put(geometry.inputs.offset(at), sum);
    });
  });
}

void backwardFilter(const Handle& handle, const Convolution& convolution, Blend blend) {
  Tensor sums = convolution.w;
  sums.type = precisionOf(sums.type);
  const Scratch memory(handle.stream, sums.bytes());
  sums.address = memory.data();
  const Geometry geometry(convolution);
  const Images filter(convolution.w);
  const unsigned weights = convolution.w.count(), points = convolution.points();
  inPrecisionOf(convolution.w, [&]<class Real>() {
    const Elements<Real> xs(convolution.x), dys(convolution.y);
    foldInSlices(handle, {}, weights, points, sums.as<Real>(), [&](Real* partials, unsigned slices) {
      if (uint64_t{weights} * slices > INT_MAX) unsupported("the gradient of so large a filter");
      forEachIndex(handle, weights * slices, [=] __device__(unsigned index) {
        const unsigned slice = index % slices;
        const auto [k, c, tap] = filter.place(index / slices);
        const int channel = k / geometry.outputsPerGroup * geometry.inputsPerGroup + c;
        Real sum = 0;
        for (unsigned point = slice; point < points; point += slices) {
          const Place output = geometry.outputs.placeInChannel(point, k);
          const Point input = geometry.windows.inputAt(output.point, tap);
          if (geometry.windows.holds(input))
            sum += xs[geometry.inputs.offset({output.n, channel, input})] * dys[geometry.outputs.offset(output)];
        }
        partials[slice * weights + geometry.weight(k, c, filter.pointIndex(0, tap))] = sum;
      });
    });
  });
  transform(handle, sums, convolution.w, blend);
}

}  // namespace cocl::dnn::direct
