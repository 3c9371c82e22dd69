// A CUDA context: the streams, allocations, limits and sticky error of one user of a device. The object is never freed.
// Destroying a context only empties it, so a pointer to it is always safe to follow.
#pragma once

#include <array>
#include <map>
#include <set>
#include <shared_mutex>
#include <thread>

#include "runtime/memory/address_space.h"
#include "runtime/stream/kernel_resources.h"
#include "runtime/stream/stream.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

class Context {
 public:
  Context(Device& owner, bool isPrimary);

  Device& device;
  const bool primary;
  KernelResources resources{device};
  IdleReportBuffers idleReportBuffers;
  std::atomic<bool> destroyed{false};
  std::atomic<int> retains{0};
  std::atomic<int> attachments{0};
  std::atomic<bool> heldByRuntime{false};  // the runtime API never lets go of a primary context
  std::atomic<bool> active{false};
  std::atomic<uint64_t> smallTransfers{0};  // in a row; see small_transfers.h
  std::atomic<unsigned> flags{0};
  std::atomic<cudaFuncCache> cacheConfig{cudaFuncCachePreferNone};
  // Rises at each reset, so that objects from before the reset can be recognised as stale.
  std::atomic<uint64_t> generation{0};
  std::atomic<uint64_t> id{newSerial()};  // changes at each reset

  void setFlags(unsigned wanted);
  [[nodiscard]] size_t limit(cudaLimit which) const;
  void setLimit(cudaLimit which, size_t value);

  void enablePeer(const Device& peer, unsigned peerFlags);
  void disablePeer(const Device& peer);

  Stream& legacyStream();
  std::shared_ptr<Stream> threadStream();
  void releaseThreadStream();
  std::shared_ptr<Stream> createStream(unsigned streamFlags, int priority);
  // For a stream that the program has destroyed. It is kept until its work is done.
  void retire(const std::shared_ptr<Stream>& stream);
  [[nodiscard]] bool hasOtherStreams() const { return streamCount_ > 1; }
  [[nodiscard]] std::vector<std::shared_ptr<Stream>> streams() const;
  // Those that pass the test, which must take no lock.
  template <class Test>
  [[nodiscard]] std::vector<std::shared_ptr<Stream>> streamsThat(const Test& test) const {
    std::vector<std::shared_ptr<Stream>> passed;
    const std::shared_lock lock(streamsMutex_);
    for (const auto& stream : streams_) {
      if (test(*stream)) passed.push_back(stream);
    }
    return passed;
  }

  // Waits for every stream, and collects the results.
  void synchronize();
  // Call after each wait. Prints the output of finished kernels, fetches their changes to mirrors, trims the memory
  // pools, and throws if a kernel has faulted.
  void collectResults();
  void reset();

  [[nodiscard]] cudaError_t stickyError() const { return sticky_; }
  void check() const { require(sticky_ == cudaSuccess, sticky_); }
  // Makes the error sticky if it is of a kind that leaves a CUDA context unusable.
  void noteError(cudaError_t error);

  // Few programs check whether a launch succeeded. So a launch that cocl could not make also fails the next wait, once.
  void noteFailedLaunch(cudaError_t error) { failedLaunch_ = error; }
  void forgetFailedLaunch(cudaError_t error) { failedLaunch_.compare_exchange_strong(error, cudaSuccess); }
  void reportFailedLaunch();

 private:
  void setDefaultLimits();
  void dropRetiredStreams();
  void limitRetiredStreams();

  std::atomic<cudaError_t> sticky_{cudaSuccess};
  std::array<std::atomic<size_t>, cudaLimitPersistingL2CacheSize + 1> limits_;
  std::atomic<cudaError_t> failedLaunch_{cudaSuccess};

  mutable std::shared_mutex streamsMutex_;
  std::atomic<Stream*> legacy_{nullptr};
  std::vector<std::shared_ptr<Stream>> streams_;
  std::atomic<size_t> streamCount_{0};
  std::vector<std::shared_ptr<Stream>> retired_;
  std::map<std::thread::id, std::shared_ptr<Stream>> threadStreams_;

  std::atomic<uint64_t> stalledStream_{0};  // a retired stream for which a wait has timed out already

  std::mutex configMutex_;
  std::set<const Device*> peers_;
};

Context& primaryContext(const Device& device);
Context& createContext(Device& device, unsigned flags);
// Throws unless the address is that of a context.
Context& contextAt(const void* handle);
std::vector<Context*> allContexts();

}  // namespace cocl::runtime
