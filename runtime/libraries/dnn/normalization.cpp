// The cudnnNormalization functions, which are batch normalisation under other names.
#include "runtime/libraries/dnn/batch_norm.h"

using namespace cocl::dnn;

namespace {

// Their statistics have a descriptor of their own, which is null where a call has none.
cudnnStatus_t asBatchNorm(cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, int groups,
                          const Layout* parameterDesc, const Layout* statisticDesc, const auto& call) {
  const cudnnStatus_t status = guarded([&] {
    upTo(mode, CUDNN_NORM_PER_CHANNEL);
    upTo(algo, CUDNN_NORM_ALGO_PERSIST);
    if (groups != 1) unsupported("normalisation in groups");
    if (statisticDesc != nullptr) requireAlike(layoutOf(parameterDesc), {*statisticDesc});
  });
  if (status != CUDNN_STATUS_SUCCESS) return status;
  return call(mode == CUDNN_NORM_PER_CHANNEL ? CUDNN_BATCHNORM_SPATIAL : CUDNN_BATCHNORM_PER_ACTIVATION,
              static_cast<cudnnBatchNormOps_t>(ops));
}

}  // namespace

cudnnStatus_t cudnnDeriveNormTensorDescriptor(cudnnTensorDescriptor_t parameterDesc,
                                              cudnnTensorDescriptor_t statisticDesc, cudnnTensorDescriptor_t xDesc,
                                              cudnnNormMode_t mode, int groups) {
  return asBatchNorm(
      mode, CUDNN_NORM_OPS_NORM, CUDNN_NORM_ALGO_STANDARD, groups, nullptr, nullptr, [&](auto how, auto) {
        const cudnnStatus_t status = cudnnDeriveBNTensorDescriptor(parameterDesc, xDesc, how);
        return status != CUDNN_STATUS_SUCCESS ? status : cudnnDeriveBNTensorDescriptor(statisticDesc, xDesc, how);
      });
}

cudnnStatus_t cudnnNormalizationForwardInference(cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops,
                                                 cudnnNormAlgo_t algo, const void* alpha, const void* beta,
                                                 cudnnTensorDescriptor_t xDesc, const void* x,
                                                 cudnnTensorDescriptor_t parameterDesc, const void* scale,
                                                 const void* bias, cudnnTensorDescriptor_t statisticDesc,
                                                 const void* mean, const void* variance, cudnnTensorDescriptor_t zDesc,
                                                 const void* z, cudnnActivationDescriptor_t activation,
                                                 cudnnTensorDescriptor_t yDesc, void* y, double epsilon, int groups) {
  return asBatchNorm(mode, ops, algo, groups, parameterDesc, statisticDesc, [&](auto how, auto fused) {
    return normalizeWithEstimates(handle, how, fused, alpha, beta, xDesc, x, zDesc, z, yDesc, y, parameterDesc, scale,
                                  bias, mean, variance, epsilon, activation);
  });
}

cudnnStatus_t cudnnNormalizationForwardTraining(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, const void* alpha,
    const void* beta, cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t parameterDesc,
    const void* scale, const void* bias, double averageFactor, cudnnTensorDescriptor_t statisticDesc, void* runningMean,
    void* runningVariance, double epsilon, void* savedMean, void* savedInverseDeviation,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t zDesc, const void* z, cudnnTensorDescriptor_t yDesc,
    void* y, void* workspace, size_t workspaceBytes, void* reserve, size_t reserveBytes, int groups) {
  return asBatchNorm(mode, ops, algo, groups, parameterDesc, statisticDesc, [&](auto how, auto fused) {
    return cudnnBatchNormalizationForwardTrainingEx(handle, how, fused, alpha, beta, xDesc, x, zDesc, z, yDesc, y,
                                                    parameterDesc, scale, bias, averageFactor, runningMean,
                                                    runningVariance, epsilon, savedMean, savedInverseDeviation,
                                                    activation, workspace, workspaceBytes, reserve, reserveBytes);
  });
}

cudnnStatus_t cudnnNormalizationBackward(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, const void* dataAlpha,
    const void* dataBeta, const void* parameterAlpha, const void* parameterBeta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc, const void* dy,
    cudnnTensorDescriptor_t dzDesc, void* dz, cudnnTensorDescriptor_t dxDesc, void* dx,
    cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias, void* dScale, void* dBias,
    double epsilon, cudnnTensorDescriptor_t statisticDesc, const void* savedMean, const void* savedInverseDeviation,
    cudnnActivationDescriptor_t activation, void* workspace, size_t workspaceBytes, void* reserve, size_t reserveBytes,
    int groups) {
  return asBatchNorm(mode, ops, algo, groups, parameterDesc, statisticDesc, [&](auto how, auto fused) {
    return cudnnBatchNormalizationBackwardEx(handle, how, fused, dataAlpha, dataBeta, parameterAlpha, parameterBeta,
                                             xDesc, x, yDesc, y, dyDesc, dy, dzDesc, dz, dxDesc, dx, parameterDesc,
                                             scale, bias, dScale, dBias, epsilon, savedMean, savedInverseDeviation,
                                             activation, workspace, workspaceBytes, reserve, reserveBytes);
  });
}

cudnnStatus_t cudnnGetNormalizationTrainingReserveSpaceSize(cudnnHandle_t handle, cudnnNormMode_t mode,
                                                            cudnnNormOps_t ops, cudnnNormAlgo_t algo,
                                                            cudnnActivationDescriptor_t activation,
                                                            cudnnTensorDescriptor_t xDesc, size_t* bytes, int groups) {
  return asBatchNorm(mode, ops, algo, groups, nullptr, nullptr, [&](auto how, auto fused) {
    return cudnnGetBatchNormalizationTrainingExReserveSpaceSize(handle, how, fused, activation, xDesc, bytes);
  });
}

cudnnStatus_t cudnnGetNormalizationForwardTrainingWorkspaceSize(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t zDesc, cudnnTensorDescriptor_t yDesc, cudnnTensorDescriptor_t parameterDesc,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t statisticDesc, size_t* bytes, int groups) {
  return asBatchNorm(mode, ops, algo, groups, parameterDesc, statisticDesc, [&](auto how, auto fused) {
    return cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(handle, how, fused, xDesc, zDesc, yDesc,
                                                                    parameterDesc, activation, bytes);
  });
}

cudnnStatus_t cudnnGetNormalizationBackwardWorkspaceSize(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t yDesc, cudnnTensorDescriptor_t dyDesc, cudnnTensorDescriptor_t dzDesc,
    cudnnTensorDescriptor_t dxDesc, cudnnTensorDescriptor_t parameterDesc, cudnnActivationDescriptor_t activation,
    cudnnTensorDescriptor_t statisticDesc, size_t* bytes, int groups) {
  return asBatchNorm(mode, ops, algo, groups, parameterDesc, statisticDesc, [&](auto how, auto fused) {
    return cudnnGetBatchNormalizationBackwardExWorkspaceSize(handle, how, fused, xDesc, yDesc, dyDesc, dzDesc, dxDesc,
                                                             parameterDesc, activation, bytes);
  });
}
