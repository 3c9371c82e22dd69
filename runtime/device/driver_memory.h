// Memory that kernels may reach by its address alone.
//
// OpenCL lets a kernel use only the buffers that are its arguments. Intel's and Mesa's drivers take that at its word:
// they may evict any other, and do not order the kernel with other work on it. They do serve shared virtual memory, or
// buffers with a fixed address, if the kernel lists them. So on such a driver all memory is of those kinds, and a
// kernel that follows stored pointers lists all of it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/device/opencl.h"
#include "runtime/support/bytes.h"

namespace cocl::runtime {

class Device;

// All that a device's kernels must list, at one time. It keeps that memory allocated, since a driver may look at the
// list as late as when the kernel starts.
struct MemoryList {
  // The values are those that clSetKernelExecInfo takes.
  enum class Kind : cl_uint { Svm = 0x11B6, Usm = 0x4203, FixedBuffer = 0x5002 };

  uint64_t serial = 0;
  std::map<Kind, std::vector<Address>> addresses;  // a kind stays here once it has been used
  std::vector<std::shared_ptr<void>> owners;

  void giveTo(cl_kernel kernel) const;
};

class ListedMemory {
 public:
  void add(MemoryList::Kind kind, Address address, std::shared_ptr<void> owner);
  void remove(const void* owner);
  // Null if there has never been anything to list.
  std::shared_ptr<const MemoryList> current();

 private:
  struct Entry {
    MemoryList::Kind kind;
    Address address;
    std::shared_ptr<void> owner;
  };

  std::mutex mutex_;
  std::map<const void*, Entry> entries_;
  std::map<MemoryList::Kind, std::vector<Address>> noAddresses_;
  std::shared_ptr<const MemoryList> current_;
};

// One allocation from the driver, which is listed for as long as it lives if the driver needs that.
class DriverMemory {
 public:
  enum class Use : uint8_t {
    ByDevice,
    InPlaceByBoth,  // see Capabilities::sharedMemory
  };
  DriverMemory(Device& device, Use use, size_t bytes);
  DriverMemory(const DriverMemory&) = delete;
  DriverMemory& operator=(const DriverMemory&) = delete;
  ~DriverMemory();

  // Memory that is used in place has none if the driver would make that a copy.
  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }
  // Where kernels find it.
  [[nodiscard]] Address address() const { return address_; }

 private:
  void allocateForDevice(size_t bytes);
  void allocateForBoth(size_t bytes);
  void allocateSvm(cl_mem_flags flags, size_t bytes);

  Device& device_;
  std::shared_ptr<void> storage_;
  cl::Buffer buffer_;
  Address address_ = 0;
};

}  // namespace cocl::runtime
