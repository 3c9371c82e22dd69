// The functions and operators of the type that small_float_types.inc has just defined. This also reads
// __COCL_SCALAR_OPERATORS and __COCL_PAIR_OPERATORS, and leaves none of the two files' macros defined.

#define __COCL_SCALAR_FUNCTION __COCL_ANYWHERE __COCL_SCALAR
#define __COCL_PAIR_FUNCTION __COCL_ANYWHERE __COCL_PAIR
#define __COCL_ONE_BITS (__COCL_FORMAT::kBias * __COCL_FORMAT::kLeastNormal)
#define __COCL_ONE __COCL_FROM_BITS(__COCL_ONE_BITS)
#define __COCL_ONES __COCL_FROM_WORD(__COCL_ONE_BITS * 0x10001U)

#define __COCL_PRIMITIVE(scalar, pair, name)                                     \
  __COCL_SCALAR_FUNCTION scalar(__COCL_SCALAR a, __COCL_SCALAR b) {              \
    return __COCL_FROM_BITS(__COCL_CALL(name, __COCL_BITS(a), __COCL_BITS(b)));  \
  }                                                                              \
  __COCL_PAIR_FUNCTION pair(__COCL_PAIR a, __COCL_PAIR b) {                      \
    return __COCL_FROM_WORD(__COCL_CALL2(name, __COCL_WORD(a), __COCL_WORD(b))); \
  }
#define __COCL_ON_BOTH(scalar, pair) \
  __COCL_PAIR_FUNCTION pair(__COCL_PAIR a, __COCL_PAIR b) { return {scalar(a.x, b.x), scalar(a.y, b.y)}; }

__COCL_PRIMITIVE(__hmin, __hmin2, minimum)
__COCL_PRIMITIVE(__hmax, __hmax2, maximum)

namespace __cocl {
__COCL_SCALAR_FUNCTION clampToUnit(__COCL_SCALAR a) { return __hmin(__hmax(a, __COCL_FROM_BITS(0)), __COCL_ONE); }
__COCL_PAIR_FUNCTION clampToUnit(__COCL_PAIR a) { return __hmin2(__hmax2(a, __COCL_FROM_WORD(0)), __COCL_ONES); }
}  // namespace __cocl

#define __COCL_ARITHMETIC(name)                                              \
  __COCL_PRIMITIVE(__h##name, __h##name##2, name)                            \
  __COCL_PRIMITIVE(__h##name##_rn, __h##name##2_rn, name##_rn)               \
  __COCL_SCALAR_FUNCTION __h##name##_sat(__COCL_SCALAR a, __COCL_SCALAR b) { \
    return __cocl::clampToUnit(__h##name(a, b));                             \
  }                                                                          \
  __COCL_PAIR_FUNCTION __h##name##2_sat(__COCL_PAIR a, __COCL_PAIR b) {      \
    return __cocl::clampToUnit(__h##name##2(a, b));                          \
  }
__COCL_ARITHMETIC(add)
__COCL_ARITHMETIC(sub)
__COCL_ARITHMETIC(mul)
#undef __COCL_ARITHMETIC

__COCL_SCALAR_FUNCTION __hdiv(__COCL_SCALAR a, __COCL_SCALAR b) {
  return __COCL_NARROW(__COCL_WIDEN(a) / __COCL_WIDEN(b));
}
__COCL_ON_BOTH(__hdiv, __h2div)

__COCL_SCALAR_FUNCTION __hneg(__COCL_SCALAR a) {
  return __COCL_FROM_BITS(static_cast<unsigned short>(__COCL_BITS(a) ^ 0x8000));
}
__COCL_SCALAR_FUNCTION __habs(__COCL_SCALAR a) { return __COCL_FROM_BITS(__COCL_FORMAT::magnitude(__COCL_BITS(a))); }
__COCL_PAIR_FUNCTION __hneg2(__COCL_PAIR a) { return __COCL_FROM_WORD(__COCL_WORD(a) ^ 0x80008000U); }
__COCL_PAIR_FUNCTION __habs2(__COCL_PAIR a) { return __COCL_FROM_WORD(__COCL_WORD(a) & 0x7FFF7FFFU); }

__COCL_ANYWHERE bool __hisnan(__COCL_SCALAR a) { return __COCL_BITS(__habs(a)) > __COCL_FORMAT::kInfinity; }
__COCL_ANYWHERE int __hisinf(__COCL_SCALAR a) {
  if (__COCL_BITS(__habs(a)) != __COCL_FORMAT::kInfinity) return 0;
  return __COCL_BITS(a) == __COCL_FORMAT::kInfinity ? 1 : -1;
}

#define __COCL_KEEPING_NAN(name)                                                            \
  __COCL_SCALAR_FUNCTION name##_nan(__COCL_SCALAR a, __COCL_SCALAR b) {                     \
    return __hisnan(a) || __hisnan(b) ? __COCL_FROM_BITS(__COCL_FORMAT::kNan) : name(a, b); \
  }                                                                                         \
  __COCL_ON_BOTH(name##_nan, name##2_nan)
__COCL_KEEPING_NAN(__hmin)
__COCL_KEEPING_NAN(__hmax)
#undef __COCL_KEEPING_NAN

__COCL_SCALAR_FUNCTION __hfma(__COCL_SCALAR a, __COCL_SCALAR b, __COCL_SCALAR c) {
  return __COCL_FROM_BITS(__COCL_CALL(fma, __COCL_BITS(a), __COCL_BITS(b), __COCL_BITS(c)));
}
__COCL_PAIR_FUNCTION __hfma2(__COCL_PAIR a, __COCL_PAIR b, __COCL_PAIR c) {
  return __COCL_FROM_WORD(__COCL_CALL2(fma, __COCL_WORD(a), __COCL_WORD(b), __COCL_WORD(c)));
}
__COCL_SCALAR_FUNCTION __hfma_sat(__COCL_SCALAR a, __COCL_SCALAR b, __COCL_SCALAR c) {
  return __cocl::clampToUnit(__hfma(a, b, c));
}
__COCL_PAIR_FUNCTION __hfma2_sat(__COCL_PAIR a, __COCL_PAIR b, __COCL_PAIR c) {
  return __cocl::clampToUnit(__hfma2(a, b, c));
}
__COCL_SCALAR_FUNCTION __hfma_relu(__COCL_SCALAR a, __COCL_SCALAR b, __COCL_SCALAR c) {
  return __hmax_nan(__hfma(a, b, c), __COCL_FROM_BITS(0));
}
__COCL_PAIR_FUNCTION __hfma2_relu(__COCL_PAIR a, __COCL_PAIR b, __COCL_PAIR c) {
  return __hmax2_nan(__hfma2(a, b, c), __COCL_FROM_WORD(0));
}

// a * b + c for complex numbers.
__COCL_PAIR_FUNCTION __hcmadd(__COCL_PAIR a, __COCL_PAIR b, __COCL_PAIR c) {
  return __hfma2({__hneg(a.y), a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

__COCL_PAIR_FUNCTION __hisnan2(__COCL_PAIR a) {
  return __COCL_FROM_WORD((__hisnan(a.x) ? __COCL_ONE_BITS : 0U) | (__hisnan(a.y) ? __COCL_ONE_BITS << 16 : 0U));
}

#define __COCL_COMPARISON(name, holds)                                                    \
  __COCL_ANYWHERE bool __h##name(__COCL_SCALAR a, __COCL_SCALAR b) {                      \
    const float x = __COCL_WIDEN(a);                                                      \
    const float y = __COCL_WIDEN(b);                                                      \
    return holds;                                                                         \
  }                                                                                       \
  __COCL_ANYWHERE unsigned __h##name##2_mask(__COCL_PAIR a, __COCL_PAIR b) {              \
    return (__h##name(a.x, b.x) ? 0xFFFFU : 0) | (__h##name(a.y, b.y) ? 0xFFFF0000U : 0); \
  }                                                                                       \
  __COCL_PAIR_FUNCTION __h##name##2(__COCL_PAIR a, __COCL_PAIR b) {                       \
    return __COCL_FROM_WORD(__h##name##2_mask(a, b) & __COCL_WORD(__COCL_ONES));          \
  }                                                                                       \
  __COCL_ANYWHERE bool __hb##name##2(__COCL_PAIR a, __COCL_PAIR b) {                      \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
  }
__COCL_COMPARISON(eq, x == y)
__COCL_COMPARISON(ne, x<y || x> y)
__COCL_COMPARISON(lt, x < y)
__COCL_COMPARISON(le, x <= y)
__COCL_COMPARISON(gt, x > y)
__COCL_COMPARISON(ge, x >= y)
__COCL_COMPARISON(equ, !(x < y || x > y))
__COCL_COMPARISON(neu, x != y)
__COCL_COMPARISON(ltu, !(x >= y))
__COCL_COMPARISON(leu, !(x > y))
__COCL_COMPARISON(gtu, !(x <= y))
__COCL_COMPARISON(geu, !(x < y))
#undef __COCL_COMPARISON

#define __COCL_OPERATOR(T, symbol, function)                                           \
  __COCL_ANYWHERE T operator symbol(const T& a, const T& b) { return function(a, b); } \
  __COCL_ANYWHERE T& operator symbol## = (T & a, const T& b) { return a = function(a, b); }
#define __COCL_RELATION(T, symbol, function) \
  __COCL_ANYWHERE bool operator symbol(const T& a, const T& b) { return function(a, b); }
#define __COCL_STEP(T, symbol, step)                          \
  __COCL_ANYWHERE T& operator symbol(T& a) { return a step; } \
  __COCL_ANYWHERE T operator symbol(T& a, int) {              \
    const T before = a;                                       \
    a step;                                                   \
    return before;                                            \
  }
#define __COCL_OPERATORS(T, lanes, both, divide, one)                  \
  __COCL_OPERATOR(T, +, __hadd##lanes)                                 \
  __COCL_OPERATOR(T, -, __hsub##lanes)                                 \
  __COCL_OPERATOR(T, *, __hmul##lanes)                                 \
  __COCL_OPERATOR(T, /, divide)                                        \
  __COCL_STEP(T, ++, += one)                                           \
  __COCL_STEP(T, --, -= one)                                           \
  __COCL_ANYWHERE T operator+(const T& a) { return a; }                \
  __COCL_ANYWHERE T operator-(const T& a) { return __hneg##lanes(a); } \
  __COCL_RELATION(T, ==, both##eq##lanes)                              \
  __COCL_RELATION(T, !=, both##neu##lanes)                             \
  __COCL_RELATION(T, <, both##lt##lanes)                               \
  __COCL_RELATION(T, <=, both##le##lanes)                              \
  __COCL_RELATION(T, >, both##gt##lanes)                               \
  __COCL_RELATION(T, >=, both##ge##lanes)
#if __COCL_SCALAR_OPERATORS
__COCL_OPERATORS(__COCL_SCALAR, , __h, __hdiv, __COCL_ONE)
#endif
#if __COCL_PAIR_OPERATORS
__COCL_OPERATORS(__COCL_PAIR, 2, __hb, __h2div, __COCL_ONES)
#endif
#undef __COCL_OPERATORS
#undef __COCL_STEP
#undef __COCL_RELATION
#undef __COCL_OPERATOR

#ifdef __CUDACC__
#define __COCL_THROUGH_FLOAT(name, expression)                      \
  __COCL_INLINE __device__ __COCL_SCALAR h##name(__COCL_SCALAR a) { \
    const float x = __COCL_WIDEN(a);                                \
    return __COCL_NARROW(expression);                               \
  }                                                                 \
  __COCL_INLINE __device__ __COCL_PAIR h2##name(__COCL_PAIR a) { return {h##name(a.x), h##name(a.y)}; }
__COCL_THROUGH_FLOAT(ceil, ceilf(x))
__COCL_THROUGH_FLOAT(floor, floorf(x))
__COCL_THROUGH_FLOAT(rint, rintf(x))
__COCL_THROUGH_FLOAT(trunc, truncf(x))
__COCL_THROUGH_FLOAT(rcp, __frcp_rn(x))
__COCL_THROUGH_FLOAT(sqrt, __fsqrt_rn(x))
__COCL_THROUGH_FLOAT(rsqrt, rsqrtf(x))
__COCL_THROUGH_FLOAT(exp, __builtin_expf(x))
__COCL_THROUGH_FLOAT(exp2, __builtin_exp2f(x))
__COCL_THROUGH_FLOAT(exp10, __builtin_exp10f(x))
__COCL_THROUGH_FLOAT(log, __builtin_logf(x))
__COCL_THROUGH_FLOAT(log2, __builtin_log2f(x))
__COCL_THROUGH_FLOAT(log10, __builtin_log10f(x))
__COCL_THROUGH_FLOAT(sin, __builtin_sinf(x))
__COCL_THROUGH_FLOAT(cos, __builtin_cosf(x))
__COCL_THROUGH_FLOAT(tanh, __builtin_tanhf(x))
__COCL_THROUGH_FLOAT(tanh_approx, __tanhf(x))
#undef __COCL_THROUGH_FLOAT

__COCL_SHUFFLES(__COCL_SCALAR)
__COCL_SHUFFLES(__COCL_PAIR)

__COCL_BUILTIN __COCL_SCALAR atomicAdd(__COCL_SCALAR* address, __COCL_SCALAR a) {
  return __COCL_FROM_BITS(
      __COCL_NAME(__cocl_, _atomic_add)(reinterpret_cast<unsigned short*>(address), __COCL_BITS(a)));
}
__COCL_BUILTIN __COCL_PAIR atomicAdd(__COCL_PAIR* address, __COCL_PAIR a) {
  return __COCL_FROM_WORD(__COCL_NAME(__cocl_, 2_atomic_add)(&address->__word, a.__word));
}
#endif

#undef __COCL_ON_BOTH
#undef __COCL_PRIMITIVE
#undef __COCL_ONES
#undef __COCL_ONE
#undef __COCL_ONE_BITS
#undef __COCL_PAIR_FUNCTION
#undef __COCL_SCALAR_FUNCTION
#undef __COCL_NARROW
#undef __COCL_WIDEN
#undef __COCL_FROM_WORD
#undef __COCL_FROM_BITS
#undef __COCL_WORD
#undef __COCL_BITS
#undef __COCL_CALL2
#undef __COCL_CALL
#undef __COCL_ANYWHERE
#undef __COCL_PAIR
#undef __COCL_SCALAR
#undef __COCL_PAIR_OPERATORS
#undef __COCL_SCALAR_OPERATORS
#undef __COCL_CONVERSIONS
#undef __COCL_FORMAT
#undef __COCL_OTHER_TYPE
#undef __COCL_TYPE
#undef __COCL_NAME
