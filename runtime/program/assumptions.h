// What a specialised build of a kernel takes for granted about its launches.
#pragma once

#include <iosfwd>
#include <optional>

#include "image/image.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

// Floating-point arguments are never assumed: a known 1 or 0 would change which operations are fused.
struct Assumptions {
  std::array<unsigned, 3> block{};
  std::array<unsigned, 3> grid{};  // zero for any
  bool separateMemory = false;
  std::vector<std::optional<uint64_t>> integers;  // for each Integer argument

  // All that is true of this launch.
  static Assumptions of(const Launch& launch, const image::KernelCode& code);

  // Whether these assumptions hold for a launch of which `facts` are true.
  [[nodiscard]] bool followFrom(const Assumptions& facts) const;
  // Drops the assumptions that `other` does not share. Both must have the same block.
  void keepCommon(const Assumptions& other);

  // The launch facts to translate the specialised code with. `facts` and `arguments` are those of the general code.
  [[nodiscard]] image::LaunchFacts addedTo(image::LaunchFacts facts,
                                           const std::vector<image::Argument>& arguments) const;
  [[nodiscard]] std::string described() const;

  bool operator==(const Assumptions&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Assumptions& assumptions);
std::istream& operator>>(std::istream& in, Assumptions& assumptions);

}  // namespace cocl::runtime
