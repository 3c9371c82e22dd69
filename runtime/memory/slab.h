// A slab is one piece of memory from the driver or the system, from which allocations are carved.
#pragma once

#include <memory>

#include "runtime/device/device.h"

namespace cocl::runtime {

inline constexpr size_t kAllocationAlignment = 256;

enum class MemoryKind : uint8_t { Device, Managed, Pinned };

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

  // How commands name the memory. Without a buffer it is host memory, and is named by its address.
  cl::Buffer buffer;
  Address bufferAddress = 0;  // the program's address for the buffer's first byte

  bool hostCanAccess = false;
  bool deviceReachesHostAddress = false;  // for memory without a buffer
  bool paged = false;                     // moves between host and device; see pager.h

  [[nodiscard]] bool displaced() const { return displaced_; }

 protected:
  // Makes `buffer` in the device's own memory, and sets every address to the real one.
  void allocateOnDevice(size_t wanted);
  void reserve(size_t deviceBytes);
  // Notes that kernels do not see the slab at `begin`.
  void displace();

 private:
  size_t reserved_ = 0;
  bool displaced_ = false;
};

std::shared_ptr<Slab> createSlab(Device& device, MemoryKind kind, size_t bytes);

// Pages of this process.
class Mapping {
 public:
  Mapping() = default;
  // As mmap, but throws.
  Mapping(size_t bytes, int protection, int flags, int file = -1, Address place = 0);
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

}  // namespace cocl::runtime
