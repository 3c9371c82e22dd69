// Arithmetic and conversions with a stated rounding, which PTX has as modifiers.
#include "cocl/float_intrinsics.h"
#include "translator/library/targets/nvidia/ptx.h"

// NOLINTBEGIN(bugprone-macro-parentheses): T and the like are types
#define UNARY(name, operation, mode, ptx, T, r) \
  EXPORT T name(T x) { return PTX(T, "=" r, #operation ptx " %0, %1;", r(x)); }
#define BINARY(name, operation, mode, ptx, T, r) \
  EXPORT T name(T x, T y) { return PTX(T, "=" r, #operation ptx " %0, %1, %2;", r(x), r(y)); }
#define FUSED(name, mode, ptx, T, r) \
  EXPORT T name(T x, T y, T z) { return PTX(T, "=" r, "fma" ptx " %0, %1, %2, %3;", r(x), r(y), r(z)); }
#define CONVERT(name, kind, mode, ptx, To, to, From, from) \
  EXPORT To name##_##mode(From x) { return PTX(To, "=" to, "cvt" ptx " %0, %1;", from(x)); }
// NOLINTEND(bugprone-macro-parentheses)
#include "translator/library/intrinsics/rounding.def"
