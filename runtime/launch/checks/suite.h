// Small kernels that show whether a device computes as CUDA does, with the values that the host computes for them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "image/launch_facts.h"
#include "runtime/launch/checks/inputs.h"

namespace cocl::runtime::checks {

// All but the first are fast paths; see launch/fast_paths.h.
enum class Subject : uint8_t { Basics, Warps, Arithmetic, DoubleAtomics, Matrices };

using Words = std::array<uint32_t, kWords>;

struct Check {
  const char* title;
  Subject subject;
  const char* kernel;  // in kernels.cu, without its prefix
  image::Size block;
  uint32_t blocks;
  // What a thread leaves, given its place among those of all blocks, and their count.
  Words (*expected)(uint32_t thread, uint32_t threads);

  [[nodiscard]] uint32_t threads() const { return block[0] * block[1] * blocks; }
  [[nodiscard]] std::vector<Words> allExpected() const;
};

std::span<const Check> suite();

}  // namespace cocl::runtime::checks
