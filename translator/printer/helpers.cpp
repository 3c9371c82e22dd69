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

}  // namespace

StringRef helperOf(Builtin builtin) {
  switch (builtin) {
    case Builtin::TranslateAddress: return kTranslateAddress;
    case Builtin::HidePrivateAddress: return kHidePrivateAddress;
    default: return "";
  }
}

}  // namespace cocl
