// Macros with which a target defines the library's functions by their refined forms. It must have a type Gpu.
#pragma once

#include "cocl/math_declarations.h"
#include "translator/library/math/refined/arcs.h"
#include "translator/library/math/refined/circular.h"
#include "translator/library/math/refined/error_function.h"
#include "translator/library/math/refined/float_logarithms.h"
#include "translator/library/math/refined/hyperbolic.h"
#include "translator/library/math/refined/powers.h"
#include "translator/library/math/refined/roots.h"

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define REFINED_INTRINSIC(name, T, f, tag)                      \
  DEVICE T name##Intrinsic(T x) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x) { return cocl::math::refined::name<Gpu>(x); }
#define REFINED_BINARY_INTRINSIC(name, T, f, tag)                    \
  DEVICE T name##Intrinsic(T x, T y) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x, T y) { return cocl::math::refined::name<Gpu>(x, y); }
#define REFINED_FUNCTION(name, T, f, tag) \
  EXPORT T name##f(T x) { return cocl::math::refined::name<Gpu>(x); }
#define REFINED_BINARY_FUNCTION(name, T, f, tag) \
  EXPORT T name##f(T x, T y) { return cocl::math::refined::name<Gpu>(x, y); }

#define REFINED_SINES_AND_COSINES(T, f, tag)                                                       \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) LLVM_INTRINSIC("sincos." #tag);            \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) { return cocl::math::refined::sincos(x); } \
  EXPORT void sincospi##f(T x, T* sine, T* cosine) {                                               \
    const auto both = cocl::math::refined::sincospi(x);                                            \
    *sine = both.sine;                                                                             \
    *cosine = both.cosine;                                                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)
