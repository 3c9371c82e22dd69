// With the channels last, a patch is a few runs of memory, so a product's tile can read it as it goes:
//
//   y = w patches(x)          dw = patches(x) dy^T          dx = w^T patches(dy)
//
// Tensors in other layouts are copied on the way in and out, some samples at a time. With a stride, only some taps
// reach each point of dx, so there is a product for each phase of the stride.
#include "runtime/libraries/dnn/implicit/passes.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>

#include "runtime/libraries/dnn/implicit/matrices.h"
#include "runtime/libraries/dnn/implicit/packing.h"
#include "runtime/libraries/dnn/implicit/products.h"
#include "runtime/libraries/dnn/implicit/sweeps.h"

namespace cocl::dnn::implicit {
namespace {

using blas::Matrix;

class Execution {
 public:
  Execution(const Handle& handle, const Convolution& convolution)
      : handle_(handle),
        x_(View::ofImages(convolution.x, convolution.groups)),
        w_(View::ofFilter(convolution.w, convolution.groups)),
        y_(View::ofImages(convolution.y, convolution.groups)),
        precision_(convolution.allowsTf32 ? blas::Precision::Tf32 : blas::Precision::Full) {
    input_ = blas::inputFor(blasTypeOf(x_.type), precision_, blas::kConvolutions).value();
    storage_ = blas::storageOf(input_) == blasTypeOf(x_.type) ? x_.type : precisionOf(x_.type);
    const auto sweepOf = [&](const Axis& axis) {
      const int flipped = convolution.flipsFilter ? axis.taps - 1 : 0;
      return Sweep{axis.outputs, axis.taps, flipped * axis.dilation - axis.padding, axis.stride,
                   convolution.flipsFilter ? -axis.dilation : axis.dilation};
    };
    d_ = sweepOf(convolution.windows.d), h_ = sweepOf(convolution.windows.h), across_ = sweepOf(convolution.windows.w);
  }

  void forward(const Epilogue& epilogue) const {
    const View z = View::ofImages(epilogue.z, y_.groups);
    const Addends addends{epilogue.blend.beta, z, epilogue.bias, epilogue.activation};
    if (multiplyPlanes(x_, weightsOfOnePoint(w_), y_, epilogue.blend.alpha, addends)) return;
    const auto filter = asFactor(w_, true);
    forEachRun([&](int first, int count) {
      const auto images = asFactor(x_.samplesFrom(first, count), false);
      Addends own = addends;
      own.z = z.samplesFrom(first, count);
      writeImages(y_.samplesFrom(first, count), own, [&](const View& out, const Addends& fused) {
        multiplyWeights(columnsOfOutputs(filter->view).transposed(), patchesOf(images->view, d_, h_, across_), out,
                        epilogue.blend.alpha, fused);
      });
    });
  }

  void backwardData(Blend blend) const {
    if (multiplyPlanes(y_, weightsOfOnePoint(w_).transposed(), x_, blend.alpha, {blend.beta, x_})) return;
    View transposed = w_;
    std::swap(transposed.samples, transposed.channels), std::swap(transposed.sampleStride, transposed.channelStride);
    const Point stride{d_.stride, h_.stride, across_.stride};
    const Point phases{std::min(stride.d, x_.size.d), std::min(stride.h, x_.size.h), std::min(stride.w, x_.size.w)};
    forEachRun([&](int first, int count) {
      const auto gradients = asFactor(y_.samplesFrom(first, count), false);
      const View dx = x_.samplesFrom(first, count);
      writeImages(dx, {blend.beta, dx}, [&](const View& out, const Addends& fused) {
        // A filter smaller than the stride leaves whole phases without a tap, and one fill is cheaper than their
        // products.
        const bool clears =
            fused.beta == 0 && w_.size.volume() < phases.volume() && out.hasStridesOf(out.packed(out.type, 1, false));
        if (clears) check(cudaMemsetAsync(out.address, 0, out.bytes(), handle_.stream));
        for (int index = 0; index < phases.volume(); ++index) {
          const Point at{index / phases.w / phases.h, index / phases.w % phases.h, index % phases.w};
          const Phase d(d_, x_.size.d, at.d), h(h_, x_.size.h, at.h), w(across_, x_.size.w, at.w);
          const Patches patches = patchesOf(gradients->view, d.sweep, h.sweep, w.sweep);
          if (patches.rows() == 0 && (clears || fused.beta == 1)) continue;
          const View part = out.everyStep(at, stride);
          const View taps =
              transposed.everyStep({d.firstTap, h.firstTap, w.firstTap}, {d.tapStep, h.tapStep, w.tapStep});
          // A filter of one point is a matrix, which a product can read either way.
          const bool isMatrix = w_.size.volume() == 1 && isPointwise(patches) && stride.volume() == 1;
          if (isMatrix && multiplyMatrices(weightsOfOnePoint(w_).transposed(),
                                           columnsOfPoints(gradients->view).block(0, 0, y_.channels, patches.columns()),
                                           part, blend.alpha, {fused.beta, part}))
            continue;
          multiplyWeights(columnsOfOutputs(asFactor(taps, true)->view).transposed(), patches, part, blend.alpha,
                          {fused.beta, part});
        }
      });
    });
  }

  void backwardFilter(Blend blend) const {
    // The sums of several runs are kept in full precision.
    const bool isOneRun = samplesInRun() >= x_.samples;
    const bool isNarrow = isOneRun && blend.beta == 0 && storage_ == w_.type;
    const Packed sums(handle_, w_, w_.packed(isNarrow ? w_.type : precisionOf(w_.type), chunk(), true), isOneRun);
    const Matrix result = columnsOfOutputs(sums.view);
    forEachRun([&](int first, int count) {
      const auto images = asFactor(x_.samplesFrom(first, count), false),
                 gradients = asFactor(y_.samplesFrom(first, count), false);
      const Patches patches = patchesOf(images->view, d_, h_, across_);
      const Matrix dy = columnsOfPoints(gradients->view).block(0, 0, y_.channels, patches.columns());
      const blas::Finish finish{.alpha = {blend.alpha},
                                .beta = {first > 0       ? 1
                                         : sums.isCopy() ? 0
                                                         : blend.beta},
                                .c = result,
                                .d = result};
      if (isPointwise(patches) && blas::multiplyInPlannedTiles(handle_.stream, columnsOfPoints(images->view),
                                                               dy.transposed(), finish, precision_))
        return;
      const blas::Plan plan = planFor(finish, patches.columns());
      withProducts([&]<class Products>() { Products::ofGradients(handle_.stream, plan, patches, dy, finish); });
    });
    if (sums.isCopy()) unpack(handle_, sums.view, w_, {blend.beta, w_});
  }

 private:
  [[nodiscard]] int chunk() const { return kChunkBytes / static_cast<int>(bytesOf(storage_)); }

  [[nodiscard]] std::unique_ptr<Packed> asFactor(const View& view, bool isFilter) const {
    auto packed = std::make_unique<Packed>(handle_, view, view.packed(storage_, chunk(), isFilter));
    if (packed->isCopy()) pack(handle_, view, packed->view);
    return packed;
  }

  // Bounds the scratch memory, unless one sample needs more.
  [[nodiscard]] int samplesInRun() const {
    constexpr size_t kBudget = size_t{256} << 20;
    const auto bytesFor = [&](const View& view) {
      return view.samplesFrom(0, 1).packed(precisionOf(view.type), chunk(), false).bytes();
    };
    return static_cast<int>(std::clamp<size_t>(kBudget / (bytesFor(x_) + bytesFor(y_)), 1, x_.samples));
  }

  void forEachRun(const auto& body) const {
    const int length = samplesInRun();
    for (int first = 0; first < x_.samples; first += length) body(first, std::min(length, x_.samples - first));
  }

  static bool canFuse(const Addends& addends, const View& out) {
    const cudnnActivationMode_t mode = addends.activation.mode;
    return (mode == CUDNN_ACTIVATION_IDENTITY || mode == CUDNN_ACTIVATION_RELU) &&
           (addends.beta == 0 || addends.z.hasStridesOf(out));
  }

  // Calls `multiply(out, addends)`: for the images themselves if a product can write them, and else for a copy.
  void writeImages(const View& images, const Addends& addends, const auto& multiply) const {
    if ((images.channelStride == 1 || images.channels == 1) && canFuse(addends, images))
      return multiply(images, addends);
    const cudnnDataType_t type = addends.areNone() ? images.type : precisionOf(images.type);
    const Packed padded(handle_, images, images.packed(type, kChunkBytes / bytesOf(type), false), false);
    View copy = padded.view;
    copy.channels = images.channels;
    multiply(copy, Addends{});
    unpack(handle_, copy, images, addends);
  }

  [[nodiscard]] bool multiplyMatrices(const Matrix& weights, const Matrix& points, const View& out, double alpha,
                                      const Addends& addends) const {
    const std::optional<int64_t> step = evenStepOf(out);
    return step && blas::multiplyInPlannedTiles(handle_.stream, weights, points,
                                                finishFor(columnsOfPoints(out, *step), alpha, addends), precision_);
  }

  void multiplyWeights(const Matrix& weights, const Patches& patches, const View& out, double alpha,
                       const Addends& addends) const {
    if (isPointwise(patches) && multiplyMatrices(weights, columnsOfPoints(patches.images), out, alpha, addends)) return;
    const std::optional<int64_t> evenStep = evenStepOf(out);
    // The common factor tells the product how the columns are aligned.
    const auto used = [](int count, int64_t stride) { return count > 1 ? stride : 0; };
    const int64_t strides[] = {used(out.samples, out.sampleStride), used(out.size.d, out.strides[0]),
                               used(out.size.h, out.strides[1]), used(out.size.w, out.strides[2])};
    const int64_t step =
        evenStep ? *evenStep : std::reduce(strides, std::end(strides), int64_t{0}, std::gcd<int64_t, int64_t>);
    const auto inSteps = [&](int index) { return evenStep ? 0 : strides[index] / step; };
    const Spread spread{out.size, inSteps(0), {inSteps(1), inSteps(2), inSteps(3)}};
    const blas::Finish finish = finishFor(columnsOfPoints(out, step), alpha, addends);
    const blas::Plan plan = planFor(finish, patches.rows());
    withProducts([&]<class Products>() {
      Products::ofWeights(handle_.stream, plan, weights, patches, finish, evenStep ? nullptr : &spread);
    });
  }

  // In NCHW each sample is already a matrix, with a row for each channel, so a pointwise convolution needs no copy.
  [[nodiscard]] bool multiplyPlanes(const View& in, const Matrix& weights, const View& out, double alpha,
                                    const Addends& addends) const {
    const auto hasPlanes = [&](const View& images) {
      return images.size.volume() % chunk() == 0 && images.channelStride > 1 &&
             evenStepOf(images.samplesFrom(0, 1)) == 1;
    };
    if (x_.groups > 1 || !isPointwise(patchesOf(x_, d_, h_, across_)) || !hasPlanes(in) || !hasPlanes(out) ||
        !canFuse(addends, out))
      return false;
    blas::Finish finish = finishFor(planesOf(out), alpha, addends);
    finish.bias.batchStep = 0;
    return blas::multiplyInPlannedTiles(handle_.stream, planesOf(in).transposed(),
                                        weights.transposed().batched(in.samples), finish.transposed(), precision_);
  }

  [[nodiscard]] blas::Plan planFor(const blas::Finish& finish, int64_t depth) const {
    const auto plan = blas::planProduct(input_, blas::kConvolutions, blas::extentsOf(finish, depth));
    if (!plan) unsupported("a convolution of this size");
    return *plan;
  }

  void withProducts(const auto& body) const {
    switch (input_) {
      case blas::kHalf: return body.template operator()<Products<blas::kHalf>>();
      case blas::kBfloat16: return body.template operator()<Products<blas::kBfloat16>>();
      case blas::kTf32: return body.template operator()<Products<blas::kTf32>>();
      case blas::kDouble: return body.template operator()<Products<blas::kDouble>>();
      default: return body.template operator()<Products<blas::kFloat>>();
    }
  }

  const Handle& handle_;
  View x_;
  View w_;
  View y_;
  blas::Precision precision_;
  blas::Input input_;
  cudnnDataType_t storage_;
  // The forward pass's windows, along d, h and w.
  Sweep d_{};
  Sweep h_{};
  Sweep across_{};
};

}  // namespace

void forward(const Handle& handle, const Convolution& convolution, const Epilogue& epilogue) {
  Execution(handle, convolution).forward(epilogue);
}

void backwardData(const Handle& handle, const Convolution& convolution, Blend blend) {
  Execution(handle, convolution).backwardData(blend);
}

void backwardFilter(const Handle& handle, const Convolution& convolution, Blend blend) {
  Execution(handle, convolution).backwardFilter(blend);
}

}  // namespace cocl::dnn::implicit
