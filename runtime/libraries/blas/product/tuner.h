// How fast each tile is on the current device.
#pragma once

#include <array>
#include <bitset>

#include "runtime/libraries/blas/product/plan.h"

namespace cocl::blas {

// In multiply-adds for each nanosecond. A tile whose rates are zero is not used.
struct Rates {
  double lone = 0;  // of a block that runs alone
  double busy = 0;  // of a unit that has all the blocks it can hold
  int units = 1;    // multiprocessors, or what acts as one
};

using TileSet = std::bitset<kTileCount>;
using RateTable = std::array<Rates, kTileCount>;

// The rates of kTiles serve NVIDIA's GPUs and CPUs. Any other device gets them only until its first large product of
// each input, which times these tiles and leaves the result in the kernel cache.
RateTable ratesOf(Input input, TileSet tiles, const Extents& product);

}  // namespace cocl::blas
