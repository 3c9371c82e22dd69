// The nodes that exist only in graphs: memory, child graphs and conditions.
#pragma once

#include "runtime/graph/graph.h"
#include "runtime/memory/address_space.h"

namespace cocl::runtime {

// The memory is allocated when the node is made, and lasts until it has been freed and no graph refers to it. A new
// node reuses memory that the graph has freed by the time its dependencies have run. Action::memory is the address.
Action makeAllocationNode(Context& context, size_t bytes, Graph& graph, std::span<const cudaGraphNode_t> dependencies);
Command makeFreeNode(Address address);
// For a free outside any graph.
void freeGraphMemory(Address address);
uint64_t graphMemoryAttribute(const Device& device, cudaGraphMemAttributeType attribute);
void resetGraphMemoryPeak(const Device& device);

Node& addChildGraph(Graph& graph, std::span<const cudaGraphNode_t> dependencies, const Graph& child);
void setChildGraph(Node& node, std::shared_ptr<Graph> child);

// A condition is the address of a word that kernels set.
Address createCondition(Context& context, Graph& graph, unsigned initial, unsigned flags);
// The node's bodies are empty graphs with handles. The host waits for the stream to read the condition.
Node& addConditional(Graph& graph, std::span<const cudaGraphNode_t> dependencies, Address condition,
                     cudaGraphConditionalNodeType type, unsigned bodyCount);

}  // namespace cocl::runtime
