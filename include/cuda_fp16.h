// IEEE 754's 16-bit float, for host and device.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#pragma GCC system_header

#ifdef __cplusplus

#include <type_traits>

// Programs count on NVIDIA's header to bring NV_IF_TARGET.
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#include "cocl/small_float_arithmetic.h"
#include "vector_functions.h"

#define __CUDA_FP16_TYPES_EXIST__

struct __nv_bfloat16;

#define __COCL_NAME(before, after) before##half##after
#define __COCL_TYPE(after) __half##after
#define __COCL_OTHER_TYPE __nv_bfloat16
#define __COCL_FORMAT __cocl::Binary16
#if defined(__CUDA_NO_HALF_CONVERSIONS__)
#define __COCL_CONVERSIONS 0
#else
#define __COCL_CONVERSIONS 1
#endif
#if defined(__CUDA_NO_HALF_OPERATORS__)
#define __COCL_SCALAR_OPERATORS 0
#else
#define __COCL_SCALAR_OPERATORS 1
#endif
#if defined(__CUDA_NO_HALF2_OPERATORS__)
#define __COCL_PAIR_OPERATORS 0
#else
#define __COCL_PAIR_OPERATORS 1
#endif

#include "cocl/small_float_types.inc"

#include "cocl/small_float_functions.inc"

inline __host__ __device__ __half2 __half2half2(__half a) { return {a, a}; }

typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
typedef __half nv_half;
typedef __half2 nv_half2;
#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000U)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000U)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00U)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001U)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFFU)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00U)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFFU)

#endif
#endif
