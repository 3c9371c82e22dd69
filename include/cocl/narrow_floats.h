// What the floats of 8, 6 and 4 bits share. A codec says how one format converts, and how its numbers are packed.
#pragma once
#pragma GCC system_header

#include "../cuda_bf16.h"
#include "../cuda_fp16.h"
#include "../device_types.h"

namespace __cocl {

// An integer that float must round is beyond every format but E8M0, which rounds away from zero too.
template <class T>
inline __host__ __device__ float awayFromZero(T integer) {
  return bitCast<float>(integer > 0 ? Binary32::fromUnsigned(integer, kUpwards)
                                    : Binary32::fromSigned(integer, kDownwards));
}

template <int kWidth, class PairStorage, class QuadStorage>
struct Packing {
  static constexpr int kBits = kWidth;
  using Two = PairStorage;
  using Four = QuadStorage;
  static __host__ __device__ Two join(unsigned low, unsigned high) { return static_cast<Two>(low | high << kBits); }
};
using ByteCodec = Packing<8, unsigned short, unsigned>;

// For a format without infinity or NaN. A NaN becomes the greatest number.
template <class Format, class Base>
struct FiniteCodec : Base {
  static __host__ __device__ unsigned char fromDoubleBits(unsigned long long bits, cudaRoundMode rounding) {
    if (Binary64::magnitude(bits) > Binary64::kInfinity) return Format::kNan;
    const unsigned char rounded = Format::pack(Binary64::unpack(Binary64::magnitude(bits)),
                                               rounding == cudaRoundZero ? kTowardsZero : kToNearest, Format::kSign);
    return static_cast<unsigned char>((rounded < Format::kSign ? rounded : Format::kNan + 0) |
                                      ((bits & Binary64::kSign) != 0 ? Format::kSign + 0 : 0));
  }
  static __host__ __device__ unsigned char encode(double x, cudaRoundMode rounding = cudaRoundNearest) {
    return fromDoubleBits(bitCast<unsigned long long>(x), rounding);
  }
  static __host__ __device__ unsigned char encode(float x, cudaRoundMode rounding = cudaRoundNearest) {
    return fromDoubleBits(Binary64::convert<Binary32>(bitCast<unsigned>(x), kToNearest), rounding);
  }
  static __host__ __device__ float decode(unsigned x) {
    return bitCast<float>(Binary32::pack(Format::unpack(static_cast<unsigned char>(x)), kToNearest));
  }
};

}  // namespace __cocl

#define __COCL_NARROW_FLOATS(Single, Pair, Quad, Codec)                                                               \
  struct Single {                                                                                                     \
    unsigned char __x;                                                                                                \
    Single() = default;                                                                                               \
    __host__ __device__ explicit Single(float x) : __x(Codec::encode(x)) {}                                           \
    __host__ __device__ explicit Single(double x) : __x(Codec::encode(x)) {}                                          \
    __host__ __device__ explicit Single(__half x) : Single(__half2float(x)) {}                                        \
    __host__ __device__ explicit Single(__nv_bfloat16 x) : Single(__bfloat162float(x)) {}                             \
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>                             \
    __host__ __device__ explicit Single(T x) : Single(__cocl::awayFromZero(x)) {}                                     \
    __host__ __device__ explicit operator float() const { return Codec::decode(__x); }                                \
    __host__ __device__ explicit operator double() const { return Codec::decode(__x); }                               \
    __host__ __device__ explicit operator __half() const { return __float2half(Codec::decode(__x)); }                 \
    __host__ __device__ explicit operator __nv_bfloat16() const { return __float2bfloat16(Codec::decode(__x)); }      \
    __host__ __device__ explicit operator bool() const { return Codec::decode(__x) != 0; }                            \
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>                             \
    __host__ __device__ explicit operator T() const {                                                                 \
      return __cocl::saturate<T>(Codec::decode(__x));                                                                 \
    }                                                                                                                 \
  };                                                                                                                  \
  struct Pair {                                                                                                       \
    Codec::Two __x;                                                                                                   \
    Pair() = default;                                                                                                 \
    __host__ __device__ explicit Pair(float2 v) : __x(Codec::join(Codec::encode(v.x), Codec::encode(v.y))) {}         \
    __host__ __device__ explicit Pair(double2 v) : __x(Codec::join(Codec::encode(v.x), Codec::encode(v.y))) {}        \
    __host__ __device__ explicit Pair(__half2 v) : Pair(__half22float2(v)) {}                                         \
    __host__ __device__ explicit Pair(__nv_bfloat162 v) : Pair(__bfloat1622float2(v)) {}                              \
    __host__ __device__ explicit operator float2() const {                                                            \
      return {Codec::decode(__x), Codec::decode(__x >> Codec::kBits)};                                                \
    }                                                                                                                 \
    __host__ __device__ explicit operator __half2() const { return __float22half2_rn(operator float2()); }            \
    __host__ __device__ explicit operator __nv_bfloat162() const { return __float22bfloat162_rn(operator float2()); } \
  };                                                                                                                  \
  struct Quad {                                                                                                       \
    Codec::Four __x;                                                                                                  \
    Quad() = default;                                                                                                 \
    __host__ __device__ explicit Quad(float4 v) : Quad(Pair(float2{v.x, v.y}), Pair(float2{v.z, v.w})) {}             \
    __host__ __device__ explicit Quad(double4 v) : Quad(Pair(double2{v.x, v.y}), Pair(double2{v.z, v.w})) {}          \
    __host__ __device__ explicit Quad(__half2 low, __half2 high) : Quad(Pair(low), Pair(high)) {}                     \
    __host__ __device__ explicit Quad(__nv_bfloat162 low, __nv_bfloat162 high) : Quad(Pair(low), Pair(high)) {}       \
    __host__ __device__ explicit operator float4() const {                                                            \
      return {Codec::decode(__x), Codec::decode(__x >> Codec::kBits), Codec::decode(__x >> 2 * Codec::kBits),         \
              Codec::decode(__x >> 3 * Codec::kBits)};                                                                \
    }                                                                                                                 \
                                                                                                                      \
   private:                                                                                                           \
    __host__ __device__ Quad(Pair low, Pair high)                                                                     \
        : __x(static_cast<Codec::Four>(low.__x | unsigned{high.__x} << 2 * Codec::kBits)) {}                          \
  };

// The conversion functions of __nv_NAME_*, where `choose` picks a member of the codec for `kind`.
#define __COCL_FINITE_CONVERSIONS(name, choose)                                                                      \
  __COCL_TO_FINITE(name, choose, double, double2, double, double2, double)                                           \
  __COCL_TO_FINITE(name, choose, float, float2, float, float2, float)                                                \
  __COCL_TO_FINITE(name, choose, halfraw, halfraw2, __half_raw, __half2_raw, __half2float)                           \
  __COCL_TO_FINITE(name, choose, bfloat16raw, bfloat16raw2, __nv_bfloat16_raw, __nv_bfloat162_raw, __bfloat162float) \
  inline __host__ __device__ __half_raw __nv_cvt_##name##_to_halfraw(unsigned char x,                                \
                                                                     __nv_##name##_interpretation_t kind) {          \
    return __float2half(choose(decode(x)));                                                                          \
  }                                                                                                                  \
  inline __host__ __device__ __half2_raw __nv_cvt_##name##x2_to_halfraw2(__nv_##name##x2_storage_t x,                \
                                                                         __nv_##name##_interpretation_t kind) {      \
    return __floats2half2_rn(choose(decode(x)), choose(decode(x >> 4 * sizeof x)));                                  \
  }

#define __COCL_TO_FINITE(name, choose, one, two, Scalar, Pair, widen)                                                \
  inline __host__ __device__ unsigned char __nv_cvt_##one##_to_##name(Scalar x, __nv_##name##_interpretation_t kind, \
                                                                      cudaRoundMode rounding) {                      \
    return choose(encode(widen(x), rounding));                                                                       \
  }                                                                                                                  \
  inline __host__ __device__ __nv_##name##x2_storage_t __nv_cvt_##two##_to_##name##x2(                               \
      Pair pair, __nv_##name##_interpretation_t kind, cudaRoundMode rounding) {                                      \
    return choose(join(__nv_cvt_##one##_to_##name(Scalar{pair.x}, kind, rounding),                                   \
                       __nv_cvt_##one##_to_##name(Scalar{pair.y}, kind, rounding)));                                 \
  }
