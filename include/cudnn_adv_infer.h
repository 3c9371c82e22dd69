/* cuDNN: recurrent networks and attention. */
#ifndef CUDNN_ADV_INFER_H_
#define CUDNN_ADV_INFER_H_

#include "cudnn_ops_infer.h"

#define CUDNN_ADV_INFER_MAJOR CUDNN_MAJOR
#define CUDNN_ADV_INFER_MINOR CUDNN_MINOR
#define CUDNN_ADV_INFER_PATCH CUDNN_PATCHLEVEL

#define CUDNN_RNN_PADDED_IO_DISABLED 0
#define CUDNN_RNN_PADDED_IO_ENABLED 1U

#define CUDNN_SEQDATA_DIM_COUNT 4
#define CUDNN_ATTN_WKIND_COUNT 8
#define CUDNN_ATTN_QUERYMAP_ALL_TO_ONE 0
#define CUDNN_ATTN_QUERYMAP_ONE_TO_ONE 1U
#define CUDNN_ATTN_DISABLE_PROJ_BIASES 0
#define CUDNN_ATTN_ENABLE_PROJ_BIASES 2U

typedef unsigned cudnnRNNPaddingMode_t;
typedef struct cudnnRNNStruct* cudnnRNNDescriptor_t;
typedef struct cudnnPersistentRNNPlan* cudnnPersistentRNNPlan_t;
typedef struct cudnnRNNDataStruct* cudnnRNNDataDescriptor_t;
typedef struct cudnnSeqDataStruct* cudnnSeqDataDescriptor_t;
typedef unsigned cudnnAttnQueryMap_t;
typedef struct cudnnAttnStruct* cudnnAttnDescriptor_t;

typedef enum { CUDNN_FWD_MODE_INFERENCE, CUDNN_FWD_MODE_TRAINING } cudnnForwardMode_t;

typedef enum { CUDNN_RNN_RELU, CUDNN_RNN_TANH, CUDNN_LSTM, CUDNN_GRU } cudnnRNNMode_t;

typedef enum {
  CUDNN_RNN_NO_BIAS,
  CUDNN_RNN_SINGLE_INP_BIAS,
  CUDNN_RNN_DOUBLE_BIAS,
  CUDNN_RNN_SINGLE_REC_BIAS
} cudnnRNNBiasMode_t;

typedef enum { CUDNN_UNIDIRECTIONAL, CUDNN_BIDIRECTIONAL } cudnnDirectionMode_t;

typedef enum { CUDNN_LINEAR_INPUT, CUDNN_SKIP_INPUT } cudnnRNNInputMode_t;

typedef enum { CUDNN_RNN_CLIP_NONE, CUDNN_RNN_CLIP_MINMAX } cudnnRNNClipMode_t;

typedef enum {
  CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED,
  CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED,
  CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED
} cudnnRNNDataLayout_t;

typedef enum {
  CUDNN_SEQDATA_TIME_DIM,
  CUDNN_SEQDATA_BATCH_DIM,
  CUDNN_SEQDATA_BEAM_DIM,
  CUDNN_SEQDATA_VECT_DIM
} cudnnSeqDataAxis_t;

typedef enum {
  CUDNN_MH_ATTN_Q_WEIGHTS,
  CUDNN_MH_ATTN_K_WEIGHTS,
  CUDNN_MH_ATTN_V_WEIGHTS,
  CUDNN_MH_ATTN_O_WEIGHTS,
  CUDNN_MH_ATTN_Q_BIASES,
  CUDNN_MH_ATTN_K_BIASES,
  CUDNN_MH_ATTN_V_BIASES,
  CUDNN_MH_ATTN_O_BIASES
} cudnnMultiHeadAttnWeightKind_t;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cudnnStatus_t cudnnAdvInferVersionCheck(void);

cudnnStatus_t cudnnCreateRNNDataDescriptor(cudnnRNNDataDescriptor_t* desc);
cudnnStatus_t cudnnDestroyRNNDataDescriptor(cudnnRNNDataDescriptor_t desc);
cudnnStatus_t cudnnSetRNNDataDescriptor(cudnnRNNDataDescriptor_t desc, cudnnDataType_t type,
                                        cudnnRNNDataLayout_t layout, int steps, int batch, int vectorSize,
                                        const int lengths[], void* filling);
cudnnStatus_t cudnnGetRNNDataDescriptor(cudnnRNNDataDescriptor_t desc, cudnnDataType_t* type,
                                        cudnnRNNDataLayout_t* layout, int* steps, int* batch, int* vectorSize, int room,
                                        int lengths[], void* filling);

cudnnStatus_t cudnnCreateRNNDescriptor(cudnnRNNDescriptor_t* desc);
cudnnStatus_t cudnnDestroyRNNDescriptor(cudnnRNNDescriptor_t desc);
cudnnStatus_t cudnnSetRNNDescriptor_v8(cudnnRNNDescriptor_t desc, cudnnRNNAlgo_t algo, cudnnRNNMode_t cell,
                                       cudnnRNNBiasMode_t biasMode, cudnnDirectionMode_t direction,
                                       cudnnRNNInputMode_t inputMode, cudnnDataType_t type, cudnnDataType_t computeType,
                                       cudnnMathType_t mathType, int32_t inputSize, int32_t hiddenSize,
                                       int32_t projectionSize, int32_t layers, cudnnDropoutDescriptor_t dropout,
                                       uint32_t flags);
cudnnStatus_t cudnnGetRNNDescriptor_v8(cudnnRNNDescriptor_t desc, cudnnRNNAlgo_t* algo, cudnnRNNMode_t* cell,
                                       cudnnRNNBiasMode_t* biasMode, cudnnDirectionMode_t* direction,
                                       cudnnRNNInputMode_t* inputMode, cudnnDataType_t* type,
                                       cudnnDataType_t* computeType, cudnnMathType_t* mathType, int32_t* inputSize,
                                       int32_t* hiddenSize, int32_t* projectionSize, int32_t* layers,
                                       cudnnDropoutDescriptor_t* dropout, uint32_t* flags);
cudnnStatus_t cudnnRNNSetClip_v8(cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t mode, cudnnNanPropagation_t nans,
                                 double least, double greatest);
cudnnStatus_t cudnnRNNGetClip_v8(cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t* mode, cudnnNanPropagation_t* nans,
                                 double* least, double* greatest);
cudnnStatus_t cudnnBuildRNNDynamic(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int batch);
cudnnStatus_t cudnnGetRNNTempSpaceSizes(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnForwardMode_t mode,
                                        cudnnRNNDataDescriptor_t xDesc, size_t* workspaceBytes, size_t* reserveBytes);
cudnnStatus_t cudnnGetRNNWeightSpaceSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, size_t* weightBytes);
cudnnStatus_t cudnnGetRNNWeightParams(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int32_t pseudoLayer,
                                      size_t weightBytes, const void* w, int32_t matrix,
                                      cudnnTensorDescriptor_t matrixDesc, void** matrixAddress,
                                      cudnnTensorDescriptor_t biasDesc, void** biasAddress);
cudnnStatus_t cudnnRNNForward(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnForwardMode_t mode,
                              const int32_t deviceLengths[], cudnnRNNDataDescriptor_t xDesc, const void* x,
                              cudnnRNNDataDescriptor_t yDesc, void* y, cudnnTensorDescriptor_t hDesc, const void* hx,
                              void* hy, cudnnTensorDescriptor_t cDesc, const void* cx, void* cy, size_t weightBytes,
                              const void* w, size_t workspaceBytes, void* workspace, size_t reserveBytes,
                              void* reserve);

/* From cuDNN 7. */
cudnnStatus_t cudnnSetRNNDescriptor_v6(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int hiddenSize, int layers,
                                       cudnnDropoutDescriptor_t dropout, cudnnRNNInputMode_t inputMode,
                                       cudnnDirectionMode_t direction, cudnnRNNMode_t cell, cudnnRNNAlgo_t algo,
                                       cudnnDataType_t computeType);
cudnnStatus_t cudnnGetRNNDescriptor_v6(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int* hiddenSize, int* layers,
                                       cudnnDropoutDescriptor_t* dropout, cudnnRNNInputMode_t* inputMode,
                                       cudnnDirectionMode_t* direction, cudnnRNNMode_t* cell, cudnnRNNAlgo_t* algo,
                                       cudnnDataType_t* computeType);
cudnnStatus_t cudnnSetRNNMatrixMathType(cudnnRNNDescriptor_t desc, cudnnMathType_t mathType);
cudnnStatus_t cudnnGetRNNMatrixMathType(cudnnRNNDescriptor_t desc, cudnnMathType_t* mathType);
cudnnStatus_t cudnnSetRNNBiasMode(cudnnRNNDescriptor_t desc, cudnnRNNBiasMode_t biasMode);
cudnnStatus_t cudnnGetRNNBiasMode(cudnnRNNDescriptor_t desc, cudnnRNNBiasMode_t* biasMode);
cudnnStatus_t cudnnRNNSetClip(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t mode,
                              cudnnNanPropagation_t nans, double least, double greatest);
cudnnStatus_t cudnnRNNGetClip(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnRNNClipMode_t* mode,
                              cudnnNanPropagation_t* nans, double* least, double* greatest);
cudnnStatus_t cudnnSetRNNProjectionLayers(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int projectionSize,
                                          int outputProjectionSize);
cudnnStatus_t cudnnGetRNNProjectionLayers(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int* projectionSize,
                                          int* outputProjectionSize);
cudnnStatus_t cudnnCreatePersistentRNNPlan(cudnnRNNDescriptor_t desc, int batch, cudnnDataType_t type,
                                           cudnnPersistentRNNPlan_t* plan);
cudnnStatus_t cudnnDestroyPersistentRNNPlan(cudnnPersistentRNNPlan_t plan);
cudnnStatus_t cudnnSetPersistentRNNPlan(cudnnRNNDescriptor_t desc, cudnnPersistentRNNPlan_t plan);
cudnnStatus_t cudnnGetRNNWorkspaceSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                       const cudnnTensorDescriptor_t* xDesc, size_t* bytes);
cudnnStatus_t cudnnGetRNNTrainingReserveSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                             const cudnnTensorDescriptor_t* xDesc, size_t* bytes);
cudnnStatus_t cudnnGetRNNParamsSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                    size_t* bytes, cudnnDataType_t type);
cudnnStatus_t cudnnGetRNNLinLayerMatrixParams(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int pseudoLayer,
                                              cudnnTensorDescriptor_t xDesc, cudnnFilterDescriptor_t wDesc,
                                              const void* w, int matrix, cudnnFilterDescriptor_t matrixDesc,
                                              void** address);
cudnnStatus_t cudnnGetRNNLinLayerBiasParams(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int pseudoLayer,
                                            cudnnTensorDescriptor_t xDesc, cudnnFilterDescriptor_t wDesc, const void* w,
                                            int matrix, cudnnFilterDescriptor_t biasDesc, void** address);
cudnnStatus_t cudnnRNNForwardInference(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int steps,
                                       const cudnnTensorDescriptor_t* xDesc, const void* x,
                                       cudnnTensorDescriptor_t hxDesc, const void* hx, cudnnTensorDescriptor_t cxDesc,
                                       const void* cx, cudnnFilterDescriptor_t wDesc, const void* w,
                                       const cudnnTensorDescriptor_t* yDesc, void* y, cudnnTensorDescriptor_t hyDesc,
                                       void* hy, cudnnTensorDescriptor_t cyDesc, void* cy, void* workspace,
                                       size_t workspaceBytes);
cudnnStatus_t cudnnSetRNNPaddingMode(cudnnRNNDescriptor_t desc, unsigned mode);
cudnnStatus_t cudnnGetRNNPaddingMode(cudnnRNNDescriptor_t desc, unsigned* mode);
cudnnStatus_t cudnnRNNForwardInferenceEx(cudnnHandle_t handle, cudnnRNNDescriptor_t desc,
                                         cudnnRNNDataDescriptor_t xDesc, const void* x, cudnnTensorDescriptor_t hxDesc,
                                         const void* hx, cudnnTensorDescriptor_t cxDesc, const void* cx,
                                         cudnnFilterDescriptor_t wDesc, const void* w, cudnnRNNDataDescriptor_t yDesc,
                                         void* y, cudnnTensorDescriptor_t hyDesc, void* hy,
                                         cudnnTensorDescriptor_t cyDesc, void* cy, cudnnRNNDataDescriptor_t kDesc,
                                         const void* keys, cudnnRNNDataDescriptor_t cDesc, void* cAttn,
                                         cudnnRNNDataDescriptor_t iDesc, void* iAttn, cudnnRNNDataDescriptor_t qDesc,
                                         void* queries, void* workspace, size_t workspaceBytes);

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cudnn_adv_infer.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
