/* cuDNN: the training passes of recurrent networks and attention, and CTC loss. */
#ifndef CUDNN_ADV_TRAIN_H_
#define CUDNN_ADV_TRAIN_H_

#include "cudnn_adv_infer.h"
#include "cudnn_ops_train.h"

#define CUDNN_ADV_TRAIN_MAJOR CUDNN_MAJOR
#define CUDNN_ADV_TRAIN_MINOR CUDNN_MINOR
#define CUDNN_ADV_TRAIN_PATCH CUDNN_PATCHLEVEL

typedef enum { CUDNN_WGRAD_MODE_ADD, CUDNN_WGRAD_MODE_SET } cudnnWgradMode_t;

typedef enum { CUDNN_LOSS_NORMALIZATION_NONE, CUDNN_LOSS_NORMALIZATION_SOFTMAX } cudnnLossNormalizationMode_t;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cudnnStatus_t cudnnAdvTrainVersionCheck(void);

cudnnStatus_t cudnnCreateCTCLossDescriptor(cudnnCTCLossDescriptor_t* desc);
cudnnStatus_t cudnnSetCTCLossDescriptor(cudnnCTCLossDescriptor_t desc, cudnnDataType_t computeType);
cudnnStatus_t cudnnSetCTCLossDescriptorEx(cudnnCTCLossDescriptor_t desc, cudnnDataType_t computeType,
                                          cudnnLossNormalizationMode_t normalization, cudnnNanPropagation_t nans);
cudnnStatus_t cudnnSetCTCLossDescriptor_v8(cudnnCTCLossDescriptor_t desc, cudnnDataType_t computeType,
                                           cudnnLossNormalizationMode_t normalization, cudnnNanPropagation_t nans,
                                           int maxLabelLength);
cudnnStatus_t cudnnGetCTCLossDescriptor(cudnnCTCLossDescriptor_t desc, cudnnDataType_t* computeType);
cudnnStatus_t cudnnGetCTCLossDescriptorEx(cudnnCTCLossDescriptor_t desc, cudnnDataType_t* computeType,
                                          cudnnLossNormalizationMode_t* normalization, cudnnNanPropagation_t* nans);
cudnnStatus_t cudnnGetCTCLossDescriptor_v8(cudnnCTCLossDescriptor_t desc, cudnnDataType_t* computeType,
                                           cudnnLossNormalizationMode_t* normalization, cudnnNanPropagation_t* nans,
                                           int* maxLabelLength);
cudnnStatus_t cudnnDestroyCTCLossDescriptor(cudnnCTCLossDescriptor_t desc);
cudnnStatus_t cudnnCTCLoss(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc, const void* x, const int hostLabels[],
                           const int hostLabelLengths[], const int hostInputLengths[], void* costs,
                           cudnnTensorDescriptor_t dxDesc, void* dx, cudnnCTCLossAlgo_t algo,
                           cudnnCTCLossDescriptor_t desc, void* workspace, size_t workspaceBytes);
cudnnStatus_t cudnnCTCLoss_v8(cudnnHandle_t handle, cudnnCTCLossAlgo_t algo, cudnnCTCLossDescriptor_t desc,
                              cudnnTensorDescriptor_t xDesc, const void* x, const int labels[],
                              const int labelLengths[], const int inputLengths[], void* costs,
                              cudnnTensorDescriptor_t dxDesc, void* dx, size_t workspaceBytes, void* workspace);
cudnnStatus_t cudnnGetCTCLossWorkspaceSize(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                           cudnnTensorDescriptor_t dxDesc, const int* labels, const int* labelLengths,
                                           const int* inputLengths, cudnnCTCLossAlgo_t algo,
                                           cudnnCTCLossDescriptor_t desc, size_t* bytes);
cudnnStatus_t cudnnGetCTCLossWorkspaceSize_v8(cudnnHandle_t handle, cudnnCTCLossAlgo_t algo,
                                              cudnnCTCLossDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                              cudnnTensorDescriptor_t dxDesc, size_t* bytes);

cudnnStatus_t cudnnRNNBackwardData_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, const int32_t deviceLengths[],
                                      cudnnRNNDataDescriptor_t yDesc, const void* y, const void* dy,
                                      cudnnRNNDataDescriptor_t xDesc, void* dx, cudnnTensorDescriptor_t hDesc,
                                      const void* hx, const void* dhy, void* dhx, cudnnTensorDescriptor_t cDesc,
                                      const void* cx, const void* dcy, void* dcx, size_t weightBytes, const void* w,
                                      size_t workspaceBytes, void* workspace, size_t reserveBytes, void* reserve);
cudnnStatus_t cudnnRNNBackwardWeights_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnWgradMode_t mode,
                                         const int32_t deviceLengths[], cudnnRNNDataDescriptor_t xDesc, const void* x,
                                         cudnnTensorDescriptor_t hDesc, const void* hx, cudnnRNNDataDescriptor_t yDesc,
                                         const void* y, size_t weightBytes, void* dw, size_t workspaceBytes,
                                         void* workspace, size_t reserveBytes, void* reserve);

/* From cuDNN 7. */
cudnnStatus_t cudnnRNNForwardTraining(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                      const cudnnTensorDescriptor_t* xDesc, const void* x,
                                      cudnnTensorDescriptor_t hxDesc, const void* hx, cudnnTensorDescriptor_t cxDesc,
                                      const void* cx, cudnnFilterDescriptor_t wDesc, const void* w,
                                      const cudnnTensorDescriptor_t* yDesc, void* y, cudnnTensorDescriptor_t hyDesc,
                                      void* hy, cudnnTensorDescriptor_t cyDesc, void* cy, void* workspace,
                                      size_t workspaceBytes, void* reserve, size_t reserveBytes);
cudnnStatus_t cudnnRNNBackwardData(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                   const cudnnTensorDescriptor_t* yDesc, const void* y,
                                   const cudnnTensorDescriptor_t* dyDesc, const void* dy,
                                   cudnnTensorDescriptor_t dhyDesc, const void* dhy, cudnnTensorDescriptor_t dcyDesc,
                                   const void* dcy, cudnnFilterDescriptor_t wDesc, const void* w,
                                   cudnnTensorDescriptor_t hxDesc, const void* hx, cudnnTensorDescriptor_t cxDesc,
                                   const void* cx, const cudnnTensorDescriptor_t* dxDesc, void* dx,
                                   cudnnTensorDescriptor_t dhxDesc, void* dhx, cudnnTensorDescriptor_t dcxDesc,
                                   void* dcx, void* workspace, size_t workspaceBytes, void* reserve,
                                   size_t reserveBytes);
cudnnStatus_t cudnnRNNBackwardWeights(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                      const cudnnTensorDescriptor_t* xDesc, const void* x,
                                      cudnnTensorDescriptor_t hxDesc, const void* hx,
                                      const cudnnTensorDescriptor_t* yDesc, const void* y, const void* workspace,
                                      size_t workspaceBytes, cudnnFilterDescriptor_t dwDesc, void* dw,
                                      const void* reserve, size_t reserveBytes);
cudnnStatus_t cudnnRNNForwardTrainingEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNDataDescriptor_t xDesc,
                                        const void* x, cudnnTensorDescriptor_t hxDesc, const void* hx,
                                        cudnnTensorDescriptor_t cxDesc, const void* cx, cudnnFilterDescriptor_t wDesc,
                                        const void* w, cudnnRNNDataDescriptor_t yDesc, void* y,
                                        cudnnTensorDescriptor_t hyDesc, void* hy, cudnnTensorDescriptor_t cyDesc,
                                        void* cy, cudnnRNNDataDescriptor_t kDesc, const void* keys,
                                        cudnnRNNDataDescriptor_t cDesc, void* cAttn, cudnnRNNDataDescriptor_t iDesc,
                                        void* iAttn, cudnnRNNDataDescriptor_t qDesc, void* queries, void* workspace,
                                        size_t workspaceBytes, void* reserve, size_t reserveBytes);
cudnnStatus_t cudnnRNNBackwardDataEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNDataDescriptor_t yDesc,
                                     const void* y, cudnnRNNDataDescriptor_t dyDesc, const void* dy,
                                     cudnnRNNDataDescriptor_t dcDesc, const void* dcAttn,
                                     cudnnTensorDescriptor_t dhyDesc, const void* dhy, cudnnTensorDescriptor_t dcyDesc,
                                     const void* dcy, cudnnFilterDescriptor_t wDesc, const void* w,
                                     cudnnTensorDescriptor_t hxDesc, const void* hx, cudnnTensorDescriptor_t cxDesc,
                                     const void* cx, cudnnRNNDataDescriptor_t dxDesc, void* dx,
                                     cudnnTensorDescriptor_t dhxDesc, void* dhx, cudnnTensorDescriptor_t dcxDesc,
                                     void* dcx, cudnnRNNDataDescriptor_t dkDesc, void* dkeys, void* workspace,
                                     size_t workspaceBytes, void* reserve, size_t reserveBytes);
cudnnStatus_t cudnnRNNBackwardWeightsEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNDataDescriptor_t xDesc,
                                        const void* x, cudnnTensorDescriptor_t hxDesc, const void* hx,
                                        cudnnRNNDataDescriptor_t yDesc, const void* y, void* workspace,
                                        size_t workspaceBytes, cudnnFilterDescriptor_t dwDesc, void* dw, void* reserve,
                                        size_t reserveBytes);

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cudnn_adv_train.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
