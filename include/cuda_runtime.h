/* The runtime API with its C++ conveniences and, in CUDA sources, the device language. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "host_defines.h"

#ifdef __CUDACC__
#include "cocl/device.h"
#endif

#include "builtin_types.h"
#include "channel_descriptor.h"
#include "cuda_device_runtime_api.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __cplusplus
#include "cocl/runtime_overloads.h"
#endif

#ifdef __CUDACC__
#include "cocl/texture_functions.h"
#endif

#endif
