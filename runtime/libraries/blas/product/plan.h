// The choice of a tile for a product, and of how many pieces its sums are cut into.
#pragma once

#include <optional>

#include "runtime/libraries/blas/product/tiles.h"

namespace cocl::blas {

// Whether floats may be rounded to TF32 before they are multiplied.
enum class Precision : uint8_t { Full, Tf32 };

struct Extents {
  int64_t rows;
  int64_t columns;
  int64_t depth;
  int64_t batches;
};

struct Plan {
  Input input;
  int tile;  // in kTiles
  // The tile's, unless a CPU takes less so that its cores have equal work.
  int rows;
  int columns;
  int pieces;
};

// The input that the current device multiplies fastest, of those that can hold elements of this type. Floats,
// doubles and the 16-bit types always have one, except in a CPU's arrays of pointers.
std::optional<Input> inputFor(cudaDataType type, Precision precision, Use use);

// The input must be one that inputFor gave. No plan is made for a product whose indices exceed 32 bits.
std::optional<Plan> planProduct(Input input, Use use, const Extents& extents, bool mayUseClblast = false);

}  // namespace cocl::blas
