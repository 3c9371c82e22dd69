#include "runtime/execution/stream.h"

#include <condition_variable>
#include <thread>

#include "runtime/execution/context.h"
#include "runtime/execution/event.h"
#include "runtime/execution/launch.h"
#include "runtime/execution/transfer.h"
#include "runtime/graph/capture.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// How many host functions of all streams have yet to return.
class PendingCalls {
 public:
  void add(int change) {
    const std::lock_guard lock(mutex_);
    count_ += change;
    if (count_ == 0) none_.notify_all();
  }
  void waitForNone() {
    std::unique_lock lock(mutex_);
    none_.wait(lock, [&] { return count_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable none_;
  int count_ = 0;
};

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
  void operator()(const Launch& launch) const { runLaunch(stream, launch); }
  void operator()(const Copy& copy) const {
    const auto name = [&] { return text("copy from ", sideOf(copy.from), " to ", sideOf(copy.to)); };
    stream.timed(name, copy.extent.bytes(), [&] { runCopy(stream, copy); });
  }
  void operator()(const Fill& fill) const {
    stream.timed([] { return "memset"; }, fill.extent.bytes(), [&] { runFill(stream, fill); });
  }
  void operator()(const HostCall& call) const { stream.call(call.function); }
  void operator()(const RecordEvent& record) const { record.event->setMark(stream.mark()); }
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
      priority(streamPriority),
      id(newSerial()),
      queue_(device.takeQueue()) {}

Stream::~Stream() {
  if (device.finish(queue_.get()) == CL_SUCCESS) device.returnQueue(std::move(queue_));
}

void Stream::submit(Command command) {
  if (!captureCommand(*this, command)) run(command);
}

void Stream::run(const Command& command) { std::visit(Runner{*this}, command); }

void Stream::orderAfterOthers() {
  if (kind == Kind::Blocking) {
    follow(context.legacyStream(), legacyFollowed_);
  } else if (kind == Kind::Legacy && context.hasOtherStreams()) {
    for (const auto& other : context.streams()) {
      if (other->kind != Kind::Blocking) continue;
      if (other->capturing) invalidateCapture(*other, cudaErrorStreamCaptureImplicit);
      follow(*other, other->followedByLegacy_);
    }
  }
}

void Stream::follow(Stream& other, std::atomic<uint64_t>& followed) {
  if (followed >= other.submitted_ || other.knownIdle()) return;
  const Mark awaited = other.end();
  barrier(queue_.get(), awaited.event);
  followed = awaited.submissions;
  commit();
}

void Stream::commit(bool hasStarted) {
  const uint64_t submissions = ++submitted_;
  if (device.capabilities().quirks.runsOnlyWhenAwaited || settings().launchBlocking) {
    cl::check(device.finish(queue_.get()), "clFinish");
    noteFinished(submissions);
  } else if (!hasStarted) {
    CL_CALL(clFlush, queue_.get());
  }
}

void Stream::enqueueOnManaged(std::initializer_list<pager::Span> spans,
                              const std::function<void(cl_command_queue)>& put) {
  immortal<PendingCalls>().waitForNone();
  enqueue([&](cl_command_queue queue) { pager::lend(device, spans, queue, [&] { put(queue); }); });
}

void Stream::writeStaged(cl_command_queue queue, cl_mem buffer, size_t offset, const void* from, size_t bytes) {
  const auto* first = static_cast<const char*>(from);
  Staged staged{{}, {first, first + bytes}};
  CL_CALL(clEnqueueWriteBuffer, queue, buffer, CL_FALSE, offset, bytes, staged.bytes.data(), 0, nullptr,
          staged.written.receiver());
  const std::lock_guard lock(stateMutex_);
  staged_.push_back(std::move(staged));
  while (!staged_.empty() && cl::isComplete(staged_.front().written)) staged_.pop_front();
}

void Stream::call(std::function<void()> function) {
  if (device.capabilities().quirks.runsOnlyWhenAwaited) {
    function();  // all earlier work has run, in commit
    return;
  }
  enqueue([&](cl_command_queue queue) {
    const std::lock_guard lock(stateMutex_);
    PendingCall pending{cl::marker(queue), cl::Event(CL_CREATE(clCreateUserEvent, device.context())),
                        std::move(function)};
    if (!serving_) std::thread([self = shared_from_this()] { self->serveCalls(); }).detach();
    serving_ = true;
    const cl::Event done = pending.done;
    calls_.push_back(std::move(pending));
    immortal<PendingCalls>().add(1);
    barrier(queue, done);
  });
}

// Each stream has its own thread, so that a slow function or kernel holds up no other stream.
void Stream::serveCalls() {
  std::unique_lock lock(stateMutex_);
  while (!calls_.empty()) {
    PendingCall pending = std::move(calls_.front());
    calls_.pop_front();
    lock.unlock();
    cl_event ready = pending.ready.get();
    if (clWaitForEvents(1, &ready) == CL_SUCCESS) pending.function();
    pending.function = nullptr;
    immortal<PendingCalls>().add(-1);
    clSetUserEventStatus(pending.done.get(), CL_COMPLETE);
    lock.lock();
  }
  serving_ = false;
}

const Mark& Stream::placeMark(cl::Event marker, uint64_t submissions) {
  lastMark_ = {std::move(marker), weak_from_this(), submissions, &device};
  if (firstMarkAfterServices_.submissions < lastServicesUse_) firstMarkAfterServices_ = lastMark_;
  return lastMark_;
}

Mark Stream::end() {
  const std::lock_guard lock(stateMutex_);
  const uint64_t submissions = submitted_;
  const bool isMarked = lastMark_.event && lastMark_.submissions == submissions;
  return placeMark(isMarked ? lastMark_.event : cl::marker(queue_.get()), submissions);
}

Mark Stream::mark() {
  orderAfterOthers();
  const std::lock_guard lock(stateMutex_);
  const uint64_t before = submitted_;
  cl::Event event = cl::marker(queue_.get());
  // The marker counts as a submission. If another thread's came meanwhile, it may be behind the marker.
  const Mark& placed = placeMark(std::move(event), submitted_++ == before ? before + 1 : before);
  if (device.capabilities().quirks.runsOnlyWhenAwaited) cl::wait(placed.event);
  return placed;
}

void Stream::await(const Mark& mark) {
  if (mark.reached()) return;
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
  context.settle();
}

bool Stream::query() {
  refuseWhileCapturing(*this);
  bool done = ownWorkIsDone();
  if (kind == Kind::Legacy) {
    for (const auto& other : context.streams())
      done = done && (other->kind != Kind::Blocking || other->ownWorkIsDone());
  }
  if (done) context.settle();
  return done;
}

void Stream::waitForOwnWork() {
  const uint64_t submissions = submitted_;
  if (finished_ >= submissions) return;
  cl::check(device.finish(queue_.get()), "clFinish");
  noteFinished(submissions);
}

bool Stream::ownWorkIsDone() { return knownIdle() || end().reached(); }

bool Stream::servicesAreIdle() {
  const uint64_t lastUse = lastServicesUse_;
  if (finished_ >= lastUse) return true;
  const std::lock_guard lock(stateMutex_);
  return firstMarkAfterServices_.submissions >= lastUse && cl::isComplete(firstMarkAfterServices_.event);
}

void Stream::noteFinished(uint64_t submissions) {
  uint64_t known = finished_;
  while (known < submissions && !finished_.compare_exchange_weak(known, submissions)) {
  }
}

}  // namespace cocl::runtime
