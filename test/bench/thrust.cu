// Thrust's algorithms, each with the temporary memory that it allocates.
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <numeric>

#include "harness.h"

using namespace bench;

static std::vector<unsigned> keys(const Run& run) {
  return generate<unsigned>(run.size(1 << 25, 20001), [](size_t i) { return hash(i, 1); });
}

BENCHMARK(thrust_reduce, Library) {
  const auto values = keys(run);
  const DeviceArray<unsigned> in(values);
  unsigned sum = 0;
  run.time([&] { sum = thrust::reduce(thrust::device, in.data(), in.data() + values.size()); });
  run.expect(sum, std::accumulate(values.begin(), values.end(), 0U));
}

BENCHMARK(thrust_scan, Library) {
  auto values = keys(run);
  const DeviceArray<unsigned> in(values), out(values.size());
  run.time([&] { thrust::inclusive_scan(thrust::device, in.data(), in.data() + values.size(), out.data()); });
  std::partial_sum(values.begin(), values.end(), values.begin());
  run.expect(out.read() == values, true);
}

BENCHMARK(thrust_sort, Library) {
  const auto values = keys(run);
  const DeviceArray<unsigned> in(values), out(values.size());
  run.time([&] {
    require(cudaMemcpyAsync(out.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice));
    thrust::sort(thrust::device, out.data(), out.data() + values.size());
  });
  const auto sorted = out.read();
  const auto digest = [](const std::vector<unsigned>& all) {
    return std::accumulate(all.begin(), all.end(), 0U, [](unsigned sum, unsigned key) { return sum + hash(key, 2); });
  };
  run.expect(std::is_sorted(sorted.begin(), sorted.end()) && digest(sorted) == digest(values), true);
}
