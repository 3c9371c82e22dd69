// Work for a stream, as a value that has been checked already. It is run at once, or kept in a graph.
#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include <any>
#include "runtime/support/bytes.h"

namespace cocl::runtime {

class Event;
class Function;
class Stream;

struct Launch {
  std::shared_ptr<Function> function;
  dim3 grid;
  dim3 block;
  size_t sharedBytes = 0;
  std::vector<char> parameters;
  // A function pointer, because runtime/launch is a layer above streams and cannot be included here.
  void (*run)(Stream&, const Launch&) = nullptr;
  bool isCooperative = false;
};

// Bytes in a row, rows in a slice, and slices.
struct Extent {
  size_t width = 0;
  size_t height = 1;
  size_t depth = 1;

  [[nodiscard]] size_t bytes() const { return width * height * depth; }
};

// Where a box of bytes starts, and how far apart its rows and slices are.
struct Box {
  Address address = 0;
  size_t rowPitch = 0;
  size_t slicePitch = 0;
};

struct Copy {
  Box to;
  Box from;
  Extent extent;
  std::any parameters = {};  // as in Action
};

struct Fill {
  Box to;
  Extent extent;
  uint32_t value = 0;
  size_t valueBytes = 1;
};

struct HostCall {
  cudaHostFn_t function = nullptr;
  void* userData = nullptr;
};

struct RecordEvent {
  std::shared_ptr<Event> event;
};

struct AwaitEvent {
  std::shared_ptr<Event> event;
};

// Work that belongs to a layer above streams, such as a graph within a graph.
struct Action {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  std::function<void(Stream&)> run;
  Address memory = 0;        // what a graph's node allocates or frees
  std::any parameters = {};  // from which a graph's node was made, for the calls that return them
};

using Command = std::variant<Action, Launch, Copy, Fill, HostCall, RecordEvent, AwaitEvent>;

}  // namespace cocl::runtime
