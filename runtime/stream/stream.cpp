#include "runtime/stream/stream.h"

#include <thread>

#include "runtime/memory/mirror.h"
#include "runtime/stream/capture.h"
#include "runtime/stream/context.h"
#include "runtime/stream/event.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// Must be well above the thousand or so launches that CUDA's own queue holds, since programs block a stream on purpose
// while they submit that many.
constexpr uint64_t kBacklogPerMark = 4096;
constexpr size_t kBytesLikeOneCommand = 4 * kKiB;

void barrier(cl_command_queue queue, const cl::Event& event) {
  cl_event awaited = event.get();
  CL_CALL(clEnqueueBarrierWithWaitList, queue, 1, &awaited, nullptr);
}

const char* sideOf(const Box& box) {
  const AllocationRef allocation = addressSpace().find(box.address);
  if (!allocation || allocation->kind == MemoryKind::Pinned) return "host";
  return allocation->kind == MemoryKind::Device ? "device" : "managed";
}

struct Runner {
  Stream& stream;
  void operator()(const Launch& launch) const { launch.run(stream, launch); }
  void operator()(const Copy& copy) const {
    const auto name = [&] { return text("copy from ", sideOf(copy.from), " to ", sideOf(copy.to)); };
    stream.timed(name, copy.extent.bytes(), [&] { runCopy(stream, copy); });
  }
  void operator()(const Fill& fill) const {
    stream.timed([] { return "memset"; }, fill.extent.bytes(), [&] { runFill(stream, fill); });
  }
  void operator()(const HostCall& call) const {
    stream.call([call] { call.function(call.userData); });
  }
  void operator()(const RecordEvent& record) const { record.event->markEndOf(stream); }
  void operator()(const AwaitEvent& wait) const { stream.await(wait.event->mark()); }
  void operator()(const Action& action) const {
    if (action.run) action.run(stream);
  }
};

}  // namespace

bool Mark::reached() const {
  if (!event) return true;
  if (!cl::isComplete(event)) return false;
  if (const auto owner = stream.lock()) owner->noteFinished(submissions);
  return true;
}

void Mark::wait() const {
  if (!event) return;
  cl::wait(event);
  if (const auto owner = stream.lock()) owner->noteFinished(submissions);
}

Stream::Stream(Context& owner, Kind streamKind, int streamPriority)
    : context(owner),
      device(owner.device),
      kind(streamKind),
      id(newSerial()),
      queue_(device.takeQueue()),
      flushPacer_(device.capabilities().quirks.drainsAtFlush ? std::make_shared<FlushPacer>(queue_) : nullptr),
      hints_{{cudaStreamAttributeAccessPolicyWindow, {}},
             {cudaStreamAttributeSynchronizationPolicy, {.syncPolicy = cudaSyncPolicyAuto}},
             {cudaStreamAttributePriority, {.priority = streamPriority}},
             {cudaStreamAttributeMemSyncDomainMap, {}},
             {cudaStreamAttributeMemSyncDomain, {}}} {}

Stream::~Stream() {
  if (timestampQueue_) device.finish(timestampQueue_.get());
  if (device.finish(queue_.get()) == CL_SUCCESS) device.returnQueue(std::move(queue_));
}

void Stream::submit(Command command) {
  if (const auto active = capture()) return active->add(*this, std::move(command));
  run(command);
  limitBacklog();
}

std::shared_ptr<Capture> Stream::capture() {
  if (!capturing_) return nullptr;
  const std::lock_guard lock(captureMutex_);
  return capture_;
}

void Stream::setCapture(std::shared_ptr<Capture> capture) {
  const std::lock_guard lock(captureMutex_);
  capturing_ = capture != nullptr;
  capture_ = std::move(capture);
}

Stream::Hints Stream::hints() {
  const std::lock_guard lock(hintsMutex_);
  return hints_;
}

void Stream::setHint(cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue& value) {
  const std::lock_guard lock(hintsMutex_);
  require(hints_.contains(attribute));
  hints_[attribute] = value;
}

// It waits for the previous mark and not the new one, so that the device still has work queued when the wait ends.
void Stream::limitBacklog() {
  if (backlog_ < kBacklogPerMark) return;
  backlog_ = 0;
  Mark mark = end();
  {
    const std::lock_guard lock(stateMutex_);
    std::swap(mark, backlogMark_);
  }
  mark.wait();
}

void Stream::run(const Command& command) { std::visit(Runner{*this}, command); }

void Stream::orderAfterOthers() {
  if (kind == Kind::Blocking) {
    follow(context.legacyStream(), legacyFollowed_);
  } else if (kind == Kind::Legacy && context.hasOtherStreams()) {
    const auto mayComeFirst = [](const Stream& other) {
      return other.kind == Kind::Blocking && (other.isCapturing() || other.followedByLegacy_ < other.submitted_);
    };
    for (const auto& other : context.streamsThat(mayComeFirst)) {
      if (other->isCapturing()) invalidateCapture(*other, cudaErrorStreamCaptureImplicit);
      follow(*other, other->followedByLegacy_);
    }
  }
}

void Stream::follow(Stream& other, std::atomic<uint64_t>& followed) {
  const uint64_t submissions = other.submitted_;
  if (followed >= submissions) return;
  if (other.finished_ >= submissions && other.reports.open().empty()) {
    followed = submissions;
    return;
  }
  const Mark awaited = other.end();
  barrier(queue_.get(), awaited.event);
  inherit(awaited);
  followed = awaited.submissions;
  commit();
}

void Stream::commit(bool hasStarted) {
  const uint64_t submissions = ++submitted_;
  ++backlog_;
  if (device.capabilities().quirks.runsOnlyWhenAwaited || settings().launchBlocking) {
    cl::check(device.finish(queue_.get()), "clFinish");
    noteFinished(submissions);
    Mirror::fetchAll();
  } else if (!hasStarted) {
    CL_CALL(clFlush, queue_.get());
  }
}

void Stream::commitKernel(std::shared_ptr<const MemoryList> list) {
  const bool isOrdered = device.ordersKernelsByList();
  if (isOrdered) {
    hasUnflushedKernels_ = true;
  } else if (list) {
    const std::lock_guard lock(listsMutex_);
    if (lists_.empty() || lists_.back().first != list) lists_.emplace_back(std::move(list), 0);
    lists_.back().second = submitted_ + 1;
    holdsLists_ = true;
  }
  if (flushPacer_) flushPacer_->flushSoon();
  commit(isOrdered || flushPacer_ || device.capabilities().quirks.startsKernelsUnflushed);
}

// Other work lists nothing, so the driver would not see that it may need those kernels' results.
void Stream::flushListedKernels() {
  if (hasUnflushedKernels_ && hasUnflushedKernels_.exchange(false)) CL_CALL(clFlush, queue_.get());
}

void Stream::writeStaged(cl_command_queue queue, cl_mem buffer, size_t offset, const void* from, size_t bytes) {
  flushListedKernels();
  const auto* first = static_cast<const char*>(from);
  Staged staged{{}, {first, first + bytes}};
  CL_ENQUEUE(clEnqueueWriteBuffer, queue, buffer, CL_FALSE, offset, bytes, staged.bytes.data(), 0, nullptr,
             staged.written.receiver());
  const std::lock_guard lock(stateMutex_);
  backlog_ += bytes / kBytesLikeOneCommand;
  staged_.push_back(std::move(staged));
  while (!staged_.empty() && cl::isComplete(staged_.front().written)) staged_.pop_front();
}

void Stream::callBack(std::function<void(cudaError_t)> callback) {
  orderAfterOthers();
  PendingCall pending{{}, {}, std::move(callback), reports.open(), reports.ownSerial()};
  // `commit` has already run all earlier work
  if (device.capabilities().quirks.runsOnlyWhenAwaited) return serve(pending);
  append([&](cl_command_queue queue) {
    const std::lock_guard lock(stateMutex_);
    pending.ready = cl::marker(queue);
    pending.done = cl::Event(CL_CREATE(clCreateUserEvent, device.context()));
    if (!serving_) {
      const BlockedSignals signals;
      std::thread([self = shared_from_this()] { self->serveCalls(); }).detach();
    }
    serving_ = true;
    const cl::Event done = pending.done;
    calls_.push_back(std::move(pending));
    barrier(queue, done);
  });
}

void Stream::call(std::function<void()> function) {
  callBack([function = std::move(function)](cudaError_t status) {
    if (status == cudaSuccess) function();
  });
}

void Stream::updateMirrors() {
  call([] {});
}

// Each stream has its own thread, so that a slow function or kernel holds up no other stream.
void Stream::serveCalls() {
  std::unique_lock lock(stateMutex_);
  while (!calls_.empty()) {
    PendingCall pending = std::move(calls_.front());
    calls_.pop_front();
    lock.unlock();
    serve(pending);
    pending.callback = nullptr;
    clSetUserEventStatus(pending.done.get(), CL_COMPLETE);
    lock.lock();
  }
  serving_ = false;
}

// A host function must see the results of earlier work, as after any other wait, and later work must see what it wrote.
void Stream::serve(const PendingCall& pending) {
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      sayOnce(text("the work before or after a host function failed: ", error.what()));
      const auto* known = dynamic_cast<const Error*>(&error);
      if (known != nullptr) context.noteError(known->code());
      context.noteError(cudaErrorLaunchFailure);
    }
  };
  attempt([&] {
    if (pending.ready) cl::wait(pending.ready);
    for (const auto& known : pending.leases) {
      // Only this stream's kernels are known to have stopped writing, so other buffers are only checked for a fault.
      if (const auto lease = known.lock())
        lease->serial == pending.ownLeaseSerial ? lease->drain() : lease->noteFault();
    }
    Mirror::fetchAll();
  });
  pending.callback(context.stickyError());
  attempt(Mirror::sendAll);
}

void Stream::inherit(const Mark& mark) {
  const auto source = mark.leases.empty() ? nullptr : mark.stream.lock();
  if (source && &source->context == &context) reports.inherit(mark.leases);
}

const Mark& Stream::recordMark(cl::Event marker, uint64_t submissions) {
  lastMark_ = {std::move(marker), weak_from_this(), submissions, &device, reports.open()};
  if (firstMarkAfterReportBufferUse_.submissions < lastReportBufferUse_) firstMarkAfterReportBufferUse_ = lastMark_;
  return lastMark_;
}

Mark Stream::end() {
  const std::lock_guard lock(stateMutex_);
  const uint64_t submissions = submitted_;
  const bool isMarked = lastMark_.event && lastMark_.submissions == submissions;
  return recordMark(isMarked ? lastMark_.event : cl::marker(queue_.get()), submissions);
}

Mark Stream::mark() {
  orderAfterOthers();
  const std::lock_guard lock(stateMutex_);
  const uint64_t before = submitted_;
  cl::Event event = cl::marker(queue_.get());
  // The marker counts as a submission. If another thread submitted meanwhile, its work may be after the marker, so the
  // mark then covers only the submissions from before.
  const Mark& recorded = recordMark(std::move(event), submitted_++ == before ? before + 1 : before);
  if (device.capabilities().quirks.runsOnlyWhenAwaited) cl::wait(recorded.event);
  return recorded;
}

cl::Event Stream::timestampOf(const Mark& mark) {
  if (device.timesAllCommands()) return mark.event;
  const std::lock_guard lock(stateMutex_);
  if (!timestampQueue_) timestampQueue_ = device.createQueue(true);
  barrier(timestampQueue_.get(), mark.event);
  return cl::marker(timestampQueue_.get());
}

void Stream::await(const Mark& mark) {
  inherit(mark);
  if (mark.reached()) {
    // The other device may have left changes in a mirror.
    if (mark.device != &device) Mirror::fetchAll();
    return;
  }
  if (mark.device == &device) {
    enqueue([&](cl_command_queue queue) { barrier(queue, mark.event); });
  } else {
    call([event = mark.event] {
      cl_event awaited = event.get();
      clWaitForEvents(1, &awaited);
    });
  }
}

void Stream::synchronize() {
  refuseWhileCapturing(*this);
  if (kind == Kind::Legacy) orderAfterOthers();
  waitForOwnWork();
  context.collectResults();
  context.reportFailedLaunch();
}

bool Stream::query() {
  refuseWhileCapturing(*this);
  bool done = ownWorkIsDone();
  if (kind == Kind::Legacy) {
    for (const auto& other : context.streams())
      done = done && (other->kind != Kind::Blocking || other->ownWorkIsDone());
  }
  if (!done) return false;
  context.collectResults();
  context.reportFailedLaunch();
  return true;
}

void Stream::waitForOwnWork() {
  const uint64_t submissions = submitted_;
  if (finished_ >= submissions) return;
  cl::check(device.finish(queue_.get()), "clFinish");
  noteFinished(submissions);
}

bool Stream::ownWorkIsDone() { return knownIdle() || end().reached(); }

void Stream::collectReports() {
  const std::lock_guard lock(launchMutex);
  // The guards of later kernels may still read the buffer, so it is held until all submitted work has finished.
  if (reports.own() && reportBufferIsIdle()) reports.closeOwn(submitted_);
  reports.release(finished_);
}

bool Stream::reportBufferIsIdle() {
  const uint64_t lastUse = lastReportBufferUse_;
  if (finished_ >= lastUse) return true;
  const std::lock_guard lock(stateMutex_);
  return firstMarkAfterReportBufferUse_.submissions >= lastUse && cl::isComplete(firstMarkAfterReportBufferUse_.event);
}

void Stream::noteFinished(uint64_t submissions) {
  uint64_t known = finished_;
  while (known < submissions && !finished_.compare_exchange_weak(known, submissions)) {
  }
  if (!holdsLists_) return;
  const std::lock_guard lock(listsMutex_);
  while (!lists_.empty() && lists_.front().second <= submissions) lists_.pop_front();
  holdsLists_ = !lists_.empty();
}

}  // namespace cocl::runtime
