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

#define COCL_UNSUPPORTED(name, ...) cudnnStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cudnn_adv_train.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
