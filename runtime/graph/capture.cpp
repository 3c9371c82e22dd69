#include "runtime/graph/capture.h"

#include <algorithm>
#include <map>
#include <set>
#include <thread>

#include "runtime/graph/special_nodes.h"

namespace cocl::runtime {

class Capture {
 public:
  struct Member {
    std::weak_ptr<Stream> stream;
    std::vector<cudaGraphNode_t> frontier;  // what its next node depends on
  };

  const uint64_t id = newSerial();
  std::mutex mutex;
  std::shared_ptr<Graph> graph;  // null once the capture has ended
  bool graphIsBorrowed = false;
  const Stream* origin = nullptr;
  std::thread::id owner;  // the thread that must end it, if one must
  bool invalidated = false;
  std::map<const Stream*, Member> members;
};

struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> nodes;
};

namespace {

std::shared_ptr<Capture> captureOf(Stream& stream) {
  if (!stream.capturing) return nullptr;
  const std::lock_guard lock(stream.mutex);
  return stream.capture;
}

void setCapture(Stream& stream, std::shared_ptr<Capture> capture) {
  const std::lock_guard lock(stream.mutex);
  stream.capturing = capture != nullptr;
  stream.capture = std::move(capture);
}

// A stream's place in a capture that is still good, locked.
struct Place {
  Place(const std::shared_ptr<Capture>& held, const Stream& stream) : capture(held), lock(held->mutex) {
    require(capture->graph && !capture->invalidated, cudaErrorStreamCaptureInvalidated);
    member = &capture->members[&stream];
  }
  std::shared_ptr<Capture> capture;
  std::lock_guard<std::mutex> lock;
  Capture::Member* member;
};

void extend(std::vector<cudaGraphNode_t>& frontier, std::span<const cudaGraphNode_t> nodes) {
  for (cudaGraphNode_t node : nodes) {
    if (std::ranges::count(frontier, node) == 0) frontier.push_back(node);
  }
}

// Whether the origin stream comes after the work of every other.
bool isJoined(const Capture& capture) {
  const std::set<const Node*> behind = capture.graph->ancestorsOf(capture.members.at(capture.origin).frontier);
  return std::ranges::all_of(capture.members, [&](const auto& member) {
    return std::ranges::all_of(member.second.frontier,
                               [&](cudaGraphNode_t last) { return behind.contains(&capture.graph->nodeAt(last)); });
  });
}

// The caller holds the capture's lock.
std::shared_ptr<Graph> close(Capture& capture, bool keepGraph) {
  for (const auto& [key, member] : capture.members) {
    if (const auto stream = member.stream.lock()) setCapture(*stream, nullptr);
  }
  capture.members.clear();
  if (!keepGraph && !capture.graphIsBorrowed) graphHandles().discard(capture.graph->handle());
  return std::exchange(capture.graph, nullptr);
}

}  // namespace

void beginCapture(Stream& stream, std::shared_ptr<Graph> graph, std::span<const cudaGraphNode_t> dependencies,
                  cudaStreamCaptureMode mode) {
  require(mode <= cudaStreamCaptureModeRelaxed);
  require(stream.kind != Stream::Kind::Legacy, cudaErrorStreamCaptureUnsupported);
  require(!stream.capturing, cudaErrorIllegalState);
  for (cudaGraphNode_t node : dependencies) graph->nodeAt(node);
  auto capture = std::make_shared<Capture>();
  capture->graphIsBorrowed = graph != nullptr;
  capture->graph = graph ? std::move(graph) : std::make_shared<Graph>();
  if (!capture->graphIsBorrowed) publish(capture->graph);
  capture->origin = &stream;
  if (mode != cudaStreamCaptureModeRelaxed) capture->owner = std::this_thread::get_id();
  capture->members[&stream] = {stream.weak_from_this(), {dependencies.begin(), dependencies.end()}};
  setCapture(stream, std::move(capture));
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
  const Place place(capture, stream);
  for (cudaGraphNode_t node : nodes) capture->graph->nodeAt(node);
  std::vector<cudaGraphNode_t> frontier = replace ? std::vector<cudaGraphNode_t>() : place.member->frontier;
  extend(frontier, nodes);
  place.member->frontier = std::move(frontier);
}

bool captureCommand(Stream& stream, Command& command) {
  const auto capture = captureOf(stream);
  if (!capture) return false;
  const Place place(capture, stream);
  place.member->frontier = {capture->graph->add(std::move(command), place.member->frontier).handle()};
  return true;
}

Address captureAllocation(Stream& stream, size_t bytes) {
  const auto capture = captureOf(stream);
  if (!capture) return 0;
  const Place place(capture, stream);
  std::vector<cudaGraphNode_t>& frontier = place.member->frontier;
  const Action allocation = makeAllocationNode(stream.context, bytes, *capture->graph, frontier);
  frontier = {capture->graph->add(allocation, frontier).handle()};
  return allocation.memory;
}

std::shared_ptr<const CapturePoint> capturePointOf(Stream& stream) {
  const auto capture = captureOf(stream);
  if (!capture) return nullptr;
  const Place place(capture, stream);
  return std::make_shared<CapturePoint>(CapturePoint{capture, place.member->frontier});
}

void joinCapture(Stream& stream, const CapturePoint& point) {
  const auto current = captureOf(stream);
  if (current && current != point.capture) invalidateCapture(stream, cudaErrorStreamCaptureMerge);
  require(stream.kind != Stream::Kind::Legacy, cudaErrorStreamCaptureImplicit);
  const Place place(point.capture, stream);
  place.member->stream = stream.weak_from_this();
  extend(place.member->frontier, point.nodes);
  setCapture(stream, point.capture);
}

void invalidateCapture(Stream& stream, cudaError_t cause) {
  if (const auto capture = captureOf(stream)) {
    const std::lock_guard lock(capture->mutex);
    capture->invalidated = true;
  }
  fail(cause);
}

void abandonCapture(Stream& stream) {
  const auto capture = captureOf(stream);
  if (!capture) return;
  const std::lock_guard lock(capture->mutex);
  if (capture->origin == &stream && capture->graph) close(*capture, false);
  capture->members.erase(&stream);
  setCapture(stream, nullptr);
}

}  // namespace cocl::runtime
