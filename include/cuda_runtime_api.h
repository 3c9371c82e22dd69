/* The runtime API, for C and C++. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 12080
#define __CUDART_API_VERSION CUDART_VERSION

#include "builtin_types.h"
#include "cocl_api/cuda_runtime_api_functions.inc"

#endif
