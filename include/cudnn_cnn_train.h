/* cuDNN: the gradients of a convolution for its filter and its bias. */
#ifndef CUDNN_CNN_TRAIN_H_
#define CUDNN_CNN_TRAIN_H_

#include "cudnn_cnn_infer.h"
#include "cudnn_ops_train.h"

#define CUDNN_CNN_TRAIN_MAJOR CUDNN_MAJOR
#define CUDNN_CNN_TRAIN_MINOR CUDNN_MINOR
#define CUDNN_CNN_TRAIN_PATCH CUDNN_PATCHLEVEL

typedef struct cudnnConvolutionBwdFilterAlgoPerfStruct {
  cudnnConvolutionBwdFilterAlgo_t algo;
  cudnnStatus_t status;
  float time;
  size_t memory;
  cudnnDeterminism_t determinism;
  cudnnMathType_t mathType;
  int reserved[3];
} cudnnConvolutionBwdFilterAlgoPerf_t;

/* From cuDNN 7. */
typedef enum {
  CUDNN_CONVOLUTION_BWD_FILTER_NO_WORKSPACE = 0,
  CUDNN_CONVOLUTION_BWD_FILTER_PREFER_FASTEST = 1,
  CUDNN_CONVOLUTION_BWD_FILTER_SPECIFY_WORKSPACE_LIMIT = 2
} coclConvolutionBwdFilterPreference_t;

#ifdef __COCL__
typedef coclConvolutionBwdFilterPreference_t cudnnConvolutionBwdFilterPreference_t;
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cudnnStatus_t cudnnGetConvolutionBackwardFilterAlgorithmMaxCount(cudnnHandle_t handle, int* count);
cudnnStatus_t cudnnGetConvolutionBackwardFilterAlgorithm(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                         cudnnTensorDescriptor_t dyDesc,
                                                         cudnnConvolutionDescriptor_t desc,
                                                         cudnnFilterDescriptor_t dwDesc,
                                                         coclConvolutionBwdFilterPreference_t preference, size_t limit,
                                                         cudnnConvolutionBwdFilterAlgo_t* algo);
cudnnStatus_t cudnnGetConvolutionBackwardFilterAlgorithm_v7(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                            cudnnTensorDescriptor_t dyDesc,
                                                            cudnnConvolutionDescriptor_t desc,
                                                            cudnnFilterDescriptor_t dwDesc, int room, int* count,
                                                            cudnnConvolutionBwdFilterAlgoPerf_t* results);
cudnnStatus_t cudnnFindConvolutionBackwardFilterAlgorithm(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                          cudnnTensorDescriptor_t dyDesc,
                                                          cudnnConvolutionDescriptor_t desc,
                                                          cudnnFilterDescriptor_t dwDesc, int room, int* count,
                                                          cudnnConvolutionBwdFilterAlgoPerf_t* results);
cudnnStatus_t cudnnFindConvolutionBackwardFilterAlgorithmEx(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                            const void* x, cudnnTensorDescriptor_t dyDesc,
                                                            const void* dy, cudnnConvolutionDescriptor_t desc,
                                                            cudnnFilterDescriptor_t dwDesc, void* dw, int room,
                                                            int* count, cudnnConvolutionBwdFilterAlgoPerf_t* results,
                                                            void* workspace, size_t workspaceBytes);
cudnnStatus_t cudnnGetConvolutionBackwardFilterWorkspaceSize(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                             cudnnTensorDescriptor_t dyDesc,
                                                             cudnnConvolutionDescriptor_t desc,
                                                             cudnnFilterDescriptor_t dwDesc,
                                                             cudnnConvolutionBwdFilterAlgo_t algo, size_t* bytes);
cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                             const void* x, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                             cudnnConvolutionDescriptor_t desc, cudnnConvolutionBwdFilterAlgo_t algo,
                                             void* workspace, size_t workspaceBytes, const void* beta,
                                             cudnnFilterDescriptor_t dwDesc, void* dw);

cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t dyDesc,
                                           const void* dy, const void* beta, cudnnTensorDescriptor_t dbDesc, void* db);

cudnnStatus_t cudnnCnnTrainVersionCheck(void);

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cudnn_cnn_train.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
