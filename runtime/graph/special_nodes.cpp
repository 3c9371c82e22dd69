#include "runtime/graph/special_nodes.h"

#include <algorithm>

#include "runtime/stream/allocate.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

struct GraphMemory;

struct GraphMemoryTable {
  struct Entry {
    std::weak_ptr<GraphMemory> memory;
    std::shared_ptr<GraphMemory> allocated;  // set from a run of the allocating node until the free
  };
  struct Usage {
    uint64_t current = 0;
    uint64_t high = 0;
  };
  std::mutex mutex;
  std::map<Address, Entry> entries;
  std::map<const Device*, Usage> usage;
};

struct GraphMemory {
  GraphMemory(Context& context, size_t size)
      : memory(context, size, Origin::Graph), device(context.device), bytes(size) {
    GraphMemoryTable& table = immortal<GraphMemoryTable>();
    const std::lock_guard lock(table.mutex);
    GraphMemoryTable::Usage& usage = table.usage[&device];
    usage.current += bytes;
    usage.high = std::max(usage.high, usage.current);
  }
  ~GraphMemory() {
    GraphMemoryTable& table = immortal<GraphMemoryTable>();
    const std::lock_guard lock(table.mutex);
    table.usage[&device].current -= bytes;
    const auto entry = table.entries.find(memory.address());
    if (entry != table.entries.end() && entry->second.memory.expired()) table.entries.erase(entry);
  }

  OwnedMemory memory;
  const Device& device;
  const size_t bytes;
};

// Returns the previous value, so that it is destroyed after the lock is released.
std::shared_ptr<GraphMemory> setAllocated(Address address, std::shared_ptr<GraphMemory> memory) {
  GraphMemoryTable& table = immortal<GraphMemoryTable>();
  const std::lock_guard lock(table.mutex);
  const auto entry = table.entries.find(address);
  require(entry != table.entries.end());
  return std::exchange(entry->second.allocated, std::move(memory));
}

// The memory that the graph has both allocated and freed by the time that the dependencies have run.
std::vector<std::shared_ptr<GraphMemory>> freedBefore(Graph& graph, std::span<const cudaGraphNode_t> dependencies) {
  std::map<Address, const Node*> lastUses;
  for (const auto& node : graph.nodes()) {
    const auto* action = std::get_if<Action>(&node->command);
    if (action != nullptr && (action->type == cudaGraphNodeTypeMemAlloc || lastUses.contains(action->memory)))
      lastUses[action->memory] = node.get();
  }
  std::erase_if(lastUses, [](const auto& use) { return typeOf(use.second->command) != cudaGraphNodeTypeMemFree; });
  if (lastUses.empty()) return {};
  const std::set<const Node*> earlier = graph.ancestorsOf(dependencies);
  std::vector<std::shared_ptr<GraphMemory>> freed;
  GraphMemoryTable& table = immortal<GraphMemoryTable>();
  const std::lock_guard lock(table.mutex);
  for (const auto& [address, node] : lastUses) {
    if (auto memory = earlier.contains(node) ? table.entries[address].memory.lock() : nullptr)
      freed.push_back(std::move(memory));
  }
  return freed;
}

std::shared_ptr<GraphMemory> newMemory(Context& context, size_t bytes) {
  auto memory = std::make_shared<GraphMemory>(context, bytes);
  GraphMemoryTable& table = immortal<GraphMemoryTable>();
  GraphMemoryTable::Entry stale;  // an entry from before a reset; destroyed after the lock is released
  const std::lock_guard lock(table.mutex);
  stale = std::exchange(table.entries[memory->memory.address()], {memory, nullptr});
  return memory;
}

// Reuses the smallest freed allocation that fits. If none does, the new one is at least twice the largest, so that a
// series of growing temporaries takes little memory in all.
std::shared_ptr<GraphMemory> memoryFor(Context& context, size_t bytes,
                                       std::vector<std::shared_ptr<GraphMemory>> freed) {
  std::erase_if(freed, [&](const auto& memory) { return &memory->device != &context.device; });
  std::ranges::sort(freed, {}, &GraphMemory::bytes);
  const auto fitting = std::ranges::lower_bound(freed, bytes, {}, &GraphMemory::bytes);
  if (fitting != freed.end()) return *fitting;
  const size_t generous = freed.empty() ? 0 : 2 * freed.back()->bytes;
  if (generous <= bytes || generous > freeBytes(context.device) / 2) return newMemory(context, bytes);
  try {
    return newMemory(context, generous);
  } catch (const Error&) {
    return newMemory(context, bytes);  // the driver may limit the size of one buffer
  }
}

uint32_t readCondition(Stream& stream, Address condition) {
  uint32_t value = 0;
  stream.run(makeCopy(addressOf(&value), condition, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

}  // namespace

Action makeAllocationNode(Context& context, size_t bytes, Graph& graph, std::span<const cudaGraphNode_t> dependencies) {
  require(bytes > 0);
  const auto memory = memoryFor(context, bytes, freedBefore(graph, dependencies));
  const Address address = memory->memory.address();
  cudaMemAllocNodeParams parameters{};
  parameters.poolProps.allocType = cudaMemAllocationTypePinned;
  parameters.poolProps.location = {cudaMemLocationTypeDevice, context.device.ordinal()};
  parameters.bytesize = bytes;
  parameters.dptr = pointerTo(address);
  return {cudaGraphNodeTypeMemAlloc, [address, memory](Stream&) { setAllocated(address, memory); }, address,
          parameters};
}

Command makeFreeNode(Address address) {
  GraphMemoryTable& table = immortal<GraphMemoryTable>();
  const std::lock_guard lock(table.mutex);
  const auto entry = table.entries.find(address);
  require(entry != table.entries.end());
  return Action{cudaGraphNodeTypeMemFree,
                [address, held = entry->second.memory.lock()](Stream&) { setAllocated(address, nullptr); }, address};
}

void freeGraphMemory(Address address) { require(setAllocated(address, nullptr) != nullptr); }

uint64_t graphMemoryAttribute(const Device& device, cudaGraphMemAttributeType attribute) {
  require(attribute <= cudaGraphMemAttrReservedMemHigh);
  GraphMemoryTable& table = immortal<GraphMemoryTable>();
  const std::lock_guard lock(table.mutex);
  const GraphMemoryTable::Usage& usage = table.usage[&device];
  return attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh ? usage.high
                                                                                                  : usage.current;
}

void resetGraphMemoryPeak(const Device& device) {
  GraphMemoryTable& table = immortal<GraphMemoryTable>();
  const std::lock_guard lock(table.mutex);
  table.usage[&device].high = table.usage[&device].current;
}

Node& addChildGraph(Graph& graph, std::span<const cudaGraphNode_t> dependencies, const Graph& child) {
  // The child may be the graph itself, which must be copied before it gains the node.
  const auto copy = child.clone();
  Node& node = graph.add(Action{cudaGraphNodeTypeGraph, {}}, dependencies);
  setChildGraph(node, copy);
  return node;
}

void setChildGraph(Node& node, std::shared_ptr<Graph> child) {
  for (const auto& former : node.bodies) graphHandles().discard(former->handle());
  node.bodies = {std::move(child)};
  node.runBodies = [](Stream& stream, std::span<const Command> bodies) { stream.run(bodies[0]); };
}

Address createCondition(Context& context, Graph& graph, unsigned initial, unsigned flags) {
  require(flags <= cudaGraphCondAssignDefault);
  const auto word = std::make_shared<OwnedMemory>(context, sizeof initial);
  word->block().zero();
  graph.preparations.emplace_back(
      Action{cudaGraphNodeTypeEmpty, [=](Stream& stream) {
               if (flags == cudaGraphCondAssignDefault)
                 stream.run(makeFill({word->address()}, {sizeof initial}, initial, sizeof initial));
             }});
  return word->address();
}

Node& addConditional(Graph& graph, std::span<const cudaGraphNode_t> dependencies, Address condition,
                     cudaGraphConditionalNodeType type, unsigned bodyCount) {
  const unsigned most = type == cudaGraphCondTypeWhile ? 1 : type == cudaGraphCondTypeIf ? 2 : 1U << 16;
  require(type <= cudaGraphCondTypeSwitch && bodyCount >= 1 && bodyCount <= most && addressSpace().find(condition));
  Node& node = graph.add(Action{cudaGraphNodeTypeConditional, {}}, dependencies);
  for (unsigned index = 0; index < bodyCount; ++index) publish(node.bodies.emplace_back(std::make_shared<Graph>()));
  node.runBodies = [=](Stream& stream, std::span<const Command> bodies) {
    do {
      const uint32_t value = readCondition(stream, condition);
      const size_t chosen = type == cudaGraphCondTypeSwitch ? value : value != 0 ? 0 : 1;
      if (chosen >= bodies.size()) return;
      stream.run(bodies[chosen]);
    } while (type == cudaGraphCondTypeWhile);
  };
  return node;
}

}  // namespace cocl::runtime
