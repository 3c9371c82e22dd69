// The input and the check that the matrix products share.
#pragma once

#include "harness.h"

namespace bench {

template <class Launch>
void timeSquareProduct(Run& run, int n, Launch launch) {
  const auto a = randomValues(n * n, 1), b = randomValues(n * n, 2);
  const DeviceArray<float> dA(a), dB(b), dC(n * n);
  run.time([&] { launch(dA.data(), dB.data(), dC.data(), n); });
  const auto c = dC.read();
  for (const int i : samples(n * n, run.size(512, n * n))) {
    double want = 0;
    for (int k = 0; k < n; ++k) want += double{a[i / n * n + k]} * b[k * n + i % n];
    run.expect(c[i], want, 1e-5);
  }
}

}  // namespace bench
