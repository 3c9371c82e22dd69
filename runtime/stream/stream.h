// A CUDA stream: an in-order OpenCL queue, the implicit ordering of the legacy stream, and host functions.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

#include <map>
#include "runtime/stream/command.h"
#include "runtime/stream/flush_pacer.h"
#include "runtime/stream/stream_reports.h"
#include "runtime/stream/timings.h"

namespace cocl::runtime {

class Context;
class Capture;
struct Allocation;

// A point in a stream.
struct Mark {
  cl::Event event;
  std::weak_ptr<Stream> stream;
  uint64_t submissions = 0;  // how many of the stream's submissions come before it
  Device* device = nullptr;
  OpenLeases leases;

  [[nodiscard]] bool reached() const;
  void wait() const;
};

// Memory that the runtime supplies to kernels. The kernels of one stream run one after another, so they share it.
struct LaunchBuffers {
  struct Growing {
    cl::Buffer buffer;
    size_t bytes = 0;
  };
  std::shared_ptr<Block> parameters;
  std::shared_ptr<Block> gridState;
  std::shared_ptr<Block> children;
  std::vector<Growing> spills;
  Growing addressMap;
  uint64_t gridId = 0;  // kept for a relaunch
};

class Stream : public std::enable_shared_from_this<Stream> {
 public:
  enum class Kind : uint8_t { Legacy, Blocking, NonBlocking };

  Stream(Context& owner, Kind streamKind, int streamPriority);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  Context& context;
  Device& device;
  const Kind kind;
  const uint64_t id;

  // Runs the command, or adds it to the graph that is being captured.
  void submit(Command command);
  void run(const Command& command);
  // What the calls without "Async" do: they return when the host may use its end of the transfer.
  void submitAndWait(const Copy& copy);
  void submitAndWait(const Fill& fill);

  [[nodiscard]] unsigned flags() const { return kind == Kind::NonBlocking ? cudaStreamNonBlocking : cudaStreamDefault; }

  // Calls `put` to add work to the queue, after the work of other streams that the legacy stream's rules order first.
  template <class Put>
  void enqueue(const Put& put) {
    orderAfterOthers();
    append(put);
  }

  // The two steps of `enqueue`.
  void orderAfterOthers();
  template <class Put>
  void append(const Put& put) {
    flushListedKernels();
    put(queue_.get());
    commit();
  }

  // The same for a kernel of the program, which may need no flush. `list` is the one that it was given, if any.
  template <class Put>
  void appendKernel(const Put& put, std::shared_ptr<const MemoryList> list) {
    put(queue_.get());
    commitKernel(std::move(list));
  }

  // Waits if the device is far behind the stream's submissions, which would otherwise fill the host's memory.
  void limitBacklog();

  // Calls `submit`, and gives COCL_TIMINGS the time of what that adds to the stream.
  template <class Name, class Submit>
  void timed(const Name& name, size_t bytes, const Submit& submit) {
    if (!timings::wanted()) return submit();
    const cl::Event before = mark().event;
    submit();
    timings::addBetween(*this, name(), bytes, before, mark().event);
  }

  // Enqueues a write of a copy of the bytes, so that the caller may reuse them at once.
  void writeStaged(cl_command_queue queue, cl_mem buffer, size_t offset, const void* from, size_t bytes);

  // Each runs host code at this point of the stream. `callBack` passes it the context's sticky error, and `call` skips
  // it if there is one.
  void callBack(std::function<void(cudaError_t)> callback);
  void call(std::function<void()> function);
  // Brings the mirrors and the host's memory into step at this point of the stream.
  void updateMirrors();
  Mark mark();
  // An event that tells when the mark is reached. It may complete a little later.
  cl::Event timestampOf(const Mark& mark);
  void await(const Mark& mark);

  // On the legacy stream these two also cover the blocking streams, as CUDA's do. The next two cover only this stream.
  void synchronize();
  bool query();

  void waitForOwnWork();
  bool ownWorkIsDone();
  [[nodiscard]] bool knownIdle() const { return finished_ >= submitted_; }
  void noteFinished(uint64_t submissions);

  // Notes that the latest submission uses the report buffer, and returns its number. No event is made for it, since
  // that would double a launch's cost. Code that waits for part of a stream records a mark, which serves as well.
  uint64_t noteReportBufferUse() { return lastReportBufferUse_ = submitted_.load(); }
  // Prints what the stream's kernels have printed, and notes their fault, if they have all ended.
  void collectReports();

  // A launch holds it from when it prepares `launchBuffers` and `reports` until its kernel is in the queue.
  std::mutex launchMutex;
  LaunchBuffers launchBuffers;
  StreamReports reports;
  std::weak_ptr<const Allocation> hostStaging;  // for the libraries' work on the host, under the same lock

  // Null unless the stream is capturing.
  [[nodiscard]] std::shared_ptr<Capture> capture();
  void setCapture(std::shared_ptr<Capture> capture);
  [[nodiscard]] bool isCapturing() const { return capturing_; }

  // Attributes that have no effect. They are kept so that the program can read them back.
  using Hints = std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue>;
  [[nodiscard]] Hints hints();
  [[nodiscard]] int priority() { return hints()[cudaStreamAttributePriority].priority; }
  void setHint(cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue& value);

 private:
  struct PendingCall {
    cl::Event ready;
    cl::Event done;
    std::function<void(cudaError_t)> callback;
    OpenLeases leases;
    uint64_t ownLeaseSerial;
  };
  struct Staged {
    cl::Event written;
    std::vector<char> bytes;
  };

  void follow(Stream& other, std::atomic<uint64_t>& followed);
  void commit(bool hasStarted = false);
  void commitKernel(std::shared_ptr<const MemoryList> list);
  void flushListedKernels();
  Mark end();
  const Mark& recordMark(cl::Event marker, uint64_t submissions);
  void serveCalls();
  void serve(const PendingCall& pending);
  void inherit(const Mark& mark);
  bool reportBufferIsIdle();

  cl::Queue queue_;
  const std::shared_ptr<FlushPacer> flushPacer_;  // null unless the driver needs one
  std::atomic<uint64_t> submitted_{0};
  std::atomic<uint64_t> finished_{0};
  std::atomic<uint64_t> lastReportBufferUse_{0};
  std::atomic<uint64_t> backlog_{0};           // what was submitted since `backlogMark_`
  std::atomic<uint64_t> legacyFollowed_{0};    // the legacy stream's submissions that this one is ordered after
  std::atomic<uint64_t> followedByLegacy_{0};  // this stream's submissions that the legacy one is ordered after

  std::atomic<bool> hasUnflushedKernels_{false};  // see Device::ordersKernelsByList

  std::atomic<bool> holdsLists_{false};
  std::mutex listsMutex_;
  // Each list that queued kernels were given, with the last submission that uses it.
  std::deque<std::pair<std::shared_ptr<const MemoryList>, uint64_t>> lists_;

  std::atomic<bool> capturing_{false};
  std::mutex captureMutex_;
  std::shared_ptr<Capture> capture_;

  std::mutex hintsMutex_;
  Hints hints_;

  std::mutex stateMutex_;     // guards what follows
  cl::Queue timestampQueue_;  // only where `queue_` records no times
  Mark lastMark_;
  Mark firstMarkAfterReportBufferUse_;
  Mark backlogMark_;
  std::deque<Staged> staged_;
  std::deque<PendingCall> calls_;
  bool serving_ = false;
};

}  // namespace cocl::runtime
