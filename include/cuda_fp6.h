// The 6-bit floats, for host and device. Each takes a byte. They only convert.
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__
#pragma GCC system_header

#include "cuda_fp8.h"

typedef __nv_fp8_storage_t __nv_fp6_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp6x2_storage_t;
typedef __nv_fp8x4_storage_t __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus

#define __CUDA_FP6_TYPES_EXIST__

namespace __cocl {
using E2m3Codec = FiniteCodec<BinaryFormat<unsigned char, 2, 3>, ByteCodec>;
using E3m2Codec = FiniteCodec<BinaryFormat<unsigned char, 3, 2>, ByteCodec>;
}  // namespace __cocl

#define __COCL_CHOOSE(call) (kind == __NV_E2M3 ? __cocl::E2m3Codec::call : __cocl::E3m2Codec::call)
__COCL_FINITE_CONVERSIONS(fp6, __COCL_CHOOSE)
#undef __COCL_CHOOSE

__COCL_NARROW_FLOATS(__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3, __cocl::E2m3Codec)
__COCL_NARROW_FLOATS(__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2, __cocl::E3m2Codec)

#endif
#endif
