#include "runtime/libraries/blas/product/tuner.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <sstream>

#include "runtime/libraries/blas/product/product.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/blas/status.h"

namespace cocl::blas {
namespace {

// Timing builds a kernel for each tile, which takes seconds. A program of smaller products would not win them back.
constexpr double kLeastTunedWork = 1 << 30;

bool hasListedRates(const Device& device) {
  return device.isCpu || device.computeCapability != 0 || *device.chosenTile != '\0';
}

RateTable listedRates(const Device& device) {
  // More would spill on Intel's and Arm's GPUs, so elsewhere than on NVIDIA's such a tile has to be measured first.
  constexpr int kSafeSumsInThread = 32;
  RateTable table;
  for (int i = 0; i < kTileCount; ++i) {
    const Tile& tile = kTiles[i];
    if (hasListedRates(device) || tile.rows * tile.columns / tile.threads() <= kSafeSumsInThread)
      table[i] = {tile.loneRate, tile.busyRate, device.multiprocessors};
  }
  return table;
}

// Multiplies zeros in a stream of its own, so that it disturbs neither the program's data nor a capture.
class Stopwatch {
 public:
  Stopwatch(Input input, int64_t side)
      : input_(input),
        stream_(newStream(), cudaStreamDestroy),
        factor_(stream_.get(), {.rows = side, .columns = side}, storageOf(input)),
        result_(stream_.get(), factor_.view, sumOf(input)) {
    check(cudaMemsetAsync(factor_.view.data, 0, side * side * bytesOf(factor_.view.type), stream_.get()));
  }

  // Of a product with this many of the rows and columns.
  double rateOf(int tile, int64_t rows, int64_t columns) const {
    constexpr int kRuns = 3;  // the first also builds the kernel
    const int64_t depth = factor_.view.rows;
    const Plan plan{input_, tile, kTiles[tile].rows, kTiles[tile].columns, 1};
    const Matrix result = result_.view.block(0, 0, rows, columns);
    auto least = std::chrono::duration<double, std::nano>::max();
    for (int run = 0; run < kRuns; ++run) {
      const auto start = std::chrono::steady_clock::now();
      runPlan(stream_.get(), plan, factor_.view.block(0, 0, rows, depth), factor_.view.block(0, 0, depth, columns),
              {.c = result, .d = result});
      check(cudaStreamSynchronize(stream_.get()));
      least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
    }
    return double(rows) * columns * depth / least.count();
  }

 private:
  static cudaStream_t newStream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
  }

  Input input_;
  std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> stream_;
  ScratchMatrix factor_;
  ScratchMatrix result_;
};

RateTable measure(Input input, TileSet tiles, const Device& device) {
  // Large enough to give each multiprocessor several of the largest tiles.
  const int64_t side = std::clamp<int64_t>(256 * std::lround(std::sqrt(device.multiprocessors)), 512, 2048);
  const Stopwatch stopwatch(input, side);
  RateTable table;
  for (int i = 0; i < kTileCount; ++i) {
    if (!tiles[i]) continue;
    const cudaError_t earlier = cudaPeekAtLastError();
    try {
      const double whole = stopwatch.rateOf(i, side, side);
      const double lone = stopwatch.rateOf(i, kTiles[i].rows, kTiles[i].columns);
      // Some drivers count much smaller things than a block needs as multiprocessors.
      const int units = std::clamp<int>(std::lround(whole / lone), 1, device.multiprocessors);
      table[i] = {lone, whole / units, units};
    } catch (const library::Failure<library::CommonStatus>&) {
      // A tile that the driver cannot build is left out. The runtime has said why.
      if (earlier == cudaSuccess) cudaGetLastError();
    }
  }
  return table;
}

// The key names the tiles, so that a release with others measures again.
std::string keyOf(Input input, TileSet tiles) {
  std::ostringstream key;
  key << "rates " << input;
  for (int i = 0; i < kTileCount; ++i) key << ' ' << (tiles[i] ? kTiles[i].name : "-");
  return key.str();
}

std::optional<RateTable> recall(const std::string& key) {
  std::string text;
  check(__coclRecall(key, &text));
  std::istringstream numbers(text);
  RateTable table;
  for (Rates& rates : table) numbers >> rates.lone >> rates.busy >> rates.units;
  return numbers ? std::optional(table) : std::nullopt;
}

void remember(const std::string& key, const RateTable& table) {
  std::ostringstream numbers;
  numbers.precision(std::numeric_limits<double>::max_digits10);
  for (const Rates& rates : table) numbers << rates.lone << ' ' << rates.busy << ' ' << rates.units << '\n';
  check(__coclRemember(key, numbers.str()));
}

}  // namespace

RateTable ratesOf(Input input, TileSet tiles, const Extents& product) {
  const Device& device = currentDevice();
  // A small product never takes measured rates, so that its plan and its rounding do not depend on what ran before.
  if (hasListedRates(device) ||
      double(product.rows) * product.columns * product.depth * product.batches < kLeastTunedWork)
    return listedRates(device);

  static std::mutex mutex;
  static auto& measured = *new std::map<std::pair<int, Input>, RateTable>;
  const std::lock_guard lock(mutex);
  if (const auto found = measured.find({device.ordinal, input}); found != measured.end()) return found->second;
  const std::string key = keyOf(input, tiles);
  std::optional<RateTable> table = recall(key);
  if (!table) {
    table = measure(input, tiles, device);
    const bool isWhole = std::ranges::count_if(*table, &Rates::busy) == std::ptrdiff_t(tiles.count());
    if (isWhole) remember(key, *table);  // the cause of a failure may pass
  }
  return measured[{device.ordinal, input}] = *table;
}

}  // namespace cocl::blas
