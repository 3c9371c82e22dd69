// The 4-bit float, for host and device. Two share a byte. It only converts.
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__
#pragma GCC system_header

#include "cuda_fp6.h"

typedef __nv_fp8_storage_t __nv_fp4_storage_t;
typedef __nv_fp8_storage_t __nv_fp4x2_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus

#define __CUDA_FP4_TYPES_EXIST__

namespace __cocl {
using E2m1Codec = FiniteCodec<BinaryFormat<unsigned char, 2, 1>, Packing<4, unsigned char, unsigned short>>;
}

#define __COCL_CHOOSE(call) (static_cast<void>(kind), __cocl::E2m1Codec::call)
__COCL_FINITE_CONVERSIONS(fp4, __COCL_CHOOSE)
#undef __COCL_CHOOSE

__COCL_NARROW_FLOATS(__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1, __cocl::E2m1Codec)

#endif
#endif
