// How the device headers declare their functions.
#pragma once

#include "../host_defines.h"

// Defined in the device library. Clang assumes that a call synchronises threads, which would pin it in its loop.
#define __COCL_PURE extern "C" [[clang::noconvergent]] __device__ __attribute__((const))
#define __COCL_EFFECT extern "C" [[clang::noconvergent]] __device__
#define __COCL_COLLECTIVE extern "C" __device__

// Without line information of its own, a function's faults are reported at its caller's line.
#define __COCL_INLINE inline __attribute__((always_inline, nodebug))

// nvcc lets a program define many built-in functions itself. A template gives way to such a definition.
#define __COCL_DEFAULT \
  template <int = 0>   \
  __COCL_INLINE
#define __COCL_BUILTIN __COCL_DEFAULT __device__

namespace __cocl {

// The type of a parameter that takes whatever converts to a pointer's target.
template <class T>
struct ValueOf {
  using Type = __remove_cv(T);
};
template <class T>
using Value = typename ValueOf<T>::Type;

}  // namespace __cocl
