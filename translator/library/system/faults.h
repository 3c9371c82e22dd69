#pragma once

#include "translator/library/primitives.h"

extern "C" {
// The header, and the records after it.
extern DEVICE cocl::kernel_abi::Header __cocl_reports[];  // NOLINT(bugprone-dynamic-static-initializers)
}

namespace cocl {

// Only the first fault is kept.
DEVICE inline void recordFault(kernel_abi::Fault fault) {
  uint32_t none = kernel_abi::kNoFault;
  __atomic_compare_exchange_n(&__cocl_reports->fault, &none, fault, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

}  // namespace cocl
