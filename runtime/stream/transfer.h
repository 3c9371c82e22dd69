// Copies and fills. Where memory lives is looked up from its address, as with CUDA's unified addressing.
#pragma once

#include "runtime/stream/command.h"

namespace cocl::runtime {

// Which ends of a copy the caller says are on a device. Such an end must be memory that the runtime knows.
struct Direction {
  Direction(cudaMemcpyKind kind);
  Direction(bool toIsDevice, bool fromIsDevice) : toDevice(toIsDevice), fromDevice(fromIsDevice) {}
  bool toDevice;
  bool fromDevice;
};

// These check that every byte is within its allocation.
Copy makeCopy(Box to, Box from, Extent extent, Direction direction);
Copy makeCopy(Address to, Address from, size_t bytes, Direction direction);
Fill makeFill(Box to, Extent extent, uint32_t value, size_t valueBytes);

// The four bytes that the fill repeats.
uint32_t wordOf(const Fill& fill);

void runCopy(Stream& stream, const Copy& copy);
void runFill(Stream& stream, const Fill& fill);

}  // namespace cocl::runtime
