// cuDNN's layers and tensor operations, but for convolution, against naive loops.
// flags: -lcudnn
#include <algorithm>

#include "cudnn_tensors.h"

cudnnHandle_t dnn;
const Shape kShape{3, 5, 7, 6};

double activated(cudnnActivationMode_t mode, double x) {
  switch (mode) {
    case CUDNN_ACTIVATION_SIGMOID: return 1 / (1 + std::exp(-x));
    case CUDNN_ACTIVATION_RELU: return std::fmax(x, 0);
    case CUDNN_ACTIVATION_TANH: return std::tanh(x);
    case CUDNN_ACTIVATION_CLIPPED_RELU: return std::fmin(std::fmax(x, 0), 1.3);
    case CUDNN_ACTIVATION_ELU: return x > 0 ? x : 1.3 * std::expm1(x);
    default: return x / (1 + std::exp(-1.5 * x));
  }
}

void check_activation(Storage storage, Blending blending) {
  cudnnActivationDescriptor_t desc;
  OK(cudnnCreateActivationDescriptor(&desc));
  OK(cudnnSetActivationDescriptorSwishBeta(desc, 1.5));
  for (const auto mode : {CUDNN_ACTIVATION_SIGMOID, CUDNN_ACTIVATION_RELU, CUDNN_ACTIVATION_TANH,
                          CUDNN_ACTIVATION_CLIPPED_RELU, CUDNN_ACTIVATION_ELU, CUDNN_ACTIVATION_SWISH}) {
    OK(cudnnSetActivationDescriptor(desc, mode, CUDNN_PROPAGATE_NAN, 1.3));
    const Tensor x(storage, kShape), dy(storage, kShape);
    Values want(x.count()), dx_want(x.count());
    for (int i = 0; i < x.count(); ++i) {
      want[i] = activated(mode, x[i]);
      // The slope from the left, to fourth order.
      constexpr double kStep = 1.0 / 2048, kWeights[] = {25, -48, 36, -16, 3};
      for (int k = 0; k < 5; ++k) dx_want[i] += dy[i] * kWeights[k] * activated(mode, x[i] - k * kStep) / (12 * kStep);
      if (mode == CUDNN_ACTIVATION_ELU && x[i] == 0) dx_want[i] = dy[i];
    }
    const Tensor y(storage, kShape, want);
    const Output out(storage, kShape, blending), dx(storage, kShape, blending);
    out.expect("activation", cudnnActivationForward(dnn, desc, out.alpha, x.desc, x.data, out.beta, out.desc, out.data),
               want);
    dx.expect("activation gradient",
              cudnnActivationBackward(dnn, desc, dx.alpha, y.desc, y.data, dy.desc, dy.data, x.desc, x.data, dx.beta,
                                      dx.desc, dx.data),
              dx_want);
  }
  for (const auto nans : {CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN}) {
    OK(cudnnSetActivationDescriptor(desc, CUDNN_ACTIVATION_RELU, nans, 0));
    const Output x(storage, kShape, {});
    x.expect("ReLU of NaN", cudnnActivationForward(dnn, desc, x.alpha, x.desc, x.data, x.beta, x.desc, x.data),
             Values(x.count(), nans == CUDNN_PROPAGATE_NAN ? NAN : 0));
  }
  OK(cudnnDestroyActivationDescriptor(desc));
}

// For each element of `whole`, the element of `part` that is broadcast to it.
std::vector<int> groups_of(const Shape& whole, const Shape& part) {
  std::vector<int> groups(count_of(whole));
  for (size_t i = 0; i < groups.size(); ++i) groups[i] = index_of(position_of(i, whole), part);
  return groups;
}

void check_softmax(Storage storage, Blending blending, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode) {
  const bool is_log = algo == CUDNN_SOFTMAX_LOG;
  const Shape sums = mode == CUDNN_SOFTMAX_MODE_CHANNEL ? Shape{3, 1, 7, 6} : Shape{3, 1, 1, 1};
  const std::vector<int> group = groups_of(kShape, sums);
  Values logits = pattern(kShape), want(logits.size()), dx_want(logits.size());
  // The exponential of these overflows a float.
  if (algo != CUDNN_SOFTMAX_FAST && storage.type != CUDNN_DATA_BFLOAT16)
    for (double& logit : logits) logit += 100;
  const Tensor x(storage, kShape, logits), dy(storage, kShape);
  Values totals(count_of(sums)), dots(totals.size());
  for (int i = 0; i < x.count(); ++i) totals[group[i]] += std::exp(x[i]);
  for (int i = 0; i < x.count(); ++i) dots[group[i]] += dy[i] * (is_log ? 1 : std::exp(x[i]) / totals[group[i]]);
  for (int i = 0; i < x.count(); ++i) {
    const double p = std::exp(x[i]) / totals[group[i]];
    want[i] = is_log ? std::log(p) : p;
    dx_want[i] = (is_log ? dy[i] : p * dy[i]) - p * dots[group[i]];
  }
  const Tensor y(storage, kShape, want);
  const Output out(storage, kShape, blending), dx(storage, kShape, blending);
  out.expect("softmax", cudnnSoftmaxForward(dnn, algo, mode, out.alpha, x.desc, x.data, out.beta, out.desc, out.data),
             want);
  dx.expect(
      "softmax gradient",
      cudnnSoftmaxBackward(dnn, algo, mode, dx.alpha, y.desc, y.data, dy.desc, dy.data, dx.beta, dx.desc, dx.data),
      dx_want);
}

void check_pooling(Storage storage, Blending blending, cudnnPoolingMode_t mode, const Shape& shape, const Shape& window,
                   const Shape& pads, const Shape& strides, bool rounds_up = false) {
  cudnnPoolingDescriptor_t desc;
  OK(cudnnCreatePoolingDescriptor(&desc));
  OK(cudnnSetPoolingNdDescriptor(desc, mode, CUDNN_NOT_PROPAGATE_NAN, window.size(), window.data(), pads.data(),
                                 strides.data()));
  const Tensor x(storage, shape);
  Shape pooled(shape.size());
  OK(cudnnGetPoolingNdForwardOutputDim(desc, x.desc, pooled.size(), pooled.data()));
  if (rounds_up) ++pooled.back();
  const Tensor dy(storage, pooled);
  const int inputs = count_of(spatial(shape)), outputs = count_of(spatial(pooled));
  std::vector<std::vector<int>> members(outputs);
  for_each_tap(spatial(shape), spatial(pooled), window, pads, strides, Shape(window.size(), 1),
               [&](int output, int, int input) { members[output].push_back(input); });
  Values want(dy.count()), dx_want(x.count());
  for (int o = 0; o < dy.count(); ++o) {
    const int base = o / outputs * inputs;
    std::vector<int> used = members[o % outputs];
    if (mode == CUDNN_POOLING_MAX || mode == CUDNN_POOLING_MAX_DETERMINISTIC)
      used = {*std::max_element(used.begin(), used.end(), [&](int a, int b) { return x[base + a] < x[base + b]; })};
    const int columns = pooled.back(), end = o % columns * strides.back() + window.back();
    const int overhang = std::max(end - shape.back() - 2 * pads.back(), 0);
    const double divisor = mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING
                               ? count_of(window) / window.back() * (window.back() - overhang)
                               : used.size();
    for (const int input : used) {
      want[o] += x[base + input] / divisor;
      dx_want[base + input] += dy[o] / divisor;
    }
  }
  const Tensor y(storage, pooled, want);
  const Output out(storage, pooled, blending), dx(storage, shape, blending);
  out.expect("pooling", cudnnPoolingForward(dnn, desc, out.alpha, x.desc, x.data, out.beta, out.desc, out.data), want);
  dx.expect("pooling gradient",
            cudnnPoolingBackward(dnn, desc, dx.alpha, y.desc, y.data, dy.desc, dy.data, x.desc, x.data, dx.beta,
                                 dx.desc, dx.data),
            dx_want);
  OK(cudnnDestroyPoolingDescriptor(desc));
}

void check_response_norm(Storage storage, Blending blending, int n) {
  constexpr double kAlpha = 0.5, kBeta = 0.75, kK = 2;
  constexpr int kChannels = 5, kPlane = 42;
  cudnnLRNDescriptor_t desc;
  OK(cudnnCreateLRNDescriptor(&desc));
  OK(cudnnSetLRNDescriptor(desc, n, kAlpha, kBeta, kK));
  const Tensor x(storage, kShape), dy(storage, kShape);
  Values want(x.count()), dx_want(x.count());
  for (int i = 0; i < x.count(); ++i) {
    const int c = i / kPlane % kChannels;
    const int first = i - std::min((n - 1) / 2, c) * kPlane, last = i + std::min(n / 2, kChannels - 1 - c) * kPlane;
    double energy = kK;
    for (int j = first; j <= last; j += kPlane) energy += kAlpha / n * x[j] * x[j];
    want[i] = x[i] * std::pow(energy, -kBeta);
    dx_want[i] += dy[i] * std::pow(energy, -kBeta);
    for (int j = first; j <= last; j += kPlane) dx_want[j] -= dy[i] * want[i] * kBeta / energy * 2 * kAlpha / n * x[j];
  }
  const Tensor y(storage, kShape, want);
  const Output out(storage, kShape, blending), dx(storage, kShape, blending);
  const auto mode = CUDNN_LRN_CROSS_CHANNEL_DIM1;
  out.expect("LRN",
             cudnnLRNCrossChannelForward(dnn, desc, mode, out.alpha, x.desc, x.data, out.beta, out.desc, out.data),
             want);
  dx.expect("LRN gradient",
            cudnnLRNCrossChannelBackward(dnn, desc, mode, dx.alpha, y.desc, y.data, dy.desc, dy.data, x.desc, x.data,
                                         dx.beta, dx.desc, dx.data),
            dx_want);
#ifdef __COCL__  // NVIDIA does not promise these.
  const Scalar one(storage, 1), zero(storage, 0);
  dy.expect("LRN gradient in place",
            cudnnLRNCrossChannelBackward(dnn, desc, mode, one, y.desc, y.data, dy.desc, dy.data, x.desc, x.data, zero,
                                         dy.desc, dy.data),
            dx_want);
  x.expect("LRN in place", cudnnLRNCrossChannelForward(dnn, desc, mode, one, x.desc, x.data, zero, x.desc, x.data),
           want);
#endif
  OK(cudnnDestroyLRNDescriptor(desc));
}

struct BatchNorm {
  static constexpr double kEpsilon = 1e-3;

  BatchNorm(Storage storage, const Shape& shape, cudnnBatchNormMode_t mode)
      : mode(mode),
        parameters(mode == CUDNN_BATCHNORM_PER_ACTIVATION ? Shape{1, shape[1], shape[2], shape[3]}
                                                          : Shape{1, shape[1], 1, 1}),
        x(storage, shape),
        scale(storage.precise(), parameters),
        bias(storage.precise(), parameters),
        group(groups_of(shape, parameters)),
        samples(x.count() / scale.count()),
        mean(scale.count()),
        variance(mean),
        inverse(mean),
        y(x.count()) {
    for (int i = 0; i < x.count(); ++i) mean[group[i]] += x[i] / samples;
    for (int i = 0; i < x.count(); ++i) variance[group[i]] += std::pow(x[i] - mean[group[i]], 2) / samples;
    for (int p = 0; p < scale.count(); ++p) inverse[p] = 1 / std::sqrt(variance[p] + kEpsilon);
    for (int i = 0; i < x.count(); ++i) y[i] = normalized(i) * scale[group[i]] + bias[group[i]];
    OK(cudnnDeriveBNTensorDescriptor(scale.desc, x.desc, mode));
  }

  double normalized(int i) const { return (x[i] - mean[group[i]]) * inverse[group[i]]; }

  template <class Call>
  void check_backward(const char* what, const Values& dy, Blending blending, Call call) const {
    Values dx_want(x.count()), dscale_want(scale.count()), dbias_want(scale.count());
    for (int i = 0; i < x.count(); ++i) {
      dbias_want[group[i]] += dy[i];
      dscale_want[group[i]] += dy[i] * normalized(i);
    }
    for (int i = 0; i < x.count(); ++i) {
      const int p = group[i];
      dx_want[i] = scale[p] * inverse[p] * (dy[i] - (dbias_want[p] + normalized(i) * dscale_want[p]) / samples);
    }
    const Blending other{blending.alpha * 2, blending.beta / 2};
    const Output dx(x.storage, x.shape, blending), dscale(scale.storage, parameters, other),
        dbias(scale.storage, parameters, other);
    const cudnnStatus_t status = call(dx, dscale, dbias);
    dx.expect(what, status, dx_want);
    dscale.expect(what, status, dscale_want);
    dbias.expect(what, status, dbias_want);
  }

  cudnnBatchNormMode_t mode;
  Shape parameters;
  Tensor x, scale, bias;
  std::vector<int> group;
  int samples;
  Values mean, variance, inverse, y;
};

void check_batch_norm(Storage storage, Blending blending, const Shape& shape, cudnnBatchNormMode_t mode) {
  const BatchNorm norm(storage, shape, mode);
  const Storage precise = storage.precise();
  const Tensor &x = norm.x, &scale = norm.scale, dy(storage, shape);
  const Tensor mean(precise, norm.parameters, norm.mean), variance(precise, norm.parameters, norm.variance);
  const Output inferred(storage, shape, blending), y(storage, shape, blending);
  inferred.expect("batch norm inference",
                  cudnnBatchNormalizationForwardInference(dnn, mode, y.alpha, y.beta, x.desc, x.data, y.desc,
                                                          inferred.data, scale.desc, scale.data, norm.bias.data,
                                                          mean.data, variance.data, BatchNorm::kEpsilon),
                  norm.y);

  const Output running_mean(precise, norm.parameters, {0.25, 0.75}), saved_mean(precise, norm.parameters, {});
  const Output running_variance(precise, norm.parameters, {0.25 * norm.samples / (norm.samples - 1), 0.75});
  const Output saved_inverse(precise, norm.parameters, {});
  const cudnnStatus_t status = cudnnBatchNormalizationForwardTraining(
      dnn, mode, y.alpha, y.beta, x.desc, x.data, y.desc, y.data, scale.desc, scale.data, norm.bias.data, 0.25,
      running_mean.data, running_variance.data, BatchNorm::kEpsilon, saved_mean.data, saved_inverse.data);
  y.expect("batch norm training", status, norm.y);
  running_mean.expect("running mean", status, norm.mean);
  running_variance.expect("running variance", status, norm.variance);
  saved_mean.expect("saved mean", status, norm.mean);
  saved_inverse.expect("saved inverse deviation", status, norm.inverse);

  for (const bool saved : {true, false}) {
    norm.check_backward("batch norm gradient", dy.values, blending, [&](auto& dx, auto& dscale, auto& dbias) {
      return cudnnBatchNormalizationBackward(dnn, mode, dx.alpha, dx.beta, dscale.alpha, dscale.beta, x.desc, x.data,
                                             dy.desc, dy.data, dx.desc, dx.data, scale.desc, scale.data, dscale.data,
                                             dbias.data, BatchNorm::kEpsilon, saved ? saved_mean.data : nullptr,
                                             saved ? saved_inverse.data : nullptr);
    });
  }
}

// NVIDIA fuses only in this type, layout and mode.
void check_fused_batch_norm() {
  const Storage storage{CUDNN_DATA_HALF, kNhwc};
  const Shape shape{3, 8, 7, 6};
  const auto ops = CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION;
  const BatchNorm norm(storage, shape, CUDNN_BATCHNORM_SPATIAL_PERSISTENT);
  const Tensor &x = norm.x, &scale = norm.scale, z(storage, shape), dy(storage, shape);
  const Tensor mean({}, norm.parameters), inverse({}, norm.parameters);
  const Output y(storage, shape, {}), dz(storage, shape, {});
  Values want(x.count()), passed(x.count());
  for (int i = 0; i < x.count(); ++i) {
    want[i] = std::fmax(norm.y[i] + z[i], 0);
    passed[i] = want[i] > 0 ? dy[i] : 0;
  }
  cudnnActivationDescriptor_t relu;
  OK(cudnnCreateActivationDescriptor(&relu));
  OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
  size_t forward = 0, backward = 0, reserve = 0;
  OK(cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(dnn, norm.mode, ops, x.desc, z.desc, y.desc, scale.desc,
                                                              relu, &forward));
  OK(cudnnGetBatchNormalizationBackwardExWorkspaceSize(dnn, norm.mode, ops, x.desc, y.desc, dy.desc, dz.desc, x.desc,
                                                       scale.desc, relu, &backward));
  OK(cudnnGetBatchNormalizationTrainingExReserveSpaceSize(dnn, norm.mode, ops, relu, x.desc, &reserve));
  char *work = device_array<char>(forward + backward + 1), *reserved = device_array<char>(reserve + 1);
  y.expect("fused batch norm",
           cudnnBatchNormalizationForwardTrainingEx(dnn, norm.mode, ops, y.alpha, y.beta, x.desc, x.data, z.desc,
                                                    z.data, y.desc, y.data, scale.desc, scale.data, norm.bias.data, 1,
                                                    nullptr, nullptr, BatchNorm::kEpsilon, mean.data, inverse.data,
                                                    relu, work, forward, reserved, reserve),
           want);
  norm.check_backward("fused batch norm gradient", passed, {}, [&](auto& dx, auto& dscale, auto& dbias) {
    const cudnnStatus_t status = cudnnBatchNormalizationBackwardEx(
        dnn, norm.mode, ops, dx.alpha, dx.beta, dscale.alpha, dscale.beta, x.desc, x.data, y.desc, y.data, dy.desc,
        dy.data, dz.desc, dz.data, dx.desc, dx.data, scale.desc, scale.data, norm.bias.data, dscale.data, dbias.data,
        BatchNorm::kEpsilon, mean.data, inverse.data, relu, work, backward, reserved, reserve);
    dz.expect("gradient of the addend", status, passed);
    return status;
  });
  OK(cudnnDestroyActivationDescriptor(relu));
}

void check_layers(Storage storage, Blending blending) {
  check_activation(storage, blending);
  for (const auto algo : {CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG})
    for (const auto mode : {CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL})
      check_softmax(storage, blending, algo, mode);
  for (const auto mode : {CUDNN_POOLING_MAX, CUDNN_POOLING_MAX_DETERMINISTIC,
                          CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING, CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING}) {
    check_pooling(storage, blending, mode, kShape, {3, 2}, {1, 1}, {2, 1});
    check_pooling(storage, blending, mode, kShape, {3, 3}, {0, 1}, {2, 2}, true);
    check_pooling(storage, blending, mode, {2, 3, 4, 5, 8}, {2, 3, 2}, {0, 1, 0}, {1, 2, 3});
  }
  for (const int n : {3, 4}) check_response_norm(storage, blending, n);
  check_batch_norm(storage, blending, kShape, CUDNN_BATCHNORM_SPATIAL);
  check_batch_norm(storage, blending, {9, 3, 2, 4}, CUDNN_BATCHNORM_PER_ACTIVATION);
}

int main(int argc, char** argv) {
  OK(cudnnCreate(&dnn));
  check_layers({}, {});
  check_layers({CUDNN_DATA_FLOAT, kPadded}, {0.5, -2});
  check_layers({CUDNN_DATA_HALF, kNhwc}, {});
  check_fused_batch_norm();
  if (wants_all(argc, argv)) {
    for (const cudnnDataType_t type : {CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16})
      for (const Order order : {kNchw, kNhwc, kPadded})
        for (const Blending blending : {Blending{}, Blending{0.5, -2}}) check_layers({type, order}, blending);
    check_batch_norm({CUDNN_DATA_DOUBLE, kNhwc}, {}, {16, 3, 90, 101}, CUDNN_BATCHNORM_SPATIAL);
  }
  OK(cudnnDestroy(dnn));
  return finish();
}
