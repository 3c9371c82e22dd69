// Which commands of a graph may become steps of a joined kernel.
#pragma once

#include <optional>

#include "runtime/graph/joined_source.h"
#include "runtime/program/plan.h"

namespace cocl::runtime {

// Whether graphs on this device join their small kernels.
bool joinsKernels(const Device& device);

// Whether the command is small, and names only the device's own memory. This translates nothing.
bool mayBeJoined(const Command& command, const Device& device);

// The arguments for a fill or a copy that may be joined.
std::optional<JoinedTransfer> transferOf(const Command& command);

struct Part {
  const image::KernelCode* code;  // lasts as long as the launch's function
  std::string options;            // for the driver
};
// The launch's kernel as the part with that number, or nothing if it needs more than a joined kernel gives.
std::optional<Part> partFor(const Launch& launch, Device& device, uint32_t number);
// Whether a joined kernel can give the part all that this launch of it needs.
bool canRunAsPart(const Launch& launch, const image::KernelCode& part, const Device& device);

}  // namespace cocl::runtime
