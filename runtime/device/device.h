// One OpenCL device that the program can see, with what all its CUDA contexts share. A device is never destroyed.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/device/capabilities.h"
#include "runtime/device/driver_memory.h"
#include "runtime/support/bytes.h"

namespace cocl::runtime {

// A kernel that the runtime itself launches. It must be named `run`, and must do nothing if all its arguments are zero,
// since it may be launched so to make the driver finish building it.
struct UtilityKernel {
  const char* title;
  const char* source;
  size_t groups = 1;
  size_t groupSize = 1;
};

class Device {
 public:
  Device(Capabilities capabilities, int ordinal);

  [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] const image::Target& target() const { return target_; }

  cl_context context() { return opened().context.get(); }

  // For the runtime's own blocking transfers. It never waits for the program's work.
  cl_command_queue utilityQueue() { return opened().utilityQueue.get(); }

  // Kernels take a pointer as a buffer and an offset. An address that lies in no buffer is passed as its offset from
  // this one, which always exists.
  struct BaseBuffer {
    cl_mem buffer;
    Address address;
  };
  BaseBuffer baseBuffer();

  // Queues are slow to make, so idle ones are kept.
  cl::Queue takeQueue();
  void returnQueue(cl::Queue queue);
  // Whether those queues record when each command ran.
  [[nodiscard]] bool timesAllCommands() const;
  cl::Queue createQueue(bool recordsTimes);

  // Like clFinish, but also right on a driver whose clFinish skips work that was flushed.
  cl_int finish(cl_command_queue queue) const;

  cl::Buffer createBuffer(size_t bytes, cl_mem_flags flags = 0, void* host = nullptr);
  // What the driver must be told to allocate so much at once.
  [[nodiscard]] cl_mem_flags flagsForSize(size_t bytes) const;

  // A buffer through which kernels use these pages of the host in place, at the host's addresses. Null if there is
  // none.
  cl::Buffer wrap(Address begin, size_t bytes);

  template <class... Arguments>
  void enqueue(cl_command_queue queue, const UtilityKernel& kernel, const Arguments&... arguments) {
    enqueueWith(queue, kernel, {std::as_bytes(std::span(&arguments, 1))...});
  }

  // The address at which kernels see the buffer. This also makes a lazy driver allocate it.
  Address locate(cl_mem buffer);

  // Whether a buffer keeps its address between launches, and a kernel can use it without having it as an argument.
  bool keepsAddresses();

  // Whether every kernel must list `listedMemory`, which then keeps it in order with the kernels before it, so that no
  // flush need come between them; see Quirks::ordersByOverlap.
  [[nodiscard]] bool ordersKernelsByList() const {
    return capabilities_.quirks.ordersByOverlap && capabilities_.hasSvm;
  }

  ListedMemory listedMemory;
  // Bytes of the device's memory that the runtime holds.
  std::atomic<size_t> reservedBytes{0};
  // Locked for as long as a BuildContext holds an OpenCL context.
  std::mutex buildContextMutex;

 private:
  struct Opened {
    cl::Context context;
    cl::Queue utilityQueue;
    cl::Buffer baseBuffer;
  };
  Opened& opened();
  void enqueueWith(cl_command_queue queue, const UtilityKernel& kernel,
                   std::initializer_list<std::span<const std::byte>> arguments);
  cl::Buffer tryToWrap(Address begin, size_t bytes);
  Address runProbe(cl_mem buffer, Address poked);

  const Capabilities capabilities_;
  const int ordinal_;
  const image::Target target_;

  std::mutex openMutex_;
  std::atomic<bool> isOpen_{false};
  Opened opened_;
  std::atomic<Address> baseAddress_{0};

  std::mutex queuesMutex_;
  std::vector<cl::Queue> idleQueues_;

  std::mutex utilitiesMutex_;
  std::map<const UtilityKernel*, cl::Kernel> utilities_;

  std::mutex probeMutex_;
  enum class ProbeResult : uint8_t { Unknown, Yes, No };
  std::atomic<ProbeResult> keepsAddresses_{ProbeResult::Unknown};
  std::atomic<ProbeResult> wrapsHostPages_{ProbeResult::Unknown};
};

// The first call looks for devices. Throws if there is none.
const std::vector<std::unique_ptr<Device>>& devices();
Device& deviceAt(int ordinal);

}  // namespace cocl::runtime
