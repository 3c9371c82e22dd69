#include "runtime/stream/staged_copy.h"

#include <algorithm>
#include <cstring>
#include <future>
#include <map>
#include <span>
#include <thread>

#include "runtime/memory/slab.h"
#include "runtime/support/immortal.h"
#include "runtime/support/workers.h"

namespace cocl::runtime {
namespace {

constexpr size_t kChunkBytes = kMiB;
constexpr size_t kSlots = 8;
constexpr size_t kStagingBytes = kSlots * kChunkBytes;

size_t hostThreads() {
  static const size_t threads = std::min<size_t>(std::thread::hardware_concurrency(), kSlots / 2);
  return threads;
}

struct StagingBuffers {
  std::mutex mutex;
  std::map<const Device*, std::shared_ptr<Slab>> slabs;
};

// The staging buffer is a ring of slots, each for one chunk. Worker threads copy some chunks on the host while others
// cross the bus. Only the calling thread uses the queue: once several threads have used a queue at the same time,
// NVIDIA's driver takes 50% longer for every later launch.
class StagedCopy {
 public:
  StagedCopy(cl_command_queue queue, cl_mem buffer, size_t offset, std::span<char> host, const Slab& staging)
      : queue_(queue), buffer_(buffer), offset_(offset), host_(host), staging_(staging) {}

  void upload() {
    const auto fill = [&](size_t chunk) {
      if (chunk < chunks()) copyOnHost(chunk, stagingOf(chunk), hostOf(chunk));
    };
    for (size_t chunk = 0; chunk < kSlots; ++chunk) fill(chunk);
    for (size_t chunk = 0; chunk < chunks(); ++chunk) {
      slotOf(chunk).onHost.get();
      send<clEnqueueWriteBuffer>(chunk);
      if (chunk == 0) continue;
      cl::wait(slotOf(chunk - 1).onBus);
      fill(chunk - 1 + kSlots);
    }
  }

  void download() {
    constexpr size_t kAhead = 2;
    for (size_t chunk = 0; chunk < kAhead; ++chunk) send<clEnqueueReadBuffer>(chunk);
    for (size_t chunk = 0; chunk < chunks(); ++chunk) {
      cl::wait(slotOf(chunk).onBus);
      copyOnHost(chunk, hostOf(chunk), stagingOf(chunk));
      const size_t next = chunk + kAhead;
      if (next >= chunks()) continue;
      if (next >= kSlots) slotOf(next).onHost.get();
      send<clEnqueueReadBuffer>(next);
    }
  }

 private:
  struct Slot {
    cl::Event onBus;
    std::future<void> onHost;
  };

  [[nodiscard]] size_t chunks() const { return divideUp(host_.size(), kChunkBytes); }
  [[nodiscard]] size_t sizeOf(size_t chunk) const { return std::min(kChunkBytes, host_.size() - chunk * kChunkBytes); }
  [[nodiscard]] void* hostOf(size_t chunk) const { return &host_[chunk * kChunkBytes]; }
  [[nodiscard]] void* stagingOf(size_t chunk) const { return pointerTo(staging_.begin + chunk % kSlots * kChunkBytes); }
  Slot& slotOf(size_t chunk) { return slots_[chunk % kSlots]; }

  void copyOnHost(size_t chunk, void* to, const void* from) {
    slotOf(chunk).onHost = workers_.start([to, from, bytes = sizeOf(chunk)] { std::memcpy(to, from, bytes); });
  }

  template <auto kEnqueue>
  void send(size_t chunk) {
    cl::checkEnqueue(kEnqueue(queue_, buffer_, CL_FALSE, offset_ + chunk * kChunkBytes, sizeOf(chunk), stagingOf(chunk),
                              0, nullptr, slotOf(chunk).onBus.receiver()),
                     "a copy", queue_);
    CL_CALL(clFlush, queue_);
  }

  cl_command_queue queue_;
  cl_mem buffer_;
  size_t offset_;
  std::span<char> host_;
  const Slab& staging_;
  std::array<Slot, kSlots> slots_;
  Workers workers_{hostThreads()};  // its destructor waits for the last chunks
};

}  // namespace

bool copyInStages(Device& device, cl_command_queue queue, Towards towards, cl_mem buffer, size_t offset, char* host,
                  size_t bytes) {
  const Capabilities& capabilities = device.capabilities();
  if (bytes < kStagingBytes || hostThreads() < 2 || capabilities.sharesHostMemory ||
      capabilities.deviceClass == DeviceClass::IntegratedGpu || capabilities.quirks.runsOnlyWhenAwaited)
    return false;
  cl::check(device.finish(queue), "clFinish");  // earlier work may write the host's memory
  StagingBuffers& staging = immortal<StagingBuffers>();
  const std::unique_lock lock(staging.mutex, std::try_to_lock);
  if (!lock) return false;
  std::shared_ptr<Slab>& slab = staging.slabs[&device];
  if (!slab) slab = createSlab(device, MemoryKind::Pinned, kStagingBytes);

  StagedCopy copy(queue, buffer, offset, {host, bytes}, *slab);
  towards == Towards::Device ? copy.upload() : copy.download();
  cl::check(device.finish(queue), "clFinish");
  return true;
}

}  // namespace cocl::runtime
