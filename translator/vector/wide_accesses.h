// Loads and stores for all the lanes of a vector.
#pragma once

#include "translator/vector/wide_values.h"

namespace cocl::vector {

// What an access does when all lanes run it and its address has the expected stride.
// A permuted load picks from a private array with a word for each lane of a warp, as a shuffle does.
enum class Pattern : uint8_t { Uniform, Consecutive, Strided, Permuted, Scattered };

Pattern patternOf(const Instruction& access, const LaneShapes& shapes);

// May leave the builder in another block.
void emitAccess(Instruction& access, WideValues& values, const Mask& mask);

}  // namespace cocl::vector
