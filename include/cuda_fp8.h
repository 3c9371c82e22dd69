// The 8-bit floats, for host and device. They only convert: arithmetic goes through a wider type.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#pragma GCC system_header

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "device_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus

#include "cocl/narrow_floats.h"

#define __CUDA_FP8_TYPES_EXIST__
#define __COCL_ANYWHERE inline __host__ __device__

namespace __cocl {

// E4M3 has no infinity: all of its top exponent is finite, but for one NaN.
using E4M3 = BinaryFormat<unsigned char, 4, 3>;
using E5M2 = BinaryFormat<unsigned char, 5, 2>;

template <class Source>
__COCL_ANYWHERE __nv_fp8_storage_t toFp8(typename Source::Bits bits, __nv_saturation_t saturation,
                                         __nv_fp8_interpretation_t kind) {
  if (Source::magnitude(bits) > Source::kInfinity) return E4M3::kNan;
  const unsigned char overflow = kind == __NV_E4M3 ? E4M3::kNan + 0 : E5M2::kInfinity + 0;
  Unpacked number = Source::unpack(bits);
  if (Source::magnitude(bits) == Source::kInfinity) number.exponent = Binary32::kBias;
  const unsigned char rounded =
      kind == __NV_E4M3 ? E4M3::pack(number, kToNearest, overflow) : E5M2::pack(number, kToNearest);
  return static_cast<__nv_fp8_storage_t>(
      saturation == __NV_SATFINITE && E4M3::magnitude(rounded) == overflow ? rounded - 1 : rounded);
}

// E8M0 is a float's exponent alone. It rounds up or towards zero.
__COCL_ANYWHERE __nv_fp8_storage_t toE8m0(unsigned long long doubleBits, __nv_saturation_t saturation,
                                          cudaRoundMode rounding) {
  constexpr int kNan = 255;
  const unsigned long long magnitude = Binary64::magnitude(doubleBits);
  if (magnitude > Binary64::kInfinity) return kNan;
  const unsigned long long rounded = rounding == cudaRoundPosInf ? magnitude + Binary64::kLeastNormal - 1 : magnitude;
  const int biased = static_cast<int>(rounded / Binary64::kLeastNormal) - Binary64::kBias + Binary32::kBias;
  const int greatest = saturation == __NV_SATFINITE ? kNan - 1 : kNan;
  return static_cast<__nv_fp8_storage_t>(biased < 0 ? 0 : (biased > greatest ? greatest : biased));
}

__COCL_ANYWHERE __nv_fp8x2_storage_t joinBytes(__nv_fp8_storage_t low, __nv_fp8_storage_t high) {
  return static_cast<__nv_fp8x2_storage_t>(low | high << 8);
}

}  // namespace __cocl

__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                          __nv_fp8_interpretation_t kind) {
  return __cocl::toFp8<__cocl::Binary64>(__cocl::bitCast<unsigned long long>(x), saturation, kind);
}
__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                         __nv_fp8_interpretation_t kind) {
  return __cocl::toFp8<__cocl::Binary32>(__cocl::bitCast<unsigned>(x), saturation, kind);
}
__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_halfraw_to_fp8(__half_raw x, __nv_saturation_t saturation,
                                                           __nv_fp8_interpretation_t kind) {
  return __cocl::toFp8<__cocl::Binary16>(x.x, saturation, kind);
}
__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_fp8(__nv_bfloat16_raw x, __nv_saturation_t saturation,
                                                               __nv_fp8_interpretation_t kind) {
  return __cocl::toFp8<__cocl::Brain16>(x.x, saturation, kind);
}

__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_double_to_e8m0(double x, __nv_saturation_t saturation,
                                                           cudaRoundMode rounding) {
  return __cocl::toE8m0(__cocl::bitCast<unsigned long long>(x), saturation, rounding);
}
__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_float_to_e8m0(float x, __nv_saturation_t saturation,
                                                          cudaRoundMode rounding) {
  const auto bits = __cocl::Binary64::convert<__cocl::Binary32>(__cocl::bitCast<unsigned>(x), __cocl::kToNearest);
  return __cocl::toE8m0(bits, saturation, rounding);
}
__COCL_ANYWHERE __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_e8m0(__nv_bfloat16_raw x, __nv_saturation_t saturation,
                                                                cudaRoundMode rounding) {
  return __nv_cvt_float_to_e8m0(__bfloat162float(x), saturation, rounding);
}

#define __COCL_BOTH(name, Pair, Scalar, single, Choice)                                                               \
  __COCL_ANYWHERE __nv_fp8x2_storage_t name(Pair pair, __nv_saturation_t saturation, Choice choice) {                 \
    return __cocl::joinBytes(single(Scalar{pair.x}, saturation, choice), single(Scalar{pair.y}, saturation, choice)); \
  }
__COCL_BOTH(__nv_cvt_double2_to_fp8x2, double2, double, __nv_cvt_double_to_fp8, __nv_fp8_interpretation_t)
__COCL_BOTH(__nv_cvt_float2_to_fp8x2, float2, float, __nv_cvt_float_to_fp8, __nv_fp8_interpretation_t)
__COCL_BOTH(__nv_cvt_halfraw2_to_fp8x2, __half2_raw, __half_raw, __nv_cvt_halfraw_to_fp8, __nv_fp8_interpretation_t)
__COCL_BOTH(__nv_cvt_bfloat16raw2_to_fp8x2, __nv_bfloat162_raw, __nv_bfloat16_raw, __nv_cvt_bfloat16raw_to_fp8,
            __nv_fp8_interpretation_t)
__COCL_BOTH(__nv_cvt_double2_to_e8m0x2, double2, double, __nv_cvt_double_to_e8m0, cudaRoundMode)
__COCL_BOTH(__nv_cvt_float2_to_e8m0x2, float2, float, __nv_cvt_float_to_e8m0, cudaRoundMode)
__COCL_BOTH(__nv_cvt_bfloat162raw_to_e8m0x2, __nv_bfloat162_raw, __nv_bfloat16_raw, __nv_cvt_bfloat16raw_to_e8m0,
            cudaRoundMode)
#undef __COCL_BOTH

__COCL_ANYWHERE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t kind) {
  if (__cocl::E5M2::magnitude(x) > (kind == __NV_E4M3 ? __cocl::E4M3::kNan - 1 : __cocl::E5M2::kInfinity + 0)) {
    return {__cocl::Binary16::kNan};
  }
  if (kind == __NV_E5M2) return {static_cast<unsigned short>(x << 8)};
  // Moved to a half's fields, the number is too small by the difference of the biases.
  const __half_raw moved = {static_cast<unsigned short>((x & 0x80) << 8 | (x & 0x7F) << 7)};
  return __hmul_rn(moved, __half_raw{(15 + 8) << 10});
}
__COCL_ANYWHERE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t kind) {
  return {__nv_cvt_fp8_to_halfraw(x & 0xFF, kind).x, __nv_cvt_fp8_to_halfraw(x >> 8, kind).x};
}
__COCL_ANYWHERE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return {static_cast<unsigned short>(x == 255 ? __cocl::Brain16::kNan + 0 : (x == 0 ? 1 << 6 : x << 7))};
}
__COCL_ANYWHERE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return {__nv_cvt_e8m0_to_bf16raw(x & 0xFF).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

namespace __cocl {

template <__nv_fp8_interpretation_t kKind>
struct Fp8Codec : ByteCodec {
  static __COCL_ANYWHERE __nv_fp8_storage_t encode(float x) { return __nv_cvt_float_to_fp8(x, __NV_SATFINITE, kKind); }
  static __COCL_ANYWHERE __nv_fp8_storage_t encode(double x) {
    return __nv_cvt_double_to_fp8(x, __NV_SATFINITE, kKind);
  }
  static __COCL_ANYWHERE float decode(unsigned x) { return __half2float(__nv_cvt_fp8_to_halfraw(x & 0xFF, kKind)); }
};

struct E8m0Codec : ByteCodec {
  static __COCL_ANYWHERE __nv_fp8_storage_t encode(float x) {
    return __nv_cvt_float_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf);
  }
  static __COCL_ANYWHERE __nv_fp8_storage_t encode(double x) {
    return __nv_cvt_double_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf);
  }
  static __COCL_ANYWHERE float decode(unsigned x) { return __bfloat162float(__nv_cvt_e8m0_to_bf16raw(x & 0xFF)); }
};

}  // namespace __cocl

__COCL_NARROW_FLOATS(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __cocl::Fp8Codec<__NV_E4M3>)
__COCL_NARROW_FLOATS(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __cocl::Fp8Codec<__NV_E5M2>)
__COCL_NARROW_FLOATS(__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0, __cocl::E8m0Codec)
#undef __COCL_ANYWHERE

#endif
#endif
