#include "runtime/execution/context.h"

#include <algorithm>
#include <deque>

#include "runtime/device/attributes.h"
#include "runtime/graph/capture.h"
#include "runtime/memory/pool.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {
namespace {

// Unless the program sets the limit, streams other than the legacy one get this much, as there may be many.
constexpr size_t kOtherStreamsPrintBytes = kMiB;
constexpr size_t kLargestPrintBytes = 2048 * kMiB;
constexpr size_t kLargestStackBytes = 512 * kKiB;
constexpr size_t kIdleServicesKept = 8;

struct Contexts {
  Contexts() {
    for (const auto& device : devices()) primaries.push_back(&all.emplace_back(*device, true));
  }
  std::vector<Context*> primaries;
  std::mutex mutex;
  std::deque<Context> all;
};

}  // namespace

Context::Context(Device& owner, bool isPrimary) : device(owner), primary(isPrimary) { setDefaultLimits(); }

void Context::setDefaultLimits() {
  limits_[cudaLimitStackSize] = kKiB;
  limits_[cudaLimitPrintfFifoSize] = 8 * kMiB;
  limits_[cudaLimitMallocHeapSize] = 8 * kMiB;
  limits_[cudaLimitDevRuntimeSyncDepth] = 2;
  limits_[cudaLimitDevRuntimePendingLaunchCount] = 2048;
  limits_[cudaLimitMaxL2FetchGranularity] = 64;
  limits_[cudaLimitPersistingL2CacheSize] = 0;
  printLimitChosen_ = false;
}

void Context::setFlags(unsigned wanted) {
  const unsigned schedule = wanted & cudaDeviceScheduleMask;
  require(wanted <= cudaDeviceMask && (schedule & (schedule - 1)) == 0);
  flags = wanted;
}

size_t Context::limit(cudaLimit which) const {
  require(static_cast<size_t>(which) < limits_.size(), cudaErrorUnsupportedLimit);
  return limits_[which];
}

void Context::setLimit(cudaLimit which, size_t value) {
  if (limit(which) == value) return;
  const std::lock_guard lock(buffersMutex_);
  if (which == cudaLimitStackSize) require(value <= kLargestStackBytes);
  if (which == cudaLimitMallocHeapSize) {
    require(!resources.hasHeap());
    require(value <= device.capabilities().globalBytes, cudaErrorMemoryAllocation);
  }
  if (which == cudaLimitPrintfFifoSize) {
    require(value <= kLargestPrintBytes, cudaErrorMemoryAllocation);
    printLimitChosen_ = true;
  }
  limits_[which] = value;
}

void Context::enablePeer(const Device& peer, unsigned peerFlags) {
  require(peerFlags == 0);
  require(&peer != &device, cudaErrorInvalidDevice);
  require(canAccessPeer(device, peer), cudaErrorPeerAccessUnsupported);
  const std::lock_guard lock(buffersMutex_);
  require(peers_.insert(&peer).second, cudaErrorPeerAccessAlreadyEnabled);
}

void Context::disablePeer(const Device& peer) {
  const std::lock_guard lock(buffersMutex_);
  require(peers_.erase(&peer) != 0, cudaErrorPeerAccessNotEnabled);
}

Stream& Context::legacyStream() {
  if (legacy_ == nullptr) {
    const std::lock_guard lock(streamsMutex_);
    if (legacy_ == nullptr) {
      legacy_ = streams_.emplace_back(std::make_shared<Stream>(*this, Stream::Kind::Legacy, 0)).get();
      streamCount_ = streams_.size();
    }
  }
  return *legacy_;
}

std::shared_ptr<Stream> Context::threadStream() {
  {
    const std::shared_lock lock(streamsMutex_);
    if (const auto found = threadStreams_.find(std::this_thread::get_id()); found != threadStreams_.end())
      return found->second;
  }
  auto stream = createStream(cudaStreamDefault, 0);
  const std::lock_guard lock(streamsMutex_);
  return threadStreams_[std::this_thread::get_id()] = stream;
}

void Context::releaseThreadStream() {
  const std::lock_guard lock(streamsMutex_);
  if (auto node = threadStreams_.extract(std::this_thread::get_id())) retired_.push_back(std::move(node.mapped()));
}

std::shared_ptr<Stream> Context::createStream(unsigned streamFlags, int priority) {
  require(streamFlags <= cudaStreamNonBlocking);
  legacyStream();
  dropRetiredStreams();
  const auto kind = streamFlags == cudaStreamNonBlocking ? Stream::Kind::NonBlocking : Stream::Kind::Blocking;
  auto stream = std::make_shared<Stream>(*this, kind, std::clamp(priority, kGreatestStreamPriority, 0));
  const std::lock_guard lock(streamsMutex_);
  streams_.push_back(stream);
  streamCount_ = streams_.size();
  return stream;
}

void Context::retire(const std::shared_ptr<Stream>& stream) {
  abandonCapture(*stream);
  {
    const std::lock_guard lock(streamsMutex_);
    retired_.push_back(stream);
  }
  dropRetiredStreams();
}

void Context::dropRetiredStreams() {
  const std::lock_guard lock(streamsMutex_);
  std::erase_if(retired_, [&](const std::shared_ptr<Stream>& stream) {
    const std::unique_lock launching(stream->launchMutex, std::try_to_lock);
    if (!launching || stream->services.buffer || !stream->ownWorkIsDone()) return false;
    std::erase(streams_, stream);
    return true;
  });
  streamCount_ = streams_.size();
}

std::vector<std::shared_ptr<Stream>> Context::streams() const {
  const std::shared_lock lock(streamsMutex_);
  return streams_;
}

void Context::synchronize() {
  for (const auto& stream : streams()) stream->waitForOwnWork();
  settle();
  if (hasOtherStreams()) dropRetiredStreams();
}

void Context::settle() {
  if (lentServices_ > 0) {
    // A thread must not return from its wait while another is still printing its output.
    const std::lock_guard settling(settleMutex_);
    std::map<uint64_t, std::shared_ptr<Block>> finished;
    for (const auto& stream : streams()) {
      const std::lock_guard lock(stream->launchMutex);
      Services& services = stream->services;
      if (!services.buffer || !stream->servicesAreIdle()) continue;
      finished[services.firstUse] = std::exchange(services, {}).buffer;
    }
    for (auto& [order, buffer] : finished) {
      try {
        drainServices(*buffer);
      } catch (const Error& fault) {
        if (*fault.what() != '\0') sayOnce(fault.what());
        noteError(fault.code());
      }
      --lentServices_;
      const std::lock_guard lock(buffersMutex_);
      if (idleServices_.size() < kIdleServicesKept) idleServices_.push_back(std::move(buffer));
    }
  }
  Pool::releaseIdle(device);
  check();
}

void Context::reset() {
  for (const auto& stream : streams()) {
    abandonCapture(*stream);
    try {
      stream->waitForOwnWork();
      settle();
    } catch (const Error&) {
      continue;  // getting rid of an error is what a reset is for
    }
  }
  ++generation;
  addressSpace().removeAllOf(*this);
  {
    const std::scoped_lock lock(streamsMutex_, buffersMutex_);
    std::erase_if(streams_, [&](const auto& stream) { return !primary || stream->kind != Stream::Kind::Legacy; });
    if (!primary) legacy_ = nullptr;
    streamCount_ = streams_.size();
    retired_.clear();
    threadStreams_.clear();
    idleServices_.clear();
    resources.reset();
    peers_.clear();
  }
  trimHeaps(device);
  setDefaultLimits();
  flags = 0;
  active = false;
  sticky_ = cudaSuccess;
}

void Context::noteError(cudaError_t error) {
  constexpr std::array kSticky{cudaErrorIllegalAddress, cudaErrorAssert, cudaErrorInvalidPc, cudaErrorLaunchFailure};
  cudaError_t none = cudaSuccess;
  if (std::ranges::find(kSticky, error) != kSticky.end()) sticky_.compare_exchange_strong(none, error);
}

const Block& Context::lendServices(Stream& stream) {
  if (stream.services.buffer) return *stream.services.buffer;
  const bool full = printLimitChosen_ || stream.kind == Stream::Kind::Legacy;
  const size_t bytes = roundUp(full ? limit(cudaLimitPrintfFifoSize) : kOtherStreamsPrintBytes, kAllocationAlignment);
  const std::lock_guard lock(buffersMutex_);
  if (const auto idle = std::ranges::find(idleServices_, bytes, &Block::bytes); idle != idleServices_.end()) {
    stream.services.buffer = std::move(*idle);
    idleServices_.erase(idle);
  } else {
    stream.services.buffer = createServicesBuffer(device, bytes);
  }
  stream.services.firstUse = newSerial();
  ++lentServices_;
  return *stream.services.buffer;
}

Context& primaryContext(const Device& device) { return *immortal<Contexts>().primaries[device.ordinal()]; }

Context& createContext(Device& device, unsigned flags) {
  Contexts& contexts = immortal<Contexts>();
  const std::lock_guard lock(contexts.mutex);
  Context& context = contexts.all.emplace_back(device, false);
  context.setFlags(flags);
  return context;
}

Context& contextAt(const void* handle) {
  for (Context* context : allContexts()) {
    if (context == handle) return *context;
  }
  fail(cudaErrorDeviceUninitialized);
}

std::vector<Context*> allContexts() {
  Contexts& contexts = immortal<Contexts>();
  const std::lock_guard lock(contexts.mutex);
  std::vector<Context*> live;
  for (Context& context : contexts.all) {
    if (!context.destroyed) live.push_back(&context);
  }
  return live;
}

}  // namespace cocl::runtime
