// The runtime's side of image/services.h: what kernels print, and why they stopped.
//
// Each stream borrows a buffer of its own while it has such kernels under way. So a buffer is read only when nothing
// is writing to it, and waiting for one stream never waits for another.
#pragma once

#include <functional>
#include <memory>

#include "image/services.h"
#include "runtime/memory/heap.h"

namespace cocl::runtime {

struct Services {
  std::shared_ptr<Block> buffer;
  uint64_t firstUse = 0;  // orders the output of several streams
};

std::shared_ptr<Block> createServicesBuffer(Device& device, size_t recordBytes);

// Empties the buffer, and returns what it held.
std::string takeRecords(const Block& buffer, services::Header& header);
// Each record is given with its header.
void forEachRecord(std::string_view records, const std::function<void(uint32_t kind, std::string_view record)>& visit);

// Prints the records and empties the buffer. Then throws, if a kernel left a fault in it.
void drainServices(const Block& buffer);

}  // namespace cocl::runtime
