// Addresses that the program reserves, and memory that it maps there. OpenCL has neither, so they exist only for
// devices that work in this process's address space, where the system's own mappings serve.
#pragma once

#include "runtime/stream/context.h"

namespace cocl::runtime {

// Every address, size and offset is a multiple of this.
inline constexpr size_t kMappingGranule = 2 * kMiB;

// Memory that has no address of its own.
class PhysicalMemory {
 public:
  PhysicalMemory(Device& owner, size_t size);
  PhysicalMemory(const PhysicalMemory&) = delete;
  PhysicalMemory& operator=(const PhysicalMemory&) = delete;
  ~PhysicalMemory() { device.reservedBytes -= bytes; }

  Device& device;
  const size_t bytes;
  const uintptr_t serial = newSerial();
  std::atomic<int> references{1};  // the program's

  // Makes a part appear at the address too, without access.
  void mapAt(Address address, size_t offset, size_t count) const;

 private:
  Mapping pages_;
};

// Throws unless the device can use mapped memory.
void requireVirtualMemory(const Device& device);

Address reserveAddresses(size_t bytes, size_t alignment, Address wish);
void freeAddresses(Address address, size_t bytes);

void mapMemory(Address address, size_t bytes, std::shared_ptr<PhysicalMemory> memory, size_t offset);
// The range of each must be whole mappings.
void unmapMemory(Address address, size_t bytes);
void setAccess(Address address, size_t bytes, const Device& user, cudaMemAccessFlags flags);

cudaMemAccessFlags accessAt(Address address, const Device& user);
std::shared_ptr<PhysicalMemory> memoryMappedAt(Address address);

}  // namespace cocl::runtime
