/* The driver API, for C and C++. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#define CUDA_VERSION 12080
#define CUDAAPI
#define CUDA_CB

#include <stdint.h>
#include <stdlib.h>

#include "cocl/api_base.h"

/* Each part needs those before it. */
/* clang-format off */
#include "cocl/driver/handles.h"
#include "cocl/driver/device.h"
#include "cocl/driver/memory.h"
#include "cocl/driver/texture.h"
#include "cocl/driver/copy.h"
#include "cocl/driver/stream.h"
#include "cocl/driver/launch.h"
#include "cocl/driver/module.h"
#include "cocl/driver/external.h"
#include "cocl/driver/graph.h"
#include "cocl/driver/tensor_map.h"
#include "cocl_api/cuda_functions.inc"
/* clang-format on */

/* CUDA 13's cuCtxCreate has four parameters. A C++ overload would keep programs from taking the function's address. */
#define COCL_FIFTH(first, second, third, fourth, fifth, ...) fifth
#define cuCtxCreate_v2(...) COCL_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, 0, 0, 0)(__VA_ARGS__)

#endif
