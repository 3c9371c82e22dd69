// Faster code for a launch that reaches only the buffers that it is given, where those are of the right kind.
#pragma once

#include "runtime/memory/slab.h"
#include "runtime/program/code_source.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

// What such code assumes; see the members of these names in image::LaunchFacts.
struct Confinement {
  bool deviceMemory = false;
  bool shortOffsets = false;

  // What the code would gain from. That is nothing if it can find its way to other memory.
  static Confinement wantedBy(const Capabilities& device, const image::Target& target, const CodeSource& source,
                              const image::KernelCode& code);

  [[nodiscard]] bool assumesAnything() const { return deviceMemory || shortOffsets; }
  [[nodiscard]] bool allowsBufferOf(const Capabilities& device, size_t bytes) const;
  [[nodiscard]] bool allows(const Device& device, const Slab& slab) const;
  // Looks only at the program's pointers. The runtime's own buffers are checked as they are bound.
  [[nodiscard]] bool allowsPointersOf(const Device& device, const Launch& launch, const image::KernelCode& code) const;
  bool operator==(const Confinement&) const = default;
};

// Whether an argument is the distance from a pointer's allocation to one in another buffer.
bool passesDistance(const Launch& launch, const image::KernelCode& code);

}  // namespace cocl::runtime
