#include "runtime/libraries/dnn/activation.cuh"
#include "runtime/libraries/dnn/convolution_kernels.h"
#include "runtime/libraries/dnn/reduction.cuh"

namespace cocl::dnn {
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

  // The place of a weight in the filter. With a group for `output`, it is the row of the unfolded input.
  __device__ int weight(int output, int inputInGroup, int tap) const {
    return output * inputsPerGroup * windows.taps() + inputInGroup * channelStep + firstTap + tap * tapStep;
  }

  Windows windows;
  Images inputs, outputs;
  int inputsPerGroup, outputsPerGroup;
  int channelStep, tapStep, firstTap = 0;
};

void unfold(const Handle& handle, const Geometry& geometry, const Tensor& from, Columns columns) {
  inPrecisionOf(from, [&]<class Real>() {
    const Elements<Real> source(from);
    Real* matrix = static_cast<Real*>(columns.address);
    const unsigned first = columns.first, count = columns.count;
    forEachIndex(handle, count * from.size[1], [=] __device__(unsigned index) {
      const int column = index % count;
      const Place at = geometry.outputs.placeInChannel(first + column, index / count);
      const int group = at.c / geometry.inputsPerGroup, inputInGroup = at.c % geometry.inputsPerGroup;
      geometry.windows.forEachTap(at.point, [&](int tap, Point input, bool isInside) {
        matrix[geometry.weight(group, inputInGroup, tap) * count + column] =
            isInside ? source[geometry.inputs.offset({at.n, at.c, input})] : 0;
      });
    });
  });
}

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

void unfoldInput(const Handle& handle, const Convolution& convolution, Columns unfolded) {
  unfold(handle, Geometry(convolution), convolution.x, unfolded);
}

// This is unfolding too, with a window of one tap.
void gatherOutput(const Handle& handle, const Convolution& convolution, Columns gathered) {
  Geometry geometry(convolution);
  const Point size = geometry.outputs.size;
  geometry.windows = {{size.d, size.d}, {size.h, size.h}, {size.w, size.w}};
  geometry.inputs = geometry.outputs;
  geometry.inputsPerGroup = 1;
  geometry.firstTap = 0;
  unfold(handle, geometry, convolution.y, gathered);
}

void writeOutput(const Handle& handle, const Convolution& convolution, Columns product, const Epilogue& epilogue) {
  const Geometry geometry(convolution);
  const bool isDirect = product.address == nullptr, hasBias = epilogue.bias.address != nullptr;
  const unsigned first = product.first, count = isDirect ? convolution.points() : product.count;
  const Images addends(epilogue.z);
  const int biasStride = epilogue.bias.stride[1];
  inPrecisionOf(convolution.y, [&]<class Real>() {
    const Elements<Real> xs(convolution.x), ws(convolution.w), ys(convolution.y), zs(epilogue.z), bias(epilogue.bias);
    const Activation<Real> activation(epilogue.activation);
    const Real *sums = static_cast<Real*>(product.address), alpha = epilogue.blend.alpha, beta = epilogue.blend.beta;
    forEachIndex(handle, count * convolution.y.size[1], [=] __device__(unsigned index) {
      const Images& outputs = geometry.outputs;
      const Place at = isDirect ? outputs.place(index) : outputs.placeInChannel(first + index % count, index / count);
      Real value = alpha * (isDirect ? convolved(geometry, xs, ws, at) : sums[index]);
      if (beta != 0) value += beta * zs[addends.offset(at)];
      if (hasBias) value += bias[at.c * biasStride];
      ys.store(outputs.offset(at), activation(value));
    });
  });
}

void writeInputGradient(const Handle& handle, const Convolution& convolution, Columns product, Blend blend) {
  const Geometry geometry(convolution);
  const bool isDirect = product.address == nullptr;
  const unsigned first = product.first, count = isDirect ? convolution.points() : product.count;
  const unsigned points = geometry.outputs.size.volume(), sampleSize = convolution.x.count() / convolution.x.size[0];
  const unsigned start = first / points * sampleSize, samples = (count - 1) / points + 1;
  inPrecisionOf(convolution.x, [&]<class Real>() {
    const Elements<Real> ws(convolution.w), dys(convolution.y);
    const Result<Real> dxs(convolution.x, blend);
    const Real* terms = static_cast<Real*>(product.address);
    forEachIndex(handle, samples * sampleSize, [=] __device__(unsigned index) {
      const Place at = geometry.inputs.place(start + index);
      const int group = at.c / geometry.inputsPerGroup, inputInGroup = at.c % geometry.inputsPerGroup;
      Real sum = 0;
      geometry.windows.forEachWindowOver(at.point, [&](int tap, Point output) {
        if (isDirect) {
          for (int k = group * geometry.outputsPerGroup; k < (group + 1) * geometry.outputsPerGroup; ++k)
            sum += dys[geometry.outputs.offset({at.n, k, output})] * ws[geometry.weight(k, inputInGroup, tap)];
        } else if (const unsigned column = geometry.outputs.pointIndex(at.n, output) - first; column < count) {
          sum += terms[geometry.weight(group, inputInGroup, tap) * count + column];
        }
      });
      dxs.put(geometry.inputs.offset(at), sum);
    });
  });
}

void sumFilterGradient(const Handle& handle, const Convolution& convolution, void* sums) {
  const Geometry geometry(convolution);
  const Images filter(convolution.w);
  const unsigned weights = convolution.w.count(), points = convolution.points();
  inPrecisionOf(convolution.w, [&]<class Real>() {
    const Elements<Real> xs(convolution.x), dys(convolution.y);
    foldInSlices(handle, {}, weights, points, static_cast<Real*>(sums), [&](Real* partials, unsigned slices) {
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
}

}  // namespace cocl::dnn
