// The input and the check that the reductions share. Each block sums 2 * kSumThreads neighbouring values.
#pragma once

#include <algorithm>
#include <numeric>

#include "harness.h"

namespace bench {

constexpr int kSumThreads = 256;

template <class Launch>
void timeBlockSums(Run& run, Launch launch) {
  const int n = run.size(1 << 25, 1 << 23, 3001), span = 2 * kSumThreads, blocks = blocksFor(n, span);
  const auto values = randomValues(n, 1);
  const DeviceArray<float> dValues(values), dSums(blocks);
  run.time([&] { launch(blocks, dValues.data(), dSums.data(), n); });
  const auto sums = dSums.read();
  for (const int block : samples(blocks)) {
    const auto first = values.begin() + block * span, last = values.begin() + std::min(n, (block + 1) * span);
    run.expect(sums[block], std::accumulate(first, last, 0.0), 1e-5);
  }
}

}  // namespace bench
