#pragma once

#include "translator/library/primitives.h"

namespace cocl {

// Room for a record after `header`, or null if there is none.
DEVICE inline kernel_abi::Record* reserveRecord(kernel_abi::Header& header, kernel_abi::RecordKind kind,
                                                uint32_t bytes) {
  for (uint32_t used = 0; bytes <= header.capacity - used;) {
    if (!__atomic_compare_exchange_n(&header.used, &used, used + bytes, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      continue;
    auto* record = reinterpret_cast<kernel_abi::Record*>(reinterpret_cast<char*>(&header + 1) + used);
    *record = {.bytes = bytes, .kind = kind};
    return record;
  }
  __atomic_fetch_add(&header.dropped, 1, __ATOMIC_RELAXED);
  return nullptr;
}

}  // namespace cocl
