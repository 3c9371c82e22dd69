/* The built-in vector types, for C and C++. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* F(name, element type) for each family of vectors. */
#define __COCL_NARROW_VECTORS(F) \
  F(char, signed char)           \
  F(uchar, unsigned char)        \
  F(short, short)                \
  F(ushort, unsigned short)      \
  F(int, int)                    \
  F(uint, unsigned int)          \
  F(float, float)
#define __COCL_WIDE_VECTORS(F)     \
  F(long, long)                    \
  F(ulong, unsigned long)          \
  F(longlong, long long)           \
  F(ulonglong, unsigned long long) \
  F(double, double)
#define __COCL_VECTORS(F) __COCL_NARROW_VECTORS(F) __COCL_WIDE_VECTORS(F)

#define __COCL_VECTOR(name, alignment, ...)  \
  typedef struct __align__(alignment) name { \
    __VA_ARGS__;                             \
  } name;

#define __COCL_SHORT_VECTORS(name, T)           \
  __COCL_VECTOR(name##1, sizeof(T), T x)        \
  __COCL_VECTOR(name##2, 2 * sizeof(T), T x, y) \
  __COCL_VECTOR(name##3, sizeof(T), T x, y, z)
#define __COCL_NARROW_QUAD(name, T) __COCL_VECTOR(name##4, 4 * sizeof(T), T x, y, z, w)
#define __COCL_WIDE_QUADS(name, T)             \
  __COCL_VECTOR(name##4, 16, T x, y, z, w)     \
  __COCL_VECTOR(name##4_16a, 16, T x, y, z, w) \
  __COCL_VECTOR(name##4_32a, 32, T x, y, z, w)

__COCL_VECTORS(__COCL_SHORT_VECTORS)
__COCL_NARROW_VECTORS(__COCL_NARROW_QUAD)
__COCL_WIDE_VECTORS(__COCL_WIDE_QUADS)

#undef __COCL_WIDE_QUADS
#undef __COCL_NARROW_QUAD
#undef __COCL_SHORT_VECTORS
#undef __COCL_VECTOR

typedef struct dim3 {
  unsigned int x, y, z;
#if defined(__cplusplus) && __cplusplus >= 201103L
  __host__ __device__ constexpr dim3(unsigned int vx = 1, unsigned int vy = 1, unsigned int vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#endif
