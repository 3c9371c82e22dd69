#pragma once

#include "translator/library/primitives.h"

extern "C" {
// The header, and the records after it.
extern DEVICE cocl::services::Header __cocl_services[];  // NOLINT(bugprone-dynamic-static-initializers)
}

namespace cocl {

// The first fault stays.
DEVICE inline void recordFault(services::Fault fault) {
  uint32_t none = services::kNoFault;
  __atomic_compare_exchange_n(&__cocl_services->fault, &none, fault, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

}  // namespace cocl
