#include "runtime/api/graphs.h"

#include "runtime/api/thread_state.h"
#include "runtime/launch/launch.h"
#include "runtime/program/function.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/background.h"
#include "runtime/support/polling.h"

namespace cocl::runtime {
namespace {

// Being cooperative is an attribute of the node, so it outlasts the node's parameters and limits the new ones.
void inheritAttributes(const Command& former, Command& command) {
  const auto* formerLaunch = std::get_if<Launch>(&former);
  auto* launch = std::get_if<Launch>(&command);
  if (formerLaunch == nullptr || launch == nullptr || !formerLaunch->isCooperative) return;
  checkCooperative(currentContext(), *launch);
  launch->isCooperative = true;
}

}  // namespace

void Executable::launch(Stream& stream) {
  const std::lock_guard lock(mutex_);
  if (lastEnd_.stream.lock().get() != &stream) stream.await(lastEnd_);
  lastEnd_ = schedule_.run(*this, stream);
}

void Executable::keepUserObjectsForLaunches() {
  if (!anyUserObjectExists()) return;
  const std::lock_guard lock(mutex_);
  if (lastEnd_.reached()) return;
  background::start([end = lastEnd_, holder = asCommand()] {
    pollUntil(std::chrono::steady_clock::time_point::max(), [&] { return end.reached() || background::ending(); });
  });
}

std::shared_ptr<Action> actionAt(cudaGraphNode_t handle, cudaGraphNodeType type) {
  auto action = commandAt<Action>(handle);
  require(action->type == type);
  return action;
}

void replaceCommand(cudaGraphNode_t node, Command command) {
  const auto subject = nodeHandles().get(node);
  require(typeOf(subject->command) == typeOf(command));
  inheritAttributes(subject->command, command);
  subject->command = std::move(command);
}

void replaceCommand(cudaGraphExec_t executable, cudaGraphNode_t node, Command command) {
  const auto subject = executables().get(executable);
  if (typeOf(command) == cudaGraphNodeTypeGraph) subject->keepUserObjectsForLaunches();
  inheritAttributes(subject->stepOf(node).command, command);
  subject->replace(node, std::move(command));
}

void** parametersOf(cudaGraphNode_t node) {
  const auto launch = commandAt<Launch>(node);
  std::vector<void*>& addresses = nodeHandles().get(node)->parameterAddresses;
  addresses.clear();
  for (const auto& parameter : launch->function->kernel.parameters)
    addresses.push_back(launch->parameters.data() + parameter.offset);
  return addresses.data();
}

Command commandOf(const cudaMemsetParams& fill) {
  return makeFill({addressOf(fill.dst), fill.pitch}, {multiplyAdd(fill.width, fill.elementSize), fill.height},
                  fill.value, fill.elementSize);
}

cudaPitchedPtr pitchedPointerOf(const Box& box, const Extent& extent) {
  const size_t pitch = std::max(box.rowPitch, extent.width);
  return {pointerTo(box.address), pitch, extent.width, box.slicePitch != 0 ? box.slicePitch / pitch : extent.height};
}

}  // namespace cocl::runtime
