// Batch normalisation, alone or fused with an addition and a ReLU.
#include "runtime/libraries/dnn/batch_norm.h"
#include "runtime/libraries/dnn/descriptors.h"
#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"

using namespace cocl::dnn;

namespace {

Layout parametersFor(Layout x, cudnnBatchNormMode_t mode) {
  x.type = precisionOf(x.type);
  x.size[0] = 1;
  if (upTo(mode, CUDNN_BATCHNORM_SPATIAL_PERSISTENT) != CUDNN_BATCHNORM_PER_ACTIVATION)
    for (int d = 2; d < x.rank; ++d) x.size[d] = 1;
  return packed(x);
}

// What every pass has. The scale, the bias and all statistics share the layout of the parameters.
struct Normalization {
  Normalization(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const Tensor& x, const Tensor& scale, double epsilon)
      : handle(at(handle)), x(x), scale(scale), epsilon(epsilon) {
    requireAlike(parametersFor(x, mode), {scale});
    require(epsilon >= CUDNN_BN_MIN_EPSILON);
    if (scale.hasGaps()) unsupported("batch normalisation parameters that are not packed");
  }

  Tensor parameters(const void* address) const { return tensorOf(&scale, address); }
  int samples() const { return x.count() / scale.count(); }

  const Handle& handle;
  Tensor x;
  Tensor scale;
  double epsilon;
};

struct Fusion {
  Fusion() = default;
  Fusion(cudnnBatchNormOps_t ops, cudnnActivationDescriptor_t activation)
      : adds(upTo(ops, CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION) == CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION) {
    if (ops == CUDNN_BATCHNORM_OPS_BN || at(activation).mode == CUDNN_ACTIVATION_IDENTITY) return;
    if (activation->mode != CUDNN_ACTIVATION_RELU) unsupported("batch normalisation fused with anything but ReLU");
    rectifies = true;
    propagatesNans = activation->nans == CUDNN_PROPAGATE_NAN;
  }

  bool adds = false;
  bool rectifies = false;
  bool propagatesNans = false;
};

// The variance comes from a second pass, because the sum of squares cancels when the mean is large.
void measure(const Normalization& norm, const Tensor& means, const Tensor& variances) {
  const Blend average{1.0 / norm.samples(), 0};
  reduceElements(norm.handle, norm.x, Measure::Value, {}, means);
  transform(norm.handle, means, means, average);
  inPrecisionOf(norm.x, [&]<class Real>() {
    const Elements<Real> xs(norm.x);
    const Real *mean = means.as<Real>(), weight = average.alpha;
    reduce(norm.handle, {norm.x, means}, {}, variances.as<Real>(), [=] __device__(const int* at) {
      const Real deviation = xs[at[0]] - mean[at[1]];
      return deviation * deviation * weight;
    });
  });
}

void invertDeviations(const Normalization& norm, const Tensor& variances, const Tensor& inverses) {
  inPrecisionOf(norm.x, [&]<class Real>() {
    const Real *variance = variances.as<Real>(), epsilon = norm.epsilon;
    Real* inverse = inverses.as<Real>();
    forEachIndex(norm.handle, variances.count(),
                 [=] __device__(unsigned i) { inverse[i] = 1 / sqrt(variance[i] + epsilon); });
  });
}

// `z` matters only if the fusion adds.
void normalize(const Normalization& norm, const Tensor& means, const Tensor& inverses, const Tensor& biases,
               Fusion fusion, const Tensor& z, const Tensor& y, Blend blend) {
  inPrecisionOf(y, [&]<class Real>() {
    const Elements<Real> xs(norm.x), zs(z);
    const Result<Real> ys(y, blend);
    const Real *mean = means.as<Real>(), *inverse = inverses.as<Real>();
    const Real *scale = norm.scale.as<Real>(), *bias = biases.as<Real>();
    forEachElement(norm.handle, {y, means, norm.x, z}, [=] __device__(const int* at) {
      const int p = at[1];
      Real value = (xs[at[2]] - mean[p]) * inverse[p] * scale[p] + bias[p];
      if (fusion.adds) value += zs[at[3]];
      ys.put(at[0], fusion.rectifies ? larger<Real>(0, value, fusion.propagatesNans) : value);
    });
  });
}

struct Gradients {
  Tensor dy;
  Tensor dx;
  Tensor dz;  // Only if the fusion adds.
  Tensor dScale;
  Tensor dBias;
  Blend dataBlend;
  Blend parameterBlend;
};

// `y` matters only if the fusion rectifies.
template <class Real>
void differentiate(const Normalization& norm, const Tensor& means, const Tensor& inverses, Fusion fusion,
                   const Tensor& y, const Gradients& gradients) {
  const Temporaries sums(norm.handle, norm.scale, 2);
  const Elements<Real> xs(norm.x), ys(y), dys(gradients.dy), dzs(gradients.dz);
  const Result<Real> dxs(gradients.dx, gradients.dataBlend);
  const Real *mean = means.as<Real>(), *inverse = inverses.as<Real>(), *scale = norm.scale.as<Real>();
  const Real weight = 1.0 / norm.samples();
  Real *dBias = sums[0].as<Real>(), *dScale = sums[1].as<Real>();

  const auto normalized = [=] __device__(const int* at) { return (xs[at[0]] - mean[at[1]]) * inverse[at[1]]; };
  const auto incoming = [=] __device__(const int* at) { return !fusion.rectifies || ys[at[3]] > 0 ? dys[at[2]] : 0; };
  for (const bool forScale : {false, true}) {
    reduce(norm.handle, {norm.x, means, gradients.dy, y}, {}, forScale ? dScale : dBias,
           [=] __device__(const int* at) { return forScale ? incoming(at) * normalized(at) : incoming(at); });
  }
  forEachElement(norm.handle, {norm.x, means, gradients.dy, y, gradients.dx, gradients.dz},
                 [=] __device__(const int* at) {
                   const int p = at[1];
                   const Real gradient = incoming(at), shared = (dBias[p] + normalized(at) * dScale[p]) * weight;
                   dxs.put(at[4], (gradient - shared) * inverse[p] * scale[p]);
                   if (fusion.adds) dzs.store(at[5], gradient);
                 });
  transform(norm.handle, sums[0], gradients.dBias, gradients.parameterBlend);
  transform(norm.handle, sums[1], gradients.dScale, gradients.parameterBlend);
}

cudnnStatus_t needsNoMemory(cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops,
                            cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t xDesc, size_t* bytes) {
  return guarded([&] {
    require(handle != nullptr);
    parametersFor(realLayoutOf(xDesc), mode);
    [[maybe_unused]] const Fusion supported(ops, activation);
    at(bytes) = 0;
  });
}

}  // namespace

cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t parameterDesc, cudnnTensorDescriptor_t xDesc,
                                            cudnnBatchNormMode_t mode) {
  return guarded([&] { at(parameterDesc) = parametersFor(layoutOf(xDesc), mode); });
}

cudnnStatus_t cocl::dnn::normalizeWithEstimates(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* alpha, const void* beta,
    cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t zDesc, const void* z,
    cudnnTensorDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias,
    const void* mean, const void* variance, double epsilon, cudnnActivationDescriptor_t activation) {
  return guarded([&] {
    const Normalization norm(handle, mode, tensorOf(xDesc, x), tensorOf(parameterDesc, scale), epsilon);
    const Fusion fusion(ops, activation);
    const Tensor out = tensorOf(yDesc, y), addend = fusion.adds ? tensorOf(zDesc, z) : out;
    requireAlike(norm.x, {out, addend});
    const Temporaries inverses(norm.handle, norm.scale);
    invertDeviations(norm, norm.parameters(variance), inverses[0]);
    normalize(norm, norm.parameters(mean), inverses[0], norm.parameters(bias), fusion, addend, out,
              blendFor(out, alpha, beta));
  });
}

cudnnStatus_t cudnnBatchNormalizationForwardInference(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t parameterDesc, const void* scale,
    const void* bias, const void* mean, const void* variance, double epsilon) {
  return normalizeWithEstimates(handle, mode, CUDNN_BATCHNORM_OPS_BN, alpha, beta, xDesc, x, nullptr, nullptr, yDesc, y,
                                parameterDesc, scale, bias, mean, variance, epsilon, nullptr);
}

cudnnStatus_t cudnnBatchNormalizationForwardTrainingEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* alpha, const void* beta,
    cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t zDesc, const void* z,
    cudnnTensorDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias,
    double averageFactor, void* runningMean, void* runningVariance, double epsilon, void* savedMean,
    void* savedInverseDeviation, cudnnActivationDescriptor_t activation, void* /*workspace*/, size_t /*workspaceBytes*/,
    void* /*reserve*/, size_t /*reserveBytes*/) {
  return guarded([&] {
    const Normalization norm(handle, mode, tensorOf(xDesc, x), tensorOf(parameterDesc, scale), epsilon);
    const Fusion fusion(ops, activation);
    const Tensor out = tensorOf(yDesc, y), addend = fusion.adds ? tensorOf(zDesc, z) : out;
    const Tensor biases = norm.parameters(bias);
    const Blend blend = blendFor(out, alpha, beta);
    requireAlike(norm.x, {out, addend});
    const bool saves = savedMean != nullptr, averages = runningMean != nullptr;
    require(saves == (savedInverseDeviation != nullptr) && averages == (runningVariance != nullptr));

    const Temporaries own(norm.handle, norm.scale, 3);
    const Tensor variances = own[0], means = saves ? norm.parameters(savedMean) : own[1];
    const Tensor inverses = saves ? norm.parameters(savedInverseDeviation) : own[2];
    measure(norm, means, variances);
    invertDeviations(norm, variances, inverses);
    normalize(norm, means, inverses, biases, fusion, addend, out, blend);
    if (!averages) return;
    const double unbiasing = norm.samples() > 1 ? norm.samples() / (norm.samples() - 1.0) : 1;
    transform(norm.handle, means, norm.parameters(runningMean), {averageFactor, 1 - averageFactor});
    transform(norm.handle, variances, norm.parameters(runningVariance), {averageFactor * unbiasing, 1 - averageFactor});
  });
}

cudnnStatus_t cudnnBatchNormalizationForwardTraining(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha,
                                                     const void* beta, cudnnTensorDescriptor_t xDesc, const void* x,
                                                     cudnnTensorDescriptor_t yDesc, void* y,
                                                     cudnnTensorDescriptor_t parameterDesc, const void* scale,
                                                     const void* bias, double averageFactor, void* runningMean,
                                                     void* runningVariance, double epsilon, void* savedMean,
                                                     void* savedInverseDeviation) {
  return cudnnBatchNormalizationForwardTrainingEx(handle, mode, CUDNN_BATCHNORM_OPS_BN, alpha, beta, xDesc, x, nullptr,
                                                  nullptr, yDesc, y, parameterDesc, scale, bias, averageFactor,
                                                  runningMean, runningVariance, epsilon, savedMean,
                                                  savedInverseDeviation, nullptr, nullptr, 0, nullptr, 0);
}

cudnnStatus_t cudnnBatchNormalizationBackwardEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* dataAlpha,
    const void* dataBeta, const void* parameterAlpha, const void* parameterBeta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc, const void* dy,
    cudnnTensorDescriptor_t dzDesc, void* dz, cudnnTensorDescriptor_t dxDesc, void* dx,
    cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* /*bias*/, void* dScale, void* dBias,
    double epsilon, const void* savedMean, const void* savedInverseDeviation, cudnnActivationDescriptor_t activation,
    void* /*workspace*/, size_t /*workspaceBytes*/, void* /*reserve*/, size_t /*reserveBytes*/) {
  return guarded([&] {
    const Normalization norm(handle, mode, tensorOf(xDesc, x), tensorOf(parameterDesc, scale), epsilon);
    const Fusion fusion(ops, activation);
    const Tensor out = fusion.rectifies ? tensorOf(yDesc, y) : norm.x, dIn = tensorOf(dxDesc, dx);
    const Gradients gradients{tensorOf(dyDesc, dy),
                              dIn,
                              fusion.adds ? tensorOf(dzDesc, dz) : dIn,
                              norm.parameters(dScale),
                              norm.parameters(dBias),
                              blendFor(dIn, dataAlpha, dataBeta),
                              blendFor(dIn, parameterAlpha, parameterBeta)};
    requireAlike(norm.x, {out, gradients.dy, gradients.dx, gradients.dz});
    const bool saved = savedMean != nullptr;
    require(saved == (savedInverseDeviation != nullptr));

    const Temporaries own(norm.handle, norm.scale, saved ? 0 : 2);
    const Tensor means = saved ? norm.parameters(savedMean) : own[0];
    const Tensor inverses = saved ? norm.parameters(savedInverseDeviation) : own[1];
    if (!saved) {
      measure(norm, means, inverses);
      invertDeviations(norm, inverses, inverses);
    }
    inPrecisionOf(dIn, [&]<class Real>() { differentiate<Real>(norm, means, inverses, fusion, out, gradients); });
  });
}

cudnnStatus_t cudnnBatchNormalizationBackward(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* dataAlpha,
                                              const void* dataBeta, const void* parameterAlpha,
                                              const void* parameterBeta, cudnnTensorDescriptor_t xDesc, const void* x,
                                              cudnnTensorDescriptor_t dyDesc, const void* dy,
                                              cudnnTensorDescriptor_t dxDesc, void* dx,
                                              cudnnTensorDescriptor_t parameterDesc, const void* scale, void* dScale,
                                              void* dBias, double epsilon, const void* savedMean,
                                              const void* savedInverseDeviation) {
  return cudnnBatchNormalizationBackwardEx(handle, mode, CUDNN_BATCHNORM_OPS_BN, dataAlpha, dataBeta, parameterAlpha,
                                           parameterBeta, xDesc, x, nullptr, nullptr, dyDesc, dy, nullptr, nullptr,
                                           dxDesc, dx, parameterDesc, scale, nullptr, dScale, dBias, epsilon, savedMean,
                                           savedInverseDeviation, nullptr, nullptr, 0, nullptr, 0);
}

cudnnStatus_t cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t /*zDesc*/, cudnnTensorDescriptor_t /*yDesc*/, cudnnTensorDescriptor_t /*parameterDesc*/,
    cudnnActivationDescriptor_t activation, size_t* bytes) {
  return needsNoMemory(handle, mode, ops, activation, xDesc, bytes);
}

cudnnStatus_t cudnnGetBatchNormalizationBackwardExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t /*yDesc*/, cudnnTensorDescriptor_t /*dyDesc*/, cudnnTensorDescriptor_t /*dzDesc*/,
    cudnnTensorDescriptor_t /*dxDesc*/, cudnnTensorDescriptor_t /*parameterDesc*/,
    cudnnActivationDescriptor_t activation, size_t* bytes) {
  return needsNoMemory(handle, mode, ops, activation, xDesc, bytes);
}

cudnnStatus_t cudnnGetBatchNormalizationTrainingExReserveSpaceSize(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                                                   cudnnBatchNormOps_t ops,
                                                                   cudnnActivationDescriptor_t activation,
                                                                   cudnnTensorDescriptor_t xDesc, size_t* bytes) {
  return needsNoMemory(handle, mode, ops, activation, xDesc, bytes);
}
