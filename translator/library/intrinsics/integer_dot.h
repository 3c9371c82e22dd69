// The dot products of packed integers, one product at a time.
#pragma once

#include "translator/library/primitives.h"

namespace cocl {

// Adds the products of a's elements with b's bytes, from byte `first` on.
template <class Element, class Byte>
DEVICE uint32_t dot(uint32_t a, uint32_t b, uint32_t sum, unsigned first) {
  for (unsigned i = 0; i < 4 / sizeof(Element); ++i) {
    sum += static_cast<Element>(a >> 8 * sizeof(Element) * i) * static_cast<Byte>(b >> 8 * (first + i));
  }
  return sum;
}

}  // namespace cocl
