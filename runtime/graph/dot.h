// A picture of a graph, in Graphviz's language.
#pragma once

#include "runtime/graph/graph.h"

namespace cocl::runtime {

std::string asDot(const Graph& graph);

}  // namespace cocl::runtime
