#include "runtime/graph/dot.h"

#include <iomanip>
#include <sstream>

#include "runtime/program/function.h"

namespace cocl::runtime {
namespace {

std::string labelOf(const Command& command) {
  if (const auto* launch = std::get_if<Launch>(&command)) return launch->function->name();
  constexpr std::array kNames{"kernel",
                              "copy",
                              "fill",
                              "host function",
                              "graph",
                              "empty",
                              "event wait",
                              "event record",
                              "semaphore signal",
                              "semaphore wait",
                              "allocation",
                              "free",
                              "memory operations",
                              "conditional"};
  return kNames.at(typeOf(command));
}

void print(std::ostream& out, const Graph& graph) {
  for (const auto& node : graph.nodes()) {
    out << "n" << node->serial << " [label=" << std::quoted(labelOf(node->command)) << "];\n";
    for (const Node* dependency : node->dependencies)
      out << "n" << dependency->serial << " -> n" << node->serial << ";\n";
    for (const auto& body : node->bodies) {
      out << "subgraph cluster_" << body->serial << " {\n";
      print(out, *body);
      out << "}\n";
    }
  }
}

}  // namespace

std::string asDot(const Graph& graph) {
  std::ostringstream out;
  out << "digraph dot {\n";
  print(out, graph);
  out << "}\n";
  return out.str();
}

}  // namespace cocl::runtime
