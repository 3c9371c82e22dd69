/* cuDNN: the training passes of every layer but convolution. */
#ifndef CUDNN_OPS_TRAIN_H_
#define CUDNN_OPS_TRAIN_H_

#include "cudnn_ops_infer.h"

#define CUDNN_OPS_TRAIN_MAJOR CUDNN_MAJOR
#define CUDNN_OPS_TRAIN_MINOR CUDNN_MINOR
#define CUDNN_OPS_TRAIN_PATCH CUDNN_PATCHLEVEL

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode,
                                   const void* alpha, cudnnTensorDescriptor_t yDesc, const void* y,
                                   cudnnTensorDescriptor_t dyDesc, const void* dy, const void* beta,
                                   cudnnTensorDescriptor_t dxDesc, void* dx);
cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t desc, const void* alpha,
                                   cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc,
                                   const void* dy, cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                   cudnnTensorDescriptor_t dxDesc, void* dx);
cudnnStatus_t cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t desc, const void* alpha,
                                      cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc,
                                      const void* dy, cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                      cudnnTensorDescriptor_t dxDesc, void* dx);
cudnnStatus_t cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc, cudnnLRNMode_t mode,
                                           const void* alpha, cudnnTensorDescriptor_t yDesc, const void* y,
                                           cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                           cudnnTensorDescriptor_t dxDesc, void* dx);
cudnnStatus_t cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t desc, cudnnTensorDescriptor_t dyDesc,
                                   const void* dy, cudnnTensorDescriptor_t dxDesc, void* dx, void* reserve,
                                   size_t reserveBytes);

cudnnStatus_t cudnnBatchNormalizationForwardTraining(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha,
                                                     const void* beta, cudnnTensorDescriptor_t xDesc, const void* x,
                                                     cudnnTensorDescriptor_t yDesc, void* y,
                                                     cudnnTensorDescriptor_t parameterDesc, const void* scale,
                                                     const void* bias, double averageFactor, void* runningMean,
                                                     void* runningVariance, double epsilon, void* savedMean,
                                                     void* savedInverseDeviation);
cudnnStatus_t cudnnBatchNormalizationBackward(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* dataAlpha,
                                              const void* dataBeta, const void* parameterAlpha,
                                              const void* parameterBeta, cudnnTensorDescriptor_t xDesc, const void* x,
                                              cudnnTensorDescriptor_t dyDesc, const void* dy,
                                              cudnnTensorDescriptor_t dxDesc, void* dx,
                                              cudnnTensorDescriptor_t parameterDesc, const void* scale, void* dScale,
                                              void* dBias, double epsilon, const void* savedMean,
                                              const void* savedInverseDeviation);

cudnnStatus_t cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t zDesc, cudnnTensorDescriptor_t yDesc, cudnnTensorDescriptor_t parameterDesc,
    cudnnActivationDescriptor_t activation, size_t* bytes);
cudnnStatus_t cudnnGetBatchNormalizationBackwardExWorkspaceSize(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t yDesc, cudnnTensorDescriptor_t dyDesc, cudnnTensorDescriptor_t dzDesc,
    cudnnTensorDescriptor_t dxDesc, cudnnTensorDescriptor_t parameterDesc, cudnnActivationDescriptor_t activation,
    size_t* bytes);
cudnnStatus_t cudnnGetBatchNormalizationTrainingExReserveSpaceSize(cudnnHandle_t handle, cudnnBatchNormMode_t mode,
                                                                   cudnnBatchNormOps_t ops,
                                                                   cudnnActivationDescriptor_t activation,
                                                                   cudnnTensorDescriptor_t xDesc, size_t* bytes);
cudnnStatus_t cudnnBatchNormalizationForwardTrainingEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* alpha, const void* beta,
    cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t zDesc, const void* z,
    cudnnTensorDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias,
    double averageFactor, void* runningMean, void* runningVariance, double epsilon, void* savedMean,
    void* savedInverseDeviation, cudnnActivationDescriptor_t activation, void* workspace, size_t workspaceBytes,
    void* reserve, size_t reserveBytes);
cudnnStatus_t cudnnBatchNormalizationBackwardEx(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops, const void* dataAlpha,
    const void* dataBeta, const void* parameterAlpha, const void* parameterBeta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc, const void* dy,
    cudnnTensorDescriptor_t dzDesc, void* dz, cudnnTensorDescriptor_t dxDesc, void* dx,
    cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias, void* dScale, void* dBias,
    double epsilon, const void* savedMean, const void* savedInverseDeviation, cudnnActivationDescriptor_t activation,
    void* workspace, size_t workspaceBytes, void* reserve, size_t reserveBytes);

cudnnStatus_t cudnnOpsTrainVersionCheck(void);

cudnnStatus_t cudnnDivisiveNormalizationBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc,
                                                 cudnnDivNormMode_t mode, const void* alpha,
                                                 cudnnTensorDescriptor_t xDesc, const void* x, const void* means,
                                                 const void* dy, void* temp, void* temp2, const void* beta,
                                                 cudnnTensorDescriptor_t dxDesc, void* dx, void* dMeans);

cudnnStatus_t cudnnGetNormalizationForwardTrainingWorkspaceSize(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t zDesc, cudnnTensorDescriptor_t yDesc, cudnnTensorDescriptor_t parameterDesc,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t statisticDesc, size_t* bytes, int groups);
cudnnStatus_t cudnnGetNormalizationBackwardWorkspaceSize(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, cudnnTensorDescriptor_t xDesc,
    cudnnTensorDescriptor_t yDesc, cudnnTensorDescriptor_t dyDesc, cudnnTensorDescriptor_t dzDesc,
    cudnnTensorDescriptor_t dxDesc, cudnnTensorDescriptor_t parameterDesc, cudnnActivationDescriptor_t activation,
    cudnnTensorDescriptor_t statisticDesc, size_t* bytes, int groups);
cudnnStatus_t cudnnGetNormalizationTrainingReserveSpaceSize(cudnnHandle_t handle, cudnnNormMode_t mode,
                                                            cudnnNormOps_t ops, cudnnNormAlgo_t algo,
                                                            cudnnActivationDescriptor_t activation,
                                                            cudnnTensorDescriptor_t xDesc, size_t* bytes, int groups);
cudnnStatus_t cudnnNormalizationForwardTraining(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, const void* alpha,
    const void* beta, cudnnTensorDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t parameterDesc,
    const void* scale, const void* bias, double averageFactor, cudnnTensorDescriptor_t statisticDesc, void* runningMean,
    void* runningVariance, double epsilon, void* savedMean, void* savedInverseDeviation,
    cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t zDesc, const void* z, cudnnTensorDescriptor_t yDesc,
    void* y, void* workspace, size_t workspaceBytes, void* reserve, size_t reserveBytes, int groups);
cudnnStatus_t cudnnNormalizationBackward(
    cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops, cudnnNormAlgo_t algo, const void* dataAlpha,
    const void* dataBeta, const void* parameterAlpha, const void* parameterBeta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t yDesc, const void* y, cudnnTensorDescriptor_t dyDesc, const void* dy,
    cudnnTensorDescriptor_t dzDesc, void* dz, cudnnTensorDescriptor_t dxDesc, void* dx,
    cudnnTensorDescriptor_t parameterDesc, const void* scale, const void* bias, void* dScale, void* dBias,
    double epsilon, cudnnTensorDescriptor_t statisticDesc, const void* savedMean, const void* savedInverseDeviation,
    cudnnActivationDescriptor_t activation, void* workspace, size_t workspaceBytes, void* reserve, size_t reserveBytes,
    int groups);

cudnnStatus_t cudnnSpatialTfGridGeneratorBackward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                                  const void* dGrid, void* dTheta);
cudnnStatus_t cudnnSpatialTfSamplerBackward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                            const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                            const void* beta, cudnnTensorDescriptor_t dxDesc, void* dx,
                                            const void* gridAlpha, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                            const void* grid, const void* gridBeta, void* dGrid);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
