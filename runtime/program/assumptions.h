// What a specialised build of a kernel takes for granted about its launches.
#pragma once

#include <iosfwd>
#include <optional>

#include "image/image.h"
#include "runtime/program/pointer_arguments.h"

namespace cocl::runtime {

// A launch that assumptions are tested against. Whether its memory is separate is found out once, if at all.
class TestedLaunch {
 public:
  TestedLaunch(const Launch& tested, const image::KernelCode& general, SeparateMemoryTest& test)
      : launch(tested), code(general), test_(test) {}

  const Launch& launch;
  const image::KernelCode& code;

  bool hasSeparateMemory();

 private:
  SeparateMemoryTest& test_;
  std::optional<bool> isSeparate_;
};

// Floating-point arguments are never assumed: a known 1 or 0 would change which operations are fused.
struct Assumptions {
  std::array<unsigned, 3> block{};
  std::array<unsigned, 3> grid{};  // zero for any
  bool separateMemory = false;
  // For each of the code's arguments: an integer's value, or a pointer's remainder by kAssumedAlignment if that is 0.
  std::vector<std::optional<uint64_t>> arguments;

  // All that is true of this launch.
  static Assumptions of(TestedLaunch& tested);

  [[nodiscard]] bool holdFor(TestedLaunch& tested) const;
  // Drops the assumptions that `other` does not share. Both must have the same block.
  void keepCommon(const Assumptions& other);
  // Drops the grid and the integers that are no bounds, which gain little and often change.
  void keepLasting(const image::KernelCode& code);

  // The launch facts to translate the specialised code with. `facts` and `code` are the general ones.
  [[nodiscard]] image::LaunchFacts addedTo(image::LaunchFacts facts, const image::KernelCode& code) const;

  bool operator==(const Assumptions&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Assumptions& assumptions);
std::istream& operator>>(std::istream& in, Assumptions& assumptions);

}  // namespace cocl::runtime
