#include "translator/printer/helpers.h"

namespace cocl {
namespace {

// A binary search; see image::ArgumentKind::AddressMap.
constexpr StringLiteral kTranslateAddress = R"(global char* cocl_translate(global const ulong* map, global char* a) {
  ulong low = 0, high = map[0];
  while (low < high) {
    ulong middle = (low + high) / 2;
    global const ulong* range = map + 1 + 3 * middle;
    if ((ulong)a < range[0]) high = middle;
    else if ((ulong)a >= range[1]) low = middle + 1;
    else return (global char*)((ulong)a + range[2]);
  }
  return a;
}
)";

constexpr StringLiteral kHidePrivateAddress = R"(ulong cocl_private_address(private char* a) {
  volatile ulong bits = (ulong)a;
  return bits;
}
)";

// One step of Newton's method, for a device that has neither exact division nor double.
constexpr StringLiteral kRefinedDivide = R"(float cocl_divide(float a, float b) {
  float rough = a / b, refined = rough + fma(-rough, b, a) / b;
  return isfinite(refined) && rough != 0.0f ? refined : rough;
}
)";

constexpr StringLiteral kRefinedSqrt = R"(float cocl_sqrt(float a) {
  float rough = sqrt(a), refined = rough + fma(-rough, rough, a) / (2.0f * rough);
  return isfinite(refined) ? refined : rough;
}
)";

}  // namespace

StringRef helperOf(Builtin builtin) {
  switch (builtin) {
    case Builtin::TranslateAddress: return kTranslateAddress;
    case Builtin::HidePrivateAddress: return kHidePrivateAddress;
    case Builtin::RefinedDivide: return kRefinedDivide;
    case Builtin::RefinedSqrt: return kRefinedSqrt;
    default: return "";
  }
}

}  // namespace cocl
