// What the definitions of the primitives of cuda_fp16.h and cuda_bf16.h share.
#pragma once

#include "cocl/small_float_arithmetic.h"
#include "translator/library/primitives.h"

#define PURE EXPORT __attribute__((const))

namespace cocl {

using Half = __cocl::SmallArithmetic<__cocl::Binary16>;
using Brain = __cocl::SmallArithmetic<__cocl::Brain16>;

template <class Word, class Add>
DEVICE Word addByExchange(Word* address, Word value, Add add) {
  Word old = *address;
  while (!__atomic_compare_exchange_n(address, &old, add(old, value), false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return old;
}

}  // namespace cocl
