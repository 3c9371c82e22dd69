/* cuDNN: handles, tensors, and the forward pass of every layer but convolution. */
#ifndef CUDNN_OPS_INFER_H_
#define CUDNN_OPS_INFER_H_

#include <stdint.h>

#define CUDNN_OPS_INFER_MAJOR CUDNN_MAJOR
#define CUDNN_OPS_INFER_MINOR CUDNN_MINOR
#define CUDNN_OPS_INFER_PATCH CUDNN_PATCHLEVEL

#include "cocl/cudnn_types.h"
#include "cuda_runtime.h"
#include "cudnn_version.h"
#include "library_types.h"

typedef struct cudnnAlgorithmUnionStruct {
  union Algorithm {
    cudnnConvolutionFwdAlgo_t convFwdAlgo;
    cudnnConvolutionBwdFilterAlgo_t convBwdFilterAlgo;
    cudnnConvolutionBwdDataAlgo_t convBwdDataAlgo;
    cudnnRNNAlgo_t RNNAlgo;
    cudnnCTCLossAlgo_t CTCLossAlgo;
  } algo;
} cudnnAlgorithm_t;

typedef enum { CUDNN_SEV_FATAL, CUDNN_SEV_ERROR, CUDNN_SEV_WARNING, CUDNN_SEV_INFO } cudnnSeverity_t;

typedef struct cudnnDebugStruct {
  unsigned cudnn_version;
  cudnnStatus_t cudnnStatus;
  unsigned time_sec;
  unsigned time_usec;
  unsigned time_delta;
  cudnnHandle_t handle;
  cudaStream_t stream;
  unsigned long long pid;
  unsigned long long tid;
  int cudaDeviceId;
  int reserved[15];
} cudnnDebug_t;

typedef void (*cudnnCallback_t)(cudnnSeverity_t severity, void* data, const cudnnDebug_t* details, const char* text);

#define CUDNN_SEV_ERROR_EN (1U << CUDNN_SEV_ERROR)
#define CUDNN_SEV_WARNING_EN (1U << CUDNN_SEV_WARNING)
#define CUDNN_SEV_INFO_EN (1U << CUDNN_SEV_INFO)

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

size_t cudnnGetVersion(void);
size_t cudnnGetCudartVersion(void);
const char* cudnnGetErrorString(cudnnStatus_t status);
cudnnStatus_t cudnnGetProperty(libraryPropertyType type, int* value);
cudnnStatus_t cudnnCreate(cudnnHandle_t* handle);
cudnnStatus_t cudnnDestroy(cudnnHandle_t handle);
cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream);
cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t* stream);

cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t* desc);
cudnnStatus_t cudnnDestroyTensorDescriptor(cudnnTensorDescriptor_t desc);
cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t desc, cudnnTensorFormat_t format, cudnnDataType_t type,
                                         int n, int c, int h, int w);
cudnnStatus_t cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t desc, cudnnDataType_t type, int n, int c, int h,
                                           int w, int nStride, int cStride, int hStride, int wStride);
cudnnStatus_t cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t desc, cudnnDataType_t* type, int* n, int* c, int* h,
                                         int* w, int* nStride, int* cStride, int* hStride, int* wStride);
cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t desc, cudnnDataType_t type, int rank,
                                         const int sizes[], const int strides[]);
cudnnStatus_t cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t desc, cudnnTensorFormat_t format,
                                           cudnnDataType_t type, int rank, const int sizes[]);
cudnnStatus_t cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t desc, int room, cudnnDataType_t* type, int* rank,
                                         int sizes[], int strides[]);
cudnnStatus_t cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t desc, size_t* bytes);

cudnnStatus_t cudnnCreateFilterDescriptor(cudnnFilterDescriptor_t* desc);
cudnnStatus_t cudnnDestroyFilterDescriptor(cudnnFilterDescriptor_t desc);
cudnnStatus_t cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t desc, cudnnDataType_t type, cudnnTensorFormat_t format,
                                         int k, int c, int h, int w);
cudnnStatus_t cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t desc, cudnnDataType_t* type,
                                         cudnnTensorFormat_t* format, int* k, int* c, int* h, int* w);
cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t desc, cudnnDataType_t type, cudnnTensorFormat_t format,
                                         int rank, const int sizes[]);
cudnnStatus_t cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t desc, int room, cudnnDataType_t* type,
                                         cudnnTensorFormat_t* format, int* rank, int sizes[]);
cudnnStatus_t cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t desc, size_t* bytes);

cudnnStatus_t cudnnTransformTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                   const void* x, const void* beta, cudnnTensorDescriptor_t yDesc, void* y);
cudnnStatus_t cudnnAddTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t aDesc, const void* a,
                             const void* beta, cudnnTensorDescriptor_t cDesc, void* c);
cudnnStatus_t cudnnSetTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t yDesc, void* y, const void* value);
cudnnStatus_t cudnnScaleTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t yDesc, void* y, const void* alpha);

cudnnStatus_t cudnnCreateOpTensorDescriptor(cudnnOpTensorDescriptor_t* desc);
cudnnStatus_t cudnnDestroyOpTensorDescriptor(cudnnOpTensorDescriptor_t desc);
cudnnStatus_t cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t desc, cudnnOpTensorOp_t op,
                                         cudnnDataType_t computeType, cudnnNanPropagation_t nans);
cudnnStatus_t cudnnGetOpTensorDescriptor(cudnnOpTensorDescriptor_t desc, cudnnOpTensorOp_t* op,
                                         cudnnDataType_t* computeType, cudnnNanPropagation_t* nans);
cudnnStatus_t cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t desc, const void* alpha1,
                            cudnnTensorDescriptor_t aDesc, const void* a, const void* alpha2,
                            cudnnTensorDescriptor_t bDesc, const void* b, const void* beta,
                            cudnnTensorDescriptor_t cDesc, void* c);

cudnnStatus_t cudnnCreateReduceTensorDescriptor(cudnnReduceTensorDescriptor_t* desc);
cudnnStatus_t cudnnDestroyReduceTensorDescriptor(cudnnReduceTensorDescriptor_t desc);
cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t desc, cudnnReduceTensorOp_t op,
                                             cudnnDataType_t computeType, cudnnNanPropagation_t nans,
                                             cudnnReduceTensorIndices_t indices, cudnnIndicesType_t indexType);
cudnnStatus_t cudnnGetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t desc, cudnnReduceTensorOp_t* op,
                                             cudnnDataType_t* computeType, cudnnNanPropagation_t* nans,
                                             cudnnReduceTensorIndices_t* indices, cudnnIndicesType_t* indexType);
cudnnStatus_t cudnnGetReductionIndicesSize(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t desc,
                                           cudnnTensorDescriptor_t aDesc, cudnnTensorDescriptor_t cDesc, size_t* bytes);
cudnnStatus_t cudnnGetReductionWorkspaceSize(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t desc,
                                             cudnnTensorDescriptor_t aDesc, cudnnTensorDescriptor_t cDesc,
                                             size_t* bytes);
cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t desc, void* indices,
                                size_t indicesBytes, void* workspace, size_t workspaceBytes, const void* alpha,
                                cudnnTensorDescriptor_t aDesc, const void* a, const void* beta,
                                cudnnTensorDescriptor_t cDesc, void* c);

cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode,
                                  const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                  cudnnTensorDescriptor_t yDesc, void* y);

cudnnStatus_t cudnnCreatePoolingDescriptor(cudnnPoolingDescriptor_t* desc);
cudnnStatus_t cudnnDestroyPoolingDescriptor(cudnnPoolingDescriptor_t desc);
cudnnStatus_t cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t desc, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int windowH, int windowW, int padH, int padW,
                                          int strideH, int strideW);
cudnnStatus_t cudnnGetPooling2dDescriptor(cudnnPoolingDescriptor_t desc, cudnnPoolingMode_t* mode,
                                          cudnnNanPropagation_t* nans, int* windowH, int* windowW, int* padH, int* padW,
                                          int* strideH, int* strideW);
cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t desc, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nans, int rank, const int windows[], const int pads[],
                                          const int strides[]);
cudnnStatus_t cudnnGetPoolingNdDescriptor(cudnnPoolingDescriptor_t desc, int room, cudnnPoolingMode_t* mode,
                                          cudnnNanPropagation_t* nans, int* rank, int windows[], int pads[],
                                          int strides[]);
cudnnStatus_t cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t desc, cudnnTensorDescriptor_t xDesc, int* n,
                                                int* c, int* h, int* w);
cudnnStatus_t cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t desc, cudnnTensorDescriptor_t xDesc, int rank,
                                                int sizes[]);
cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t desc, const void* alpha,
                                  cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                  cudnnTensorDescriptor_t yDesc, void* y);

cudnnStatus_t cudnnCreateActivationDescriptor(cudnnActivationDescriptor_t* desc);
cudnnStatus_t cudnnDestroyActivationDescriptor(cudnnActivationDescriptor_t desc);
cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t desc, cudnnActivationMode_t mode,
                                           cudnnNanPropagation_t nans, double coefficient);
cudnnStatus_t cudnnGetActivationDescriptor(cudnnActivationDescriptor_t desc, cudnnActivationMode_t* mode,
                                           cudnnNanPropagation_t* nans, double* coefficient);
cudnnStatus_t cudnnSetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t desc, double swishBeta);
cudnnStatus_t cudnnGetActivationDescriptorSwishBeta(cudnnActivationDescriptor_t desc, double* swishBeta);
cudnnStatus_t cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t desc, const void* alpha,
                                     cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                     cudnnTensorDescriptor_t yDesc, void* y);

cudnnStatus_t cudnnCreateLRNDescriptor(cudnnLRNDescriptor_t* desc);
cudnnStatus_t cudnnDestroyLRNDescriptor(cudnnLRNDescriptor_t desc);
cudnnStatus_t cudnnSetLRNDescriptor(cudnnLRNDescriptor_t desc, unsigned n, double alpha, double beta, double k);
cudnnStatus_t cudnnGetLRNDescriptor(cudnnLRNDescriptor_t desc, unsigned* n, double* alpha, double* beta, double* k);
cudnnStatus_t cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc, cudnnLRNMode_t mode,
                                          const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                          const void* beta, cudnnTensorDescriptor_t yDesc, void* y);

cudnnStatus_t cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t parameterDesc, cudnnTensorDescriptor_t xDesc,
                                            cudnnBatchNormMode_t mode);
cudnnStatus_t cudnnBatchNormalizationForwardInference(
    cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta, cudnnTensorDescriptor_t xDesc,
    const void* x, cudnnTensorDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t parameterDesc, const void* scale,
    const void* bias, const void* mean, const void* variance, double epsilon);

cudnnStatus_t cudnnCreateDropoutDescriptor(cudnnDropoutDescriptor_t* desc);
cudnnStatus_t cudnnDestroyDropoutDescriptor(cudnnDropoutDescriptor_t desc);
cudnnStatus_t cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t* bytes);
cudnnStatus_t cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t xDesc, size_t* bytes);
cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t desc, cudnnHandle_t handle, float probability,
                                        void* states, size_t stateBytes, unsigned long long seed);
cudnnStatus_t cudnnRestoreDropoutDescriptor(cudnnDropoutDescriptor_t desc, cudnnHandle_t handle, float probability,
                                            void* states, size_t stateBytes, unsigned long long seed);
cudnnStatus_t cudnnGetDropoutDescriptor(cudnnDropoutDescriptor_t desc, cudnnHandle_t handle, float* probability,
                                        void** states, unsigned long long* seed);
cudnnStatus_t cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                  const void* x, cudnnTensorDescriptor_t yDesc, void* y, void* reserve,
                                  size_t reserveBytes);

size_t cudnnGetMaxDeviceVersion(void);
cudnnStatus_t cudnnQueryRuntimeError(cudnnHandle_t handle, cudnnStatus_t* status, cudnnErrQueryMode_t mode,
                                     cudnnRuntimeTag_t* tag);
cudnnStatus_t cudnnSetCallback(unsigned mask, void* data, cudnnCallback_t callback);
cudnnStatus_t cudnnGetCallback(unsigned* mask, void** data, cudnnCallback_t* callback);
cudnnStatus_t cudnnOpsInferVersionCheck(void);

cudnnStatus_t cudnnInitTransformDest(cudnnTensorTransformDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                     cudnnTensorDescriptor_t yDesc, size_t* bytes);
cudnnStatus_t cudnnCreateTensorTransformDescriptor(cudnnTensorTransformDescriptor_t* desc);
cudnnStatus_t cudnnSetTensorTransformDescriptor(cudnnTensorTransformDescriptor_t desc, uint32_t rank,
                                                cudnnTensorFormat_t format, const int32_t before[],
                                                const int32_t after[], const uint32_t folds[],
                                                cudnnFoldingDirection_t direction);
cudnnStatus_t cudnnGetTensorTransformDescriptor(cudnnTensorTransformDescriptor_t desc, uint32_t room,
                                                cudnnTensorFormat_t* format, int32_t before[], int32_t after[],
                                                uint32_t folds[], cudnnFoldingDirection_t* direction);
cudnnStatus_t cudnnDestroyTensorTransformDescriptor(cudnnTensorTransformDescriptor_t desc);
cudnnStatus_t cudnnTransformTensorEx(cudnnHandle_t handle, cudnnTensorTransformDescriptor_t desc, const void* alpha,
                                     cudnnTensorDescriptor_t xDesc, const void* x, const void* beta,
                                     cudnnTensorDescriptor_t yDesc, void* y);
cudnnStatus_t cudnnTransformFilter(cudnnHandle_t handle, cudnnTensorTransformDescriptor_t desc, const void* alpha,
                                   cudnnFilterDescriptor_t xDesc, const void* x, const void* beta,
                                   cudnnFilterDescriptor_t yDesc, void* y);

cudnnStatus_t cudnnDivisiveNormalizationForward(cudnnHandle_t handle, cudnnLRNDescriptor_t desc,
                                                cudnnDivNormMode_t mode, const void* alpha,
                                                cudnnTensorDescriptor_t xDesc, const void* x, const void* means,
                                                void* temp, void* temp2, const void* beta,
                                                cudnnTensorDescriptor_t yDesc, void* y);

cudnnStatus_t cudnnDeriveNormTensorDescriptor(cudnnTensorDescriptor_t parameterDesc,
                                              cudnnTensorDescriptor_t statisticDesc, cudnnTensorDescriptor_t xDesc,
                                              cudnnNormMode_t mode, int groups);
cudnnStatus_t cudnnNormalizationForwardInference(cudnnHandle_t handle, cudnnNormMode_t mode, cudnnNormOps_t ops,
                                                 cudnnNormAlgo_t algo, const void* alpha, const void* beta,
                                                 cudnnTensorDescriptor_t xDesc, const void* x,
                                                 cudnnTensorDescriptor_t parameterDesc, const void* scale,
                                                 const void* bias, cudnnTensorDescriptor_t statisticDesc,
                                                 const void* mean, const void* variance, cudnnTensorDescriptor_t zDesc,
                                                 const void* z, cudnnActivationDescriptor_t activation,
                                                 cudnnTensorDescriptor_t yDesc, void* y, double epsilon, int groups);

cudnnStatus_t cudnnCreateSpatialTransformerDescriptor(cudnnSpatialTransformerDescriptor_t* desc);
cudnnStatus_t cudnnSetSpatialTransformerNdDescriptor(cudnnSpatialTransformerDescriptor_t desc,
                                                     cudnnSamplerType_t sampler, cudnnDataType_t type, int rank,
                                                     const int sizes[]);
cudnnStatus_t cudnnDestroySpatialTransformerDescriptor(cudnnSpatialTransformerDescriptor_t desc);
cudnnStatus_t cudnnSpatialTfGridGeneratorForward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                                 const void* theta, void* grid);
cudnnStatus_t cudnnSpatialTfSamplerForward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                           const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                           const void* grid, const void* beta, cudnnTensorDescriptor_t yDesc, void* y);

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cudnn_ops_infer.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
