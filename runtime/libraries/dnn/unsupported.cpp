#include "runtime/libraries/dnn/status.h"

#define COCL_UNSUPPORTED(name, ...) COCL_DEFINE_UNSUPPORTED(cudnnStatus_t, name, __VA_ARGS__)
#include <cocl/unsupported/cudnn_adv_infer.def>
#include <cocl/unsupported/cudnn_adv_train.def>
#include <cocl/unsupported/cudnn_backend.def>
#include <cocl/unsupported/cudnn_cnn_infer.def>
#include <cocl/unsupported/cudnn_cnn_train.def>
#include <cocl/unsupported/cudnn_ops_infer.def>
