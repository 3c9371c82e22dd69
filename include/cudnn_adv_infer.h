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

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cudnn_adv_infer.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
