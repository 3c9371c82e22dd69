/* The make_float4 family, for C and C++. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __COCL_MAKER(type, parameters, ...)                           \
  static __inline__ __host__ __device__ type make_##type parameters { \
    type made = {__VA_ARGS__};                                        \
    return made;                                                      \
  }
#define __COCL_MAKERS(name, T)                    \
  __COCL_MAKER(name##1, (T x), x)                 \
  __COCL_MAKER(name##2, (T x, T y), x, y)         \
  __COCL_MAKER(name##3, (T x, T y, T z), x, y, z) \
  __COCL_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)
#define __COCL_ALIGNED_MAKERS(name, T)                        \
  __COCL_MAKER(name##4_16a, (T x, T y, T z, T w), x, y, z, w) \
  __COCL_MAKER(name##4_32a, (T x, T y, T z, T w), x, y, z, w)

__COCL_VECTORS(__COCL_MAKERS)
__COCL_WIDE_VECTORS(__COCL_ALIGNED_MAKERS)

#undef __COCL_ALIGNED_MAKERS
#undef __COCL_MAKERS
#undef __COCL_MAKER

#endif
