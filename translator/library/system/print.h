#pragma once

#include "translator/library/primitives.h"

namespace cocl {

// The promoted arguments, in the layout of a C struct. The defaults trust the format.
struct PrintItems {
  const void* start;
  uint32_t bytes = UINT32_MAX;
  uint64_t pointers = UINT64_MAX;  // a bit for each 8 bytes that hold one; the last bit also stands for all beyond it
};

// Leaves a record for the host to format. Returns the number of items, as CUDA's printf does.
DEVICE int print(kernel_abi::RecordKind kind, const char* format, PrintItems items);

}  // namespace cocl
