#pragma once

#include "runtime/libraries/dnn/tensor.h"

namespace cocl::dnn {

// cudnnBatchNormalizationForwardInference, with the fusions that training has.
cudnnStatus_t normalizeWithEstimates(cudnnHandle_t handle, cudnnBatchNormMode_t mode, cudnnBatchNormOps_t ops,
                                     const void* alpha, const void* beta, cudnnTensorDescriptor_t xDesc, const void* x,
                                     cudnnTensorDescriptor_t zDesc, const void* z, cudnnTensorDescriptor_t yDesc,
                                     void* y, cudnnTensorDescriptor_t parameterDesc, const void* scale,
                                     const void* bias, const void* mean, const void* variance, double epsilon,
                                     cudnnActivationDescriptor_t activation);

}  // namespace cocl::dnn
