// A 16-bit float type, its pair, and their conversions. cuda_fp16.h and cuda_bf16.h each include this with:
//   __COCL_NAME(before, after)   pastes the word "half" or "bfloat16" between its arguments
//   __COCL_TYPE(after)           the scalar type's name, with a suffix
//   __COCL_OTHER_TYPE            the other 16-bit type
//   __COCL_FORMAT                the BinaryFormat
//   __COCL_CONVERSIONS           whether there are implicit conversions

#define __COCL_SCALAR __COCL_TYPE()
#define __COCL_PAIR __COCL_TYPE(2)
#define __COCL_ANYWHERE inline __attribute__((always_inline)) __host__ __device__

// The primitive operations on bits: the device library's on the device.
#ifdef __CUDA_ARCH__
#define __COCL_CALL(name, ...) __COCL_NAME(__cocl_, _##name)(__VA_ARGS__)
#define __COCL_CALL2(name, ...) __COCL_NAME(__cocl_, 2_##name)(__VA_ARGS__)
#else
#define __COCL_CALL(name, ...) __cocl::SmallArithmetic<__COCL_FORMAT>::name(__VA_ARGS__)
#define __COCL_CALL2(name, ...) __cocl::onBothHalves(__cocl::SmallArithmetic<__COCL_FORMAT>::name, __VA_ARGS__)
#endif

#ifdef __CUDACC__
__COCL_PURE float __COCL_NAME(__cocl_, _widen)(unsigned short a);
__COCL_PURE unsigned short __COCL_NAME(__cocl_, _narrow)(float x);
__COCL_PURE unsigned short __COCL_NAME(__cocl_, _narrow_towards)(float x, __cocl::Rounding rounding);
__COCL_PURE unsigned __COCL_NAME(__cocl_, _narrow2)(float low, float high);
__COCL_PURE unsigned short __COCL_NAME(__cocl_, _fma)(unsigned short a, unsigned short b, unsigned short c);
__COCL_PURE unsigned __COCL_NAME(__cocl_, 2_fma)(unsigned a, unsigned b, unsigned c);
__COCL_EFFECT unsigned short __COCL_NAME(__cocl_, _atomic_add)(unsigned short* address, unsigned short a);
__COCL_EFFECT unsigned __COCL_NAME(__cocl_, 2_atomic_add)(unsigned* address, unsigned a);
#define __COCL_DECLARE(name)                                                                    \
  __COCL_PURE unsigned short __COCL_NAME(__cocl_, _##name)(unsigned short a, unsigned short b); \
  __COCL_PURE unsigned __COCL_NAME(__cocl_, 2_##name)(unsigned a, unsigned b);
__COCL_SMALL_OPERATIONS(__COCL_DECLARE)
#undef __COCL_DECLARE
#endif

struct __align__(2) __COCL_TYPE(_raw) {
  unsigned short x;
};

struct __align__(4) __COCL_TYPE(2_raw) {
  unsigned short x;
  unsigned short y;
};

#define __COCL_WIDE_INTEGERS(F) \
  F(short) F(unsigned short) F(int) F(unsigned) F(long) F(unsigned long) F(long long) F(unsigned long long)

struct __align__(2) __COCL_SCALAR {
  __COCL_SCALAR() = default;
  __host__ __device__ constexpr __COCL_SCALAR(const __COCL_TYPE(_raw) & raw) : __x(raw.x) {}
  __COCL_ANYWHERE __COCL_SCALAR& operator=(const __COCL_TYPE(_raw) & raw) { return __x = raw.x, *this; }
  __COCL_ANYWHERE volatile __COCL_SCALAR& operator=(const __COCL_TYPE(_raw) & raw) volatile {
    return __x = raw.x, *this;
  }
  __COCL_ANYWHERE volatile __COCL_SCALAR& operator=(const volatile __COCL_TYPE(_raw) & raw) volatile {
    return __x = raw.x, *this;
  }
  __COCL_ANYWHERE operator __COCL_TYPE(_raw)() const { return {__x}; }
  __COCL_ANYWHERE operator __COCL_TYPE(_raw)() const volatile { return {__x}; }

#if __COCL_CONVERSIONS
  __COCL_ANYWHERE __COCL_SCALAR(float x) : __x(__COCL_CALL(narrow, x)) {}
  __COCL_ANYWHERE __COCL_SCALAR(double x) : __x(__fromDouble(x)) {}
  template <class T, class = typename std::enable_if<std::is_same<T, __COCL_OTHER_TYPE>::value>::type>
  __COCL_ANYWHERE explicit __COCL_SCALAR(const T& x) : __COCL_SCALAR(static_cast<float>(x)) {}
#define __COCL_FROM_INTEGER(T) \
  __COCL_ANYWHERE __COCL_SCALAR(T x) : __x(__fromInteger(x, __cocl::kToNearest)) {}
#define __COCL_ASSIGN(T) \
  __COCL_ANYWHERE __COCL_SCALAR& operator=(T x) { return *this = __COCL_SCALAR(x); }
#define __COCL_TO_INTEGER(T) \
  __COCL_ANYWHERE operator T() const { return __cocl::saturate<T>(operator float()); }
  __COCL_WIDE_INTEGERS(__COCL_FROM_INTEGER)
  __COCL_WIDE_INTEGERS(__COCL_ASSIGN)
  __COCL_ASSIGN(float)
  __COCL_ASSIGN(double)
  __COCL_ANYWHERE operator float() const { return __COCL_CALL(widen, __x); }
  __COCL_WIDE_INTEGERS(__COCL_TO_INTEGER)
  __COCL_TO_INTEGER(char)
  __COCL_TO_INTEGER(signed char)
  __COCL_TO_INTEGER(unsigned char)
  __host__ __device__ constexpr operator bool() const { return (__x & __COCL_FORMAT::kNan) != 0; }
#undef __COCL_TO_INTEGER
#undef __COCL_ASSIGN
#undef __COCL_FROM_INTEGER
#endif

  static __COCL_ANYWHERE unsigned short __fromDouble(double x) {
    return __COCL_FORMAT::convert<__cocl::Binary64>(__cocl::bitCast<unsigned long long>(x), __cocl::kToNearest);
  }

  template <class T>
  static __COCL_ANYWHERE unsigned short __fromInteger(T x, __cocl::Rounding rounding) {
    const float wide = static_cast<float>(x);
    // Where float has to round, a half overflows anyway.
    if (rounding == __cocl::kToNearest && (__COCL_FORMAT::kBias < 24 || __builtin_fabsf(wide) < 1 << 24)) {
      return __COCL_CALL(narrow, wide);
    }
    return wide < 0 ? __COCL_FORMAT::fromSigned(static_cast<long long>(x), rounding)
                    : __COCL_FORMAT::fromUnsigned(static_cast<unsigned long long>(x), rounding);
  }

 protected:
  unsigned short __x;
};

#undef __COCL_WIDE_INTEGERS

struct __align__(4) __COCL_PAIR {
#ifdef __CUDACC__
  // The word makes the compiler move a pair in one register.
  __extension__ union {
    __extension__ struct {
      __COCL_SCALAR x;
      __COCL_SCALAR y;
    };
    unsigned __word;
  };
#else
  __COCL_SCALAR x;
  __COCL_SCALAR y;
#endif

  __COCL_PAIR() = default;
  __host__ __device__ constexpr __COCL_PAIR(const __COCL_SCALAR& low, const __COCL_SCALAR& high) : x(low), y(high) {}
  __COCL_ANYWHERE __COCL_PAIR(const __COCL_TYPE(2_raw) & raw)
      : x(__COCL_TYPE(_raw){raw.x}), y(__COCL_TYPE(_raw){raw.y}) {}
  __COCL_ANYWHERE operator __COCL_TYPE(2_raw)() const { return __cocl::bitCast<__COCL_TYPE(2_raw)>(*this); }
};

__COCL_ANYWHERE unsigned short __COCL_NAME(__, _as_ushort)(__COCL_SCALAR a) {
  return __cocl::bitCast<unsigned short>(a);
}
__COCL_ANYWHERE short __COCL_NAME(__, _as_short)(__COCL_SCALAR a) { return __cocl::bitCast<short>(a); }
__COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__ushort_as_, )(unsigned short bits) { return __COCL_TYPE(_raw){bits}; }
__COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__short_as_, )(short bits) { return __cocl::bitCast<__COCL_SCALAR>(bits); }

#define __COCL_BITS __cocl::bitCast<unsigned short>
#define __COCL_WORD __cocl::bitCast<unsigned>
#define __COCL_FROM_BITS __COCL_NAME(__ushort_as_, )
#define __COCL_FROM_WORD __cocl::bitCast<__COCL_PAIR>
#define __COCL_WIDEN __COCL_NAME(__, 2float)
#define __COCL_NARROW __COCL_NAME(__float2, )

__COCL_ANYWHERE float __COCL_WIDEN(__COCL_SCALAR a) { return __COCL_CALL(widen, __COCL_BITS(a)); }
__COCL_ANYWHERE __COCL_SCALAR __COCL_NARROW(float x) { return __COCL_FROM_BITS(__COCL_CALL(narrow, x)); }
__COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__double2, )(double x) {
  return __COCL_FROM_BITS(__COCL_SCALAR::__fromDouble(x));
}

#define __COCL_WITH_INTEGER(word, T, mode, rounding, toWhole)            \
  __COCL_ANYWHERE T __COCL_NAME(__, 2##word##_##mode)(__COCL_SCALAR a) { \
    return __cocl::saturate<T>(toWhole(__COCL_WIDEN(a)));                \
  }                                                                      \
  __COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__##word##2, _##mode)(T x) { \
    return __COCL_FROM_BITS(__COCL_SCALAR::__fromInteger(x, rounding));  \
  }
#define __COCL_ROUNDED(mode, rounding, toWhole)                                                         \
  __COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__float2, _##mode)(float x) {                               \
    return rounding == __cocl::kToNearest ? __COCL_NARROW(x)                                            \
                                          : __COCL_FROM_BITS(__COCL_CALL(narrow_towards, x, rounding)); \
  }                                                                                                     \
  __COCL_WITH_INTEGER(short, short, mode, rounding, toWhole)                                            \
  __COCL_WITH_INTEGER(ushort, unsigned short, mode, rounding, toWhole)                                  \
  __COCL_WITH_INTEGER(int, int, mode, rounding, toWhole)                                                \
  __COCL_WITH_INTEGER(uint, unsigned, mode, rounding, toWhole)                                          \
  __COCL_WITH_INTEGER(ll, long long, mode, rounding, toWhole)                                           \
  __COCL_WITH_INTEGER(ull, unsigned long long, mode, rounding, toWhole)
__COCL_ROUNDED(rn, __cocl::kToNearest, __builtin_rintf)
__COCL_ROUNDED(rz, __cocl::kTowardsZero, __builtin_truncf)
__COCL_ROUNDED(ru, __cocl::kUpwards, __builtin_ceilf)
__COCL_ROUNDED(rd, __cocl::kDownwards, __builtin_floorf)
#undef __COCL_ROUNDED
#undef __COCL_WITH_INTEGER

__COCL_ANYWHERE signed char __COCL_NAME(__, 2char_rz)(__COCL_SCALAR a) {
  return __cocl::saturate<signed char>(__COCL_WIDEN(a));
}
__COCL_ANYWHERE unsigned char __COCL_NAME(__, 2uchar_rz)(__COCL_SCALAR a) {
  return __cocl::saturate<unsigned char>(__COCL_WIDEN(a));
}

__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__floats2, 2_rn)(float low, float high) {
  return __COCL_FROM_WORD(__COCL_CALL(narrow2, low, high));
}
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__float2, 2_rn)(float x) { return __COCL_NAME(__floats2, 2_rn)(x, x); }
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__float22, 2_rn)(float2 v) { return __COCL_NAME(__floats2, 2_rn)(v.x, v.y); }
__COCL_ANYWHERE float2 __COCL_NAME(__, 22float2)(__COCL_PAIR a) { return {__COCL_WIDEN(a.x), __COCL_WIDEN(a.y)}; }
__COCL_ANYWHERE float __low2float(__COCL_PAIR a) { return __COCL_WIDEN(a.x); }
__COCL_ANYWHERE float __high2float(__COCL_PAIR a) { return __COCL_WIDEN(a.y); }

__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(make_, 2)(__COCL_SCALAR low, __COCL_SCALAR high) { return {low, high}; }
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__halves2, 2)(__COCL_SCALAR low, __COCL_SCALAR high) { return {low, high}; }
__COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__low2, )(__COCL_PAIR a) { return a.x; }
__COCL_ANYWHERE __COCL_SCALAR __COCL_NAME(__high2, )(__COCL_PAIR a) { return a.y; }
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__low2, 2)(__COCL_PAIR a) { return {a.x, a.x}; }
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__high2, 2)(__COCL_PAIR a) { return {a.y, a.y}; }
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__lows2, 2)(__COCL_PAIR a, __COCL_PAIR b) { return {a.x, b.x}; }
__COCL_ANYWHERE __COCL_PAIR __COCL_NAME(__highs2, 2)(__COCL_PAIR a, __COCL_PAIR b) { return {a.y, b.y}; }
__COCL_ANYWHERE __COCL_PAIR __lowhigh2highlow(__COCL_PAIR a) { return {a.y, a.x}; }
