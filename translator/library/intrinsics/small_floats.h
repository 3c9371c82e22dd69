// What the definitions of the primitives of cuda_fp16.h and cuda_bf16.h share.
#pragma once

#include "cocl/small_float_arithmetic.h"
#include "translator/library/primitives.h"

#define PURE EXPORT __attribute__((const))

namespace cocl {

using Half = __cocl::SmallArithmetic<__cocl::Binary16>;
using Brain = __cocl::SmallArithmetic<__cocl::Brain16>;

// `Soft` is one of those two. A word of 32 bits is a pair.
template <class Soft>
DEVICE uint16_t minimum(uint16_t a, uint16_t b) {
  return Soft::minimum(a, b);
}
template <class Soft>
DEVICE uint32_t minimum(uint32_t a, uint32_t b) {
  return __cocl::onBothHalves([](uint16_t x, uint16_t y) { return Soft::minimum(x, y); }, a, b);
}
template <class Soft>
DEVICE uint16_t maximum(uint16_t a, uint16_t b) {
  return Soft::maximum(a, b);
}
template <class Soft>
DEVICE uint32_t maximum(uint32_t a, uint32_t b) {
  return __cocl::onBothHalves([](uint16_t x, uint16_t y) { return Soft::maximum(x, y); }, a, b);
}

template <class Word, class Add>
DEVICE Word addByExchange(Word* address, Word value, Add add) {
  Word old = *address;
  while (!__atomic_compare_exchange_n(address, &old, add(old, value), false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return old;
}

}  // namespace cocl
