// cuFFT's kernels fit a device that runs each of them in smaller groups than it runs others.
// flags: -lcufft
// layer: kernel-group=128
#include <cufft.h>

#include <complex>

#include "check.h"

// A single wave along the rows becomes a single peak.
void checkWave(int rows, int columns) {
  constexpr int kFrequency = 5;
  const int count = rows * columns;
  std::vector<std::complex<float>> wave(count);
  for (int at = 0; at < count; ++at) wave[at] = std::polar(1.0, 2 * M_PI * kFrequency * (at % columns) / columns);
  std::complex<float>* values = to_device(wave);
  cufftHandle plan;
  OK(rows == 1 ? cufftPlan1d(&plan, columns, CUFFT_C2C, 1) : cufftPlan2d(&plan, rows, columns, CUFFT_C2C));
  OK(cufftExecC2C(plan, reinterpret_cast<cufftComplex*>(values), reinterpret_cast<cufftComplex*>(values),
                  CUFFT_FORWARD));
  const std::vector<std::complex<float>> spectrum = to_host(values, count);
  for (int at = 0; at < count; ++at) CHECK_NEAR(std::abs(spectrum[at]) / count, at == kFrequency, 1e-5);
  OK(cufftDestroy(plan));
}

int main() {
  checkWave(1, 4096);
  checkWave(512, 64);
  return finish();
}
