#include <cublasLt.h>
#include <cublasXt.h>

#include "runtime/libraries/blas/entry.h"

#define COCL_UNSUPPORTED(name, ...) COCL_DEFINE_UNSUPPORTED(cublasStatus_t, name, __VA_ARGS__)
#include <cocl/unsupported/cublasLt.def>
#include <cocl/unsupported/cublasXt.def>
#include <cocl/unsupported/cublas_api.def>
