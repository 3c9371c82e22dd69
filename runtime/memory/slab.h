// A slab is one piece of memory from the driver or the system, from which allocations are carved.
#pragma once

#include <memory>

#include "runtime/device/device.h"

namespace cocl::runtime {

inline constexpr size_t kAllocationAlignment = 256;

enum class MemoryKind : uint8_t { Device, Managed, Pinned };

class Mirror;

class Slab {
 public:
  explicit Slab(Device& owner);
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  virtual ~Slab();

  Device& device;
  const uint64_t serial;  // unlike an OpenCL handle, never reused
  Address begin = 0;      // aligned
  size_t bytes = 0;

  // How kernels are given the memory. Without a buffer it is host memory, and is named by its address.
  cl::Buffer buffer;
  Address bufferAddress = 0;  // the program's address for the buffer's first byte

  bool hostCanAccess = false;
  bool sharedInPlace = false;      // host memory that the device's kernels reach at the same address
  std::shared_ptr<Mirror> mirror;  // if it moves between host and device; see pager.h

 protected:
  void reserve(size_t deviceBytes);

 private:
  size_t reserved_ = 0;
};

std::shared_ptr<Slab> createSlab(Device& device, MemoryKind kind, size_t bytes);

// Owns a range of pages from mmap.
class Mapping {
 public:
  Mapping() = default;
  // As mmap, but throws.
  Mapping(size_t bytes, int protection, int flags, int file = -1, Address wanted = 0);
  Mapping(Mapping&& other) noexcept { *this = std::move(other); }
  Mapping& operator=(Mapping&& other) noexcept;
  ~Mapping();

  [[nodiscard]] Address address() const { return address_; }
  // Leaves the pages mapped.
  void disown() { address_ = 0; }

 private:
  Address address_ = 0;
  size_t bytes_ = 0;
};

Mapping anonymousPages(size_t bytes);

}  // namespace cocl::runtime
