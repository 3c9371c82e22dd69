// The report buffers that one stream depends on: its own, and those that it inherits from streams that it has waited
// for, since a fault there must stop this stream's kernels too.
#pragma once

#include "runtime/stream/report_buffer.h"

namespace cocl::runtime {

class StreamReports {
 public:
  // Any thread may call these.
  [[nodiscard]] OpenLeases open();
  void inherit(const OpenLeases& leases);
  [[nodiscard]] bool holdsBuffers() const { return holdsBuffers_; }
  [[nodiscard]] uint64_t ownSerial() const { return ownSerial_; }

  // The caller of these holds the stream's launchMutex.
  [[nodiscard]] const std::shared_ptr<ReportLease>& own() const { return own_; }
  ReportLease& acquire(Context& context);
  // Removes and returns the open leases of other streams. The caller copies their faults into the stream's own buffer.
  std::vector<std::shared_ptr<ReportLease>> takeInherited();
  // Keeps the buffer from being reused until the stream has finished that many submissions.
  void hold(std::shared_ptr<ReportLease> lease, uint64_t submissions);
  void closeOwn(uint64_t submissions);
  void release(uint64_t finishedSubmissions);
  void clear();

 private:
  struct Hold {
    std::shared_ptr<ReportLease> lease;
    uint64_t submissions;
  };
  std::shared_ptr<ReportLease> own_;
  std::vector<Hold> holds_;
  std::atomic<uint64_t> ownSerial_{0};
  std::atomic<bool> holdsBuffers_{false};

  std::mutex mutex_;
  OpenLeases open_;
  std::atomic<bool> anyIsOpen_{false};
};

}  // namespace cocl::runtime
