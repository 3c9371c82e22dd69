#include "runtime/execution/borrowed_memory.h"

#include <algorithm>

#include "runtime/support/handle_table.h"

namespace cocl::runtime {

BorrowedMemory::BorrowedMemory(Device& device, AllocationRef allocation)
    : allocation_(std::move(allocation)),
      serial_(newSerial()),
      working_(device.createBuffer(allocation_->bytes)),
      original_(device.createBuffer(allocation_->bytes)),
      before_(allocation_->bytes),
      after_(allocation_->bytes) {}

void BorrowedMemory::load(cl_command_queue queue) {
  CL_CALL(clEnqueueWriteBuffer, queue, working_.get(), CL_FALSE, 0, before_.size(), pointerTo(allocation_->address), 0,
          nullptr, nullptr);
  CL_CALL(clEnqueueCopyBuffer, queue, working_.get(), original_.get(), 0, 0, before_.size(), 0, nullptr, nullptr);
}

void BorrowedMemory::giveBack(Stream& stream) {
  stream.enqueue([&](cl_command_queue queue) {
    CL_CALL(clEnqueueReadBuffer, queue, original_.get(), CL_FALSE, 0, before_.size(), before_.data(), 0, nullptr,
            nullptr);
    CL_CALL(clEnqueueReadBuffer, queue, working_.get(), CL_FALSE, 0, after_.size(), after_.data(), 0, nullptr, nullptr);
  });
  stream.call([self = shared_from_this()] {
    auto* host = static_cast<char*>(pointerTo(self->allocation_->address));
    for (size_t at = 0; at < self->after_.size(); ++at) {
      if (self->after_[at] != self->before_[at]) host[at] = self->after_[at];
    }
  });
}

const BorrowedMemory& borrow(std::vector<std::shared_ptr<BorrowedMemory>>& borrowed, Device& device,
                             const AllocationRef& allocation) {
  const auto found = std::ranges::find(borrowed, allocation, &BorrowedMemory::allocation);
  return found != borrowed.end() ? **found
                                 : *borrowed.emplace_back(std::make_shared<BorrowedMemory>(device, allocation));
}

}  // namespace cocl::runtime
