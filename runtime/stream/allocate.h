// The allocations that programs ask for.
#pragma once

#include "runtime/stream/context.h"

namespace cocl::runtime {

// Each returns 0 for a size of 0.
Address allocateDevice(Context& context, size_t bytes);
Address allocateManaged(Context& context, size_t bytes, unsigned flags);
Address allocatePinned(Context& context, size_t bytes, unsigned flags);

struct Pitched {
  Address address;
  size_t pitch;
};
Pitched allocatePitched(Context& context, size_t width, size_t rows);

// Device memory that belongs to an object of the API. Its destruction waits for the context's work.
class OwnedMemory {
 public:
  OwnedMemory(Context& context, size_t bytes, Origin origin = Origin::Runtime);
  OwnedMemory(const OwnedMemory&) = delete;
  OwnedMemory& operator=(const OwnedMemory&) = delete;
  ~OwnedMemory();

  [[nodiscard]] Address address() const { return address_; }
  [[nodiscard]] const Block& block() const { return *at(allocation_.lock().get()).block; }

 private:
  Address address_;
  std::weak_ptr<const Allocation> allocation_;  // weak, since a reset of the context frees it early
};

// These wait for the device, as CUDA's do.
void freeDevice(Address address);
void freePinned(Address address);

void registerHost(Context& context, Address address, size_t bytes, unsigned flags);
void unregisterHost(Address address);

// The pinned or registered allocation that holds the address.
AllocationRef hostAllocationAt(Address address);

// Hints about managed memory. A device of cudaCpuDeviceId is the host.
void prefetch(Stream& stream, Address address, size_t bytes, int device);
void advise(Address address, size_t bytes, unsigned advice, int device);
Advice adviceFor(Address address, size_t bytes);
void attach(Address address, size_t bytes, unsigned flags);

}  // namespace cocl::runtime
