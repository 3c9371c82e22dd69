// The 16-bit float with float's range, for host and device.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#pragma GCC system_header

#ifdef __cplusplus

#include "cuda_fp16.h"

#define __CUDA_BF16_TYPES_EXIST__

#define __COCL_NAME(before, after) before##bfloat16##after
#define __COCL_TYPE(after) __nv_bfloat16##after
#define __COCL_OTHER_TYPE __half
#define __COCL_FORMAT __cocl::Brain16
#if defined(__CUDA_NO_BFLOAT16_CONVERSIONS__)
#define __COCL_CONVERSIONS 0
#else
#define __COCL_CONVERSIONS 1
#endif
#if defined(__CUDA_NO_BFLOAT16_OPERATORS__)
#define __COCL_SCALAR_OPERATORS 0
#else
#define __COCL_SCALAR_OPERATORS 1
#endif
#if defined(__CUDA_NO_BFLOAT162_OPERATORS__)
#define __COCL_PAIR_OPERATORS 0
#else
#define __COCL_PAIR_OPERATORS 1
#endif

#include "cocl/small_float_types.inc"

#include "cocl/small_float_functions.inc"

inline __host__ __device__ __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000U)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000U)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80U)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001U)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7FU)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80U)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFFU)

#endif
#endif
