// Host memory that a kernel was given but that its device cannot reach. It is copied to the device for the launch.
// Only the bytes that the kernel changed come back, since the host and other streams may be using the rest.
#pragma once

#include "runtime/execution/stream.h"
#include "runtime/memory/address_space.h"

namespace cocl::runtime {

class BorrowedMemory : public std::enable_shared_from_this<BorrowedMemory> {
 public:
  BorrowedMemory(Device& device, AllocationRef allocation);

  [[nodiscard]] const AllocationRef& allocation() const { return allocation_; }
  [[nodiscard]] cl_mem buffer() const { return working_.get(); }
  [[nodiscard]] uint64_t serial() const { return serial_; }

  // Before the kernel, and after it.
  void load(cl_command_queue queue);
  void giveBack(Stream& stream);

 private:
  AllocationRef allocation_;
  uint64_t serial_;
  cl::Buffer working_;
  cl::Buffer original_;
  std::vector<char> before_;
  std::vector<char> after_;
};

// The one of `borrowed` that stands for the allocation, which is added if need be.
const BorrowedMemory& borrow(std::vector<std::shared_ptr<BorrowedMemory>>& borrowed, Device& device,
                             const AllocationRef& allocation);

}  // namespace cocl::runtime
