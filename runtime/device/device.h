// One OpenCL device that the program can see, with what all its CUDA contexts share. A device is never destroyed.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/device/capabilities.h"
#include "runtime/support/bytes.h"

namespace cocl::runtime {

class Device {
 public:
  Device(Capabilities capabilities, int ordinal);

  [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] image::Profile profile() const { return profile_; }

  cl_context context() { return opened().context.get(); }

  // For the runtime's own blocking transfers. It never waits for the program's work.
  cl_command_queue utilityQueue() { return opened().utilityQueue.get(); }

  // A buffer that is always there, from which any address can be given as an offset.
  struct Anchor {
    cl_mem buffer;
    Address address;
  };
  Anchor anchor();

  // Queues are slow to make, so idle ones are kept.
  cl::Queue takeQueue();
  void returnQueue(cl::Queue queue);

  // As clFinish, on any driver.
  cl_int finish(cl_command_queue queue) const;

  cl::Buffer createBuffer(size_t bytes, cl_mem_flags flags = 0, void* host = nullptr);

  // Where kernels see the buffer. This also makes a lazy driver allocate it.
  Address locate(cl_mem buffer);

  // Whether a buffer stays where it is, and can be used by a kernel that was not given it.
  bool keepsAddresses();

  // Bytes of the device's memory that the runtime holds.
  std::atomic<size_t> reservedBytes{0};
  // Held by an AsideContext.
  std::mutex asideMutex;
  // Slabs that kernels see at another address than the program does.
  std::atomic<int> displacedSlabs{0};

 private:
  struct Opened {
    cl::Context context;
    cl::Queue utilityQueue;
    cl::Buffer anchor;
  };
  Opened& opened();
  Address runProbe(cl_mem buffer, Address poked);

  const Capabilities capabilities_;
  const int ordinal_;
  const image::Profile profile_;

  std::mutex openMutex_;
  std::atomic<bool> isOpen_{false};
  Opened opened_;
  std::atomic<Address> anchorAddress_{0};

  std::mutex queuesMutex_;
  std::vector<cl::Queue> idleQueues_;

  std::mutex probeMutex_;
  cl::Kernel probe_;
  enum class Verdict : uint8_t { Unknown, Yes, No };
  std::atomic<Verdict> keepsAddresses_{Verdict::Unknown};
};

// The first call looks for devices. Throws if there is none.
const std::vector<std::unique_ptr<Device>>& devices();
Device& deviceAt(int ordinal);

}  // namespace cocl::runtime
