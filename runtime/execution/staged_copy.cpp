#include "runtime/execution/staged_copy.h"

#include <algorithm>
#include <cstring>
#include <future>
#include <map>
#include <thread>

#include "runtime/memory/slab.h"

namespace cocl::runtime {
namespace {

constexpr size_t kChunkBytes = kMiB;
constexpr size_t kLeastBytes = 8 * kChunkBytes;
constexpr size_t kMostThreads = 4;

// Each thread has two chunks, and fills one while the other is on the bus.
struct Stage {
  std::mutex mutex;
  std::map<const Device*, std::shared_ptr<Slab>> slabs;
};

struct Share {
  cl_command_queue queue;
  cl_mem buffer;
  size_t offset;
  char* host;
  size_t bytes;
  char* stage;
  std::array<cl::Event, 2> inFlight;

  [[nodiscard]] size_t chunks() const { return divideUp(bytes, kChunkBytes); }
  [[nodiscard]] size_t sizeOf(size_t chunk) const { return std::min(kChunkBytes, bytes - chunk * kChunkBytes); }
  [[nodiscard]] char* stageOf(size_t chunk) const { return stage + chunk % 2 * kChunkBytes; }

  template <auto kEnqueue>
  void send(size_t chunk) {
    cl::check(kEnqueue(queue, buffer, CL_FALSE, offset + chunk * kChunkBytes, sizeOf(chunk), stageOf(chunk), 0, nullptr,
                       inFlight[chunk % 2].receiver()),
              "a copy");
    CL_CALL(clFlush, queue);
  }

  void upload() {
    for (size_t chunk = 0; chunk < chunks(); ++chunk) {
      if (chunk >= 2) cl::wait(inFlight[chunk % 2]);
      std::memcpy(stageOf(chunk), host + chunk * kChunkBytes, sizeOf(chunk));
      send<clEnqueueWriteBuffer>(chunk);
    }
  }

  void download() {
    send<clEnqueueReadBuffer>(0);
    for (size_t chunk = 0; chunk < chunks(); ++chunk) {
      if (chunk + 1 < chunks()) send<clEnqueueReadBuffer>(chunk + 1);
      cl::wait(inFlight[chunk % 2]);
      std::memcpy(host + chunk * kChunkBytes, stageOf(chunk), sizeOf(chunk));
    }
  }
};

}  // namespace

bool copyInStages(Device& device, cl_command_queue queue, Towards towards, cl_mem buffer, size_t offset, char* host,
                  size_t bytes) {
  static const size_t threads = std::min<size_t>(std::thread::hardware_concurrency(), kMostThreads);
  const Capabilities& capabilities = device.capabilities();
  if (bytes < kLeastBytes || threads < 2 || capabilities.sharesHostMemory ||
      capabilities.deviceClass == DeviceClass::IntegratedGpu || capabilities.quirks.runsOnlyWhenAwaited)
    return false;
  cl::check(device.finish(queue), "clFinish");  // earlier work may write the host's memory
  Stage& stage = immortal<Stage>();
  const std::unique_lock lock(stage.mutex, std::try_to_lock);
  if (!lock) return false;
  std::shared_ptr<Slab>& slab = stage.slabs[&device];
  if (!slab) slab = createSlab(device, MemoryKind::Pinned, threads * 2 * kChunkBytes);

  const size_t each = roundUp(divideUp(bytes, threads), kChunkBytes);
  std::vector<std::future<void>> shares;
  for (size_t first = 0; first < bytes; first += each) {
    char* chunks = static_cast<char*>(pointerTo(slab->begin)) + shares.size() * 2 * kChunkBytes;
    Share share{queue, buffer, offset + first, host + first, std::min(each, bytes - first), chunks, {}};
    // The first is this thread's, as is any for which no thread can be started.
    const auto policy = first == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred;
    shares.push_back(std::async(
        policy, [share, towards]() mutable { towards == Towards::Device ? share.upload() : share.download(); }));
  }
  for (std::future<void>& share : shares) share.wait();
  cl::check(device.finish(queue), "clFinish");
  for (std::future<void>& share : shares) share.get();
  return true;
}

}  // namespace cocl::runtime
