// Report buffers, through which kernels report their printf output and faults. image/kernel_abi.h has the layout.
//
// Each stream leases a buffer of its own while it runs kernels that may report. So a buffer can be emptied when nothing
// is writing to it, and waiting for one stream never waits for another.
#pragma once

#include <functional>
#include <memory>

#include "image/kernel_abi.h"
#include "runtime/memory/heap.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

class Context;

// A zeroed buffer with the same layout, for other records, such as those of a launch queue.
std::shared_ptr<Block> createRecordBuffer(Device& device, size_t recordBytes);

// Empties the buffer, and returns what it held.
std::string takeRecords(const Block& buffer, kernel_abi::Header& header);
// Each record is given with its header.
void forEachRecord(std::string_view records, const std::function<void(uint32_t kind, std::string_view record)>& visit);

// One stream's use of a report buffer. It is open from a launch that may print or fault until the host has seen the
// outcome. A fault becomes the context's sticky error, and stays in the buffer for the guards of later kernels; see
// launch/guard.h.
class ReportLease {
 public:
  explicit ReportLease(Context& context);
  ReportLease(const ReportLease&) = delete;
  ReportLease& operator=(const ReportLease&) = delete;
  ~ReportLease();

  const uint64_t serial = newSerial();  // orders the output of several streams

  [[nodiscard]] const Block& buffer() const { return *buffer_; }
  [[nodiscard]] bool isOpen() const { return open_; }
  // A word past the records, which no kernel writes.
  [[nodiscard]] size_t spareWordOffset() const;

  // Each prints the records and notes a fault, so no kernel may be writing. After `close` none may write again.
  void drain();
  void close();
  // Does the same only if there is a fault. Kernels may still be running.
  void noteFault();

 private:
  void empty();

  Context& context_;
  std::shared_ptr<Block> buffer_;
  std::mutex mutex_;
  std::atomic<bool> open_{true};
  bool faulted_ = false;
};

// The leases of the kernels before some point in a stream, for which the host has not yet seen whether they faulted.
using OpenLeases = std::vector<std::weak_ptr<ReportLease>>;
void noteFaults(const OpenLeases& leases);

// A context's report buffers that no stream has leased, kept for reuse.
class IdleReportBuffers {
 public:
  std::shared_ptr<Block> take(Device& device, size_t recordBytes);
  void giveBack(std::shared_ptr<Block> buffer);
  void clear();

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<Block>> buffers_;
};

}  // namespace cocl::runtime
