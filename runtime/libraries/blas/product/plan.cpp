// A model of each tile's time picks the plan. It needs two rates for a tile: the table's, or else tuner.cpp's.
#include "runtime/libraries/blas/product/plan.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <limits>
#include <numeric>

#include "runtime/libraries/blas/matrix.h"
#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/blas/product/tuner.h"
#include "runtime/libraries/common/device.h"

namespace cocl::blas {
namespace {

using library::currentDevice;
using library::Device;

// Leaves room for the steps that kernels read ahead.
constexpr int64_t kLargestIndex = INT32_MAX - (1 << 16);

bool suits(const Tile& tile, const Device& device) {
  constexpr size_t kWideRegister = 64;
  if (tile.engine == Engine::Cpu) return device.isCpu && (tile.partColumns <= 6 || device.vectorBytes >= kWideRegister);
  // OpenCL promises this much, and on a device with less a kernel still runs.
  constexpr size_t kLeastLocalBytes = 32 << 10;
  if (device.isCpu || size_t(tile.sharedBytes()) > std::max(device.localBytes, kLeastLocalBytes)) return false;
  if (tile.engine == Engine::Mma) return device.computeCapability >= (tile.inputs == kDouble ? 90 : 80);
  if (tile.engine == Engine::AsyncFma) return device.computeCapability >= 80;
  return tile.engine != Engine::Wmma || device.hasMatrixUnits;
}

TileSet tilesFor(Input input, Use use, const Device& device, bool withClblast = false) {
  TileSet suitable, chosen;
  for (int i = 0; i < kTileCount; ++i) {
    const Tile& tile = kTiles[i];
    if ((tile.inputs & input) == 0 || (tile.uses & use) == 0) continue;
    if (tile.engine == Engine::Clblast && (!withClblast || (input == kDouble && !device.hasDouble))) continue;
    suitable[i] = suits(tile, device);
    chosen[i] = *device.chosenTile != '\0' && tile.name.starts_with(device.chosenTile);
  }
  return chosen.any() ? chosen : suitable;
}

int64_t blocksOf(const Plan& plan, const Extents& extents) {
  return divideRoundingUp(extents.rows, plan.rows) * divideRoundingUp(extents.columns, plan.columns) * extents.batches *
         plan.pieces;
}

// Cuts `length` into `count` equal parts, or into more if they would exceed `most`.
int equalPart(int64_t length, int64_t count, int most, int multiple) {
  const int64_t part = divideRoundingUp(length, std::max(count, divideRoundingUp(length, most)));
  return static_cast<int>(divideRoundingUp(part, multiple) * multiple);
}

// A CPU's block skips the parts of its tile that lie outside the result, so tiles may shrink until each core has some.
void shareAmongCores(Plan& plan, const Extents& extents, int cores) {
  constexpr int kLeastSide = 48, kBlocksPerCore = 4;
  const Tile& tile = kTiles[plan.tile];
  // Factors are read in aligned chunks, so a tile must start where one does.
  const int chunk = kChunkBytes / bytesOf(storageOf(plan.input));
  for (int64_t count = 1; count <= cores * kBlocksPerCore; ++count) {
    const auto share = [&](int64_t length, int most, int part) {
      return equalPart(length, std::min(count, length / kLeastSide), most, std::lcm(part, chunk));
    };
    plan.rows = share(extents.rows, tile.rows, tile.partRows);
    plan.columns = share(extents.columns, tile.columns, tile.partColumns);
    const int64_t blocks = blocksOf(plan, extents);
    if (blocks % cores == 0 || blocks >= cores * kBlocksPerCore) return;
  }
}

// A tile's rates are for 16-bit inputs, if it takes several.
double slownessOf(Input input) { return input == kTf32 ? 2 : input == kInt8 ? 0.5 : 1; }

double nanosecondsOf(const Plan& plan, const Extents& extents, const Rates& rates) {
  // Filling the pipeline and storing the tile take about as long as this many steps.
  constexpr int kOverheadSteps = 4;
  constexpr double kLaunchNanoseconds = 6000, kSumsPerNanosecondAndUnit = 2;
  const int64_t step = kTiles[plan.tile].depthBytes / bytesOf(storageOf(plan.input));
  const int64_t steps = divideRoundingUp(extents.depth, step * plan.pieces) + kOverheadSteps;
  const double work = double(plan.rows) * plan.columns * step * steps * slownessOf(plan.input);
  const int64_t rounds = divideRoundingUp(blocksOf(plan, extents), rates.units);
  const double multiplying = std::max(work / rates.lone, rounds * work / rates.busy);
  if (plan.pieces == 1) return multiplying;
  const double sums = double(extents.rows) * extents.columns * extents.batches * plan.pieces;
  return multiplying + kLaunchNanoseconds + sums / (kSumsPerNanosecondAndUnit * rates.units);
}

}  // namespace

std::optional<Input> inputFor(cudaDataType type, Precision precision, Use use) {
  const auto ifServed = [&](Input input) -> std::optional<Input> {
    return tilesFor(input, use, currentDevice()).any() ? std::optional(input) : std::nullopt;
  };
  if (type == CUDA_R_64F) return ifServed(kDouble);
  if (type == CUDA_R_8I) return ifServed(kInt8);
  std::optional<Input> input;
  if (type == CUDA_R_16F || isFp8(type)) input = ifServed(kHalf);
  if (type == CUDA_R_16BF) input = ifServed(kBfloat16);
  if (type == CUDA_R_32F && precision == Precision::Tf32 && currentDevice().allowsTf32) input = ifServed(kTf32);
  return input ? input : ifServed(kFloat);
}

std::optional<Plan> planProduct(Input input, Use use, const Extents& extents, bool mayUseClblast) {
  if (std::max({extents.rows, extents.columns, extents.depth, extents.batches}) > kLargestIndex) return std::nullopt;
  constexpr int kLeastStepsInPiece = 4, kMostPieces = 512;
  const Device& device = currentDevice();
  const TileSet tiles = tilesFor(input, use, device, mayUseClblast);
  const RateTable table = ratesOf(input, tilesFor(input, kMatrices, device, true), extents);

  std::optional<Plan> best;
  double leastTime = std::numeric_limits<double>::infinity();
  for (int index = 0; index < kTileCount; ++index) {
    const Tile& tile = kTiles[index];
    const Rates& rates = table[index];
    if (!tiles[index] || rates.busy == 0) continue;
    Plan plan{input, index, tile.rows, tile.columns, 1};
    if (tile.engine == Engine::Cpu) shareAmongCores(plan, extents, device.multiprocessors);
    const int64_t steps = extents.depth * bytesOf(storageOf(input)) / tile.depthBytes;
    const int64_t mostPieces =
        tile.engine == Engine::Clblast ? 1 : std::clamp<int64_t>(steps / kLeastStepsInPiece, 1, kMostPieces);
    // The numbers of pieces worth trying are those that just fill each unit with some number of blocks.
    const int64_t blocks = blocksOf(plan, extents);
    for (int64_t each = 0; each <= 2 * tile.residents && blocks <= INT32_MAX; ++each) {
      const int pieces = static_cast<int>(std::clamp<int64_t>(each * rates.units / blocks, 1, mostPieces));
      if (each > 0 && pieces == plan.pieces) continue;
      plan.pieces = pieces;
      const double time = nanosecondsOf(plan, extents, rates);
      if (time < leastTime) leastTime = time, best = plan;
    }
  }
  return best;
}

}  // namespace cocl::blas
