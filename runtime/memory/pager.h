// Managed memory on a device with memory of its own.
//
// A paged slab is a device buffer and a host mapping, at the same address where the driver allows. It is divided into
// chunks, and the host's pages of a chunk are inaccessible while the device may hold newer data. A host access then
// faults; the handler waits for the work that uses managed memory, and fetches the chunk. So data that the host does
// not touch never moves. System calls do not fault but fail, which is what managed_io.cpp is for.
#pragma once

#include <functional>
#include <memory>

#include "runtime/memory/slab.h"

namespace cocl::runtime::pager {

// False if the user turned paging off, or if the program's I/O calls do not pass through managed_io.cpp.
bool available();
bool interceptsIo();

std::shared_ptr<Slab> createSlab(Device& device, size_t bytes);
bool inUse();

struct Span {
  Address begin = 0;
  size_t bytes = SIZE_MAX;
};

// Moves the device's paged memory within the spans to it, and calls `enqueue` to put work that uses it in `queue`.
// No host function may be pending in the queue: it could touch the memory, and then wait for work that is behind it.
void lend(Device& device, std::initializer_list<Span> spans, cl_command_queue queue,
          const std::function<void()>& enqueue);

// Makes the paged memory within the span accessible to the host. Safe to call with any address.
void fetch(Span span, bool forWriting) noexcept;

}  // namespace cocl::runtime::pager
