#include "runtime/stream/context.h"

#include <algorithm>
#include <deque>

#include "runtime/device/attributes.h"
#include "runtime/memory/mirror.h"
#include "runtime/stream/capture.h"
#include "runtime/stream/pool.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"
#include "runtime/support/polling.h"

namespace cocl::runtime {
namespace {

constexpr size_t kLargestPrintBytes = 2048 * kMiB;
constexpr size_t kLargestStackBytes = 512 * kKiB;
constexpr size_t kRetiredStreamsWithBuffers = 8;
constexpr auto kLongestWaitForRetired = std::chrono::milliseconds(500);

struct Contexts {
  Contexts() {
    for (const auto& device : devices()) primaries.push_back(&all.emplace_back(*device, true));
  }
  std::vector<Context*> primaries;
  std::mutex mutex;
  std::deque<Context> all;
};

void checkFlags(unsigned flags) {
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  require(flags <= cudaDeviceMask && (schedule & (schedule - 1)) == 0);
}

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
}

void Context::setFlags(unsigned wanted) {
  checkFlags(wanted);
  flags = wanted;
}

size_t Context::limit(cudaLimit which) const {
  require(static_cast<size_t>(which) < limits_.size(), cudaErrorUnsupportedLimit);
  return limits_[which];
}

void Context::setLimit(cudaLimit which, size_t value) {
  if (limit(which) == value) return;
  const std::lock_guard lock(configMutex_);
  if (which == cudaLimitStackSize) require(value <= kLargestStackBytes);
  if (which == cudaLimitMallocHeapSize) {
    require(!resources.hasHeap());
    require(value <= device.capabilities().globalBytes, cudaErrorMemoryAllocation);
  }
  if (which == cudaLimitPrintfFifoSize) require(value <= kLargestPrintBytes, cudaErrorMemoryAllocation);
  limits_[which] = value;
}

void Context::enablePeer(const Device& peer, unsigned peerFlags) {
  require(peerFlags == 0);
  require(&peer != &device, cudaErrorInvalidDevice);
  require(canAccessPeer(device, peer), cudaErrorPeerAccessUnsupported);
  const std::lock_guard lock(configMutex_);
  require(peers_.insert(&peer).second, cudaErrorPeerAccessAlreadyEnabled);
}

void Context::disablePeer(const Device& peer) {
  const std::lock_guard lock(configMutex_);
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
  limitRetiredStreams();
  dropRetiredStreams();
}

// A program that makes a stream for each task could run far ahead of the device, and each retired stream may hold a
// report buffer. So with too many of them, wait for the oldest. The wait is short, since its work may be waiting for
// the caller.
void Context::limitRetiredStreams() {
  std::vector<std::shared_ptr<Stream>> withBuffers;
  {
    const std::shared_lock lock(streamsMutex_);
    std::ranges::copy_if(retired_, std::back_inserter(withBuffers),
                         [](const auto& stream) { return stream->reports.holdsBuffers(); });
  }
  if (withBuffers.size() <= kRetiredStreamsWithBuffers || withBuffers.front()->id == stalledStream_) return;
  if (!pollFor(kLongestWaitForRetired, [&] { return withBuffers.front()->ownWorkIsDone(); }))
    stalledStream_ = withBuffers.front()->id;
}

void Context::dropRetiredStreams() {
  std::vector<std::shared_ptr<Stream>> done;
  {
    const std::shared_lock lock(streamsMutex_);
    std::ranges::copy_if(retired_, std::back_inserter(done), &Stream::ownWorkIsDone);
  }
  if (done.empty()) return;
  for (const auto& stream : done) stream->collectReports();
  const std::lock_guard lock(streamsMutex_);
  for (const auto& stream : done) {
    std::erase(retired_, stream);
    std::erase(streams_, stream);
  }
  streamCount_ = streams_.size();
}

std::vector<std::shared_ptr<Stream>> Context::streams() const {
  const std::shared_lock lock(streamsMutex_);
  return streams_;
}

void Context::synchronize() {
  for (const auto& stream : streams()) stream->waitForOwnWork();
  collectResults();
  if (hasOtherStreams()) dropRetiredStreams();
}

void Context::collectResults() {
  std::multimap<uint64_t, std::shared_ptr<Stream>> withBuffers;  // sorted by when they began to print
  {
    const std::shared_lock lock(streamsMutex_);
    for (const auto& stream : streams_) {
      if (stream->reports.holdsBuffers()) withBuffers.emplace(stream->reports.ownSerial(), stream);
    }
  }
  for (const auto& [serial, stream] : withBuffers) stream->collectReports();
  Mirror::fetchAll();
  Pool::releaseIdle(device);
  check();
}

void Context::reportFailedLaunch() {
  if (failedLaunch_ == cudaSuccess) return;
  const cudaError_t error = failedLaunch_.exchange(cudaSuccess);
  require(error == cudaSuccess, error);
}

void Context::reset() {
  for (const auto& stream : streams()) {
    abandonCapture(*stream);
    try {
      stream->waitForOwnWork();
      collectResults();
    } catch (const Error&) {
      continue;  // getting rid of an error is what a reset is for
    }
  }
  for (const auto& stream : streams()) {
    const std::lock_guard lock(stream->launchMutex);
    stream->reports.clear();
  }
  ++generation;
  id = newSerial();
  addressSpace().removeAllOf(*this);
  {
    const std::scoped_lock lock(streamsMutex_, configMutex_);
    std::erase_if(streams_, [&](const auto& stream) { return !primary || stream->kind != Stream::Kind::Legacy; });
    if (!primary) legacy_ = nullptr;
    streamCount_ = streams_.size();
    retired_.clear();
    threadStreams_.clear();
    idleReportBuffers.clear();
    resources.reset();
    peers_.clear();
  }
  trimHeaps(device);
  setDefaultLimits();
  flags = 0;
  active = false;
  sticky_ = failedLaunch_ = cudaSuccess;
}

void Context::noteError(cudaError_t error) {
  constexpr std::array kSticky{cudaErrorIllegalAddress, cudaErrorAssert, cudaErrorInvalidPc, cudaErrorLaunchFailure};
  cudaError_t none = cudaSuccess;
  if (std::ranges::find(kSticky, error) != kSticky.end()) sticky_.compare_exchange_strong(none, error);
}

Context& primaryContext(const Device& device) { return *immortal<Contexts>().primaries[device.ordinal()]; }

Context& createContext(Device& device, unsigned flags) {
  checkFlags(flags);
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
