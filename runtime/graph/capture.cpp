#include "runtime/graph/capture.h"

#include <algorithm>
#include <map>
#include <set>
#include <thread>

#include "runtime/graph/special_nodes.h"

namespace cocl::runtime {
namespace {

class GraphCapture final : public Capture, public std::enable_shared_from_this<GraphCapture> {
 public:
  void add(Stream& stream, Command command) override;
  std::vector<cudaGraphNode_t> frontierOf(Stream& stream) override;
  void join(Stream& stream, const std::vector<cudaGraphNode_t>& nodes) override;
  void invalidate() override;
  void leave(Stream& stream) override;

  struct Member {
    std::weak_ptr<Stream> stream;
    std::vector<cudaGraphNode_t> frontier;  // what its next node depends on
  };

  const uint64_t id = newSerial();
  std::mutex mutex;
  std::shared_ptr<Graph> graph;  // null once the capture has ended
  bool callerOwnsGraph = false;
  const Stream* origin = nullptr;
  std::thread::id owner;  // the only thread that may end it; none in relaxed mode
  bool invalidated = false;
  std::map<const Stream*, Member> members;
};

std::shared_ptr<GraphCapture> captureOf(Stream& stream) {
  return std::static_pointer_cast<GraphCapture>(stream.capture());
}

// Locks a capture that must still be valid, and finds a stream's part in it.
struct LockedMember {
  LockedMember(GraphCapture& capture, const Stream& stream) : lock(capture.mutex) {
    require(capture.graph && !capture.invalidated, cudaErrorStreamCaptureInvalidated);
    member = &capture.members[&stream];
  }
  std::lock_guard<std::mutex> lock;
  GraphCapture::Member* member;
};

void extend(std::vector<cudaGraphNode_t>& frontier, std::span<const cudaGraphNode_t> nodes) {
  for (cudaGraphNode_t node : nodes) {
    if (std::ranges::count(frontier, node) == 0) frontier.push_back(node);
  }
}

// Whether the origin stream comes after the work of every other.
bool isJoined(const GraphCapture& capture) {
  const std::set<const Node*> behind = capture.graph->ancestorsOf(capture.members.at(capture.origin).frontier);
  return std::ranges::all_of(capture.members, [&](const auto& member) {
    return std::ranges::all_of(member.second.frontier,
                               [&](cudaGraphNode_t last) { return behind.contains(&capture.graph->nodeAt(last)); });
  });
}

// The caller holds the capture's lock.
std::shared_ptr<Graph> close(GraphCapture& capture, bool keepGraph) {
  for (const auto& [key, member] : capture.members) {
    if (const auto stream = member.stream.lock()) stream->setCapture(nullptr);
  }
  capture.members.clear();
  if (!keepGraph && !capture.callerOwnsGraph) graphHandles().discard(capture.graph->handle());
  return std::exchange(capture.graph, nullptr);
}

void GraphCapture::add(Stream& stream, Command command) {
  const LockedMember locked(*this, stream);
  locked.member->frontier = {graph->add(std::move(command), locked.member->frontier).handle()};
}

std::vector<cudaGraphNode_t> GraphCapture::frontierOf(Stream& stream) {
  return LockedMember(*this, stream).member->frontier;
}

void GraphCapture::join(Stream& stream, const std::vector<cudaGraphNode_t>& nodes) {
  const LockedMember locked(*this, stream);
  locked.member->stream = stream.weak_from_this();
  extend(locked.member->frontier, nodes);
  stream.setCapture(shared_from_this());
}

void GraphCapture::invalidate() {
  const std::lock_guard lock(mutex);
  invalidated = true;
}

void GraphCapture::leave(Stream& stream) {
  const std::lock_guard lock(mutex);
  if (origin == &stream && graph) close(*this, false);
  members.erase(&stream);
  stream.setCapture(nullptr);
}

}  // namespace

void beginCapture(Stream& stream, std::shared_ptr<Graph> graph, std::span<const cudaGraphNode_t> dependencies,
                  cudaStreamCaptureMode mode) {
  require(mode <= cudaStreamCaptureModeRelaxed);
  require(stream.kind != Stream::Kind::Legacy, cudaErrorStreamCaptureUnsupported);
  require(!stream.isCapturing(), cudaErrorIllegalState);
  for (cudaGraphNode_t node : dependencies) graph->nodeAt(node);
  auto capture = std::make_shared<GraphCapture>();
  capture->callerOwnsGraph = graph != nullptr;
  capture->graph = graph ? std::move(graph) : std::make_shared<Graph>();
  if (!capture->callerOwnsGraph) publish(capture->graph);
  capture->origin = &stream;
  if (mode != cudaStreamCaptureModeRelaxed) capture->owner = std::this_thread::get_id();
  capture->members[&stream] = {stream.weak_from_this(), {dependencies.begin(), dependencies.end()}};
  stream.setCapture(std::move(capture));
}

cudaGraph_t endCapture(Stream& stream) {
  const auto capture = captureOf(stream);
  require(capture != nullptr, cudaErrorIllegalState);
  const std::lock_guard lock(capture->mutex);
  require(capture->origin == &stream, cudaErrorStreamCaptureUnmatched);
  cudaError_t status = cudaSuccess;
  if (capture->owner != std::thread::id() && capture->owner != std::this_thread::get_id()) {
    status = cudaErrorStreamCaptureWrongThread;
  } else if (capture->invalidated) {
    status = cudaErrorStreamCaptureInvalidated;
  } else if (!isJoined(*capture)) {
    status = cudaErrorStreamCaptureUnjoined;
  }
  const auto graph = close(*capture, status == cudaSuccess);
  require(status == cudaSuccess, status);
  return graph->handle();
}

CaptureInfo captureInfoOf(Stream& stream) {
  const auto capture = captureOf(stream);
  if (!capture) return {};
  const std::lock_guard lock(capture->mutex);
  if (!capture->graph) return {};
  if (capture->invalidated) return {cudaStreamCaptureStatusInvalidated, capture->id, nullptr, {}};
  return {cudaStreamCaptureStatusActive, capture->id, capture->graph->handle(), capture->members[&stream].frontier};
}

void changeCaptureDependencies(Stream& stream, std::span<const cudaGraphNode_t> nodes, bool replace) {
  const auto capture = captureOf(stream);
  require(capture != nullptr, cudaErrorIllegalState);
  const LockedMember locked(*capture, stream);
  for (cudaGraphNode_t node : nodes) capture->graph->nodeAt(node);
  std::vector<cudaGraphNode_t> frontier = replace ? std::vector<cudaGraphNode_t>() : locked.member->frontier;
  extend(frontier, nodes);
  locked.member->frontier = std::move(frontier);
}

Address captureAllocation(Stream& stream, size_t bytes) {
  const auto capture = captureOf(stream);
  if (!capture) return 0;
  const LockedMember locked(*capture, stream);
  std::vector<cudaGraphNode_t>& frontier = locked.member->frontier;
  const Action allocation = makeAllocationNode(stream.context, bytes, *capture->graph, frontier);
  frontier = {capture->graph->add(allocation, frontier).handle()};
  return allocation.memory;
}

}  // namespace cocl::runtime
