// The kernels of cuFFT and cuBLAS fit a device that runs each of them in smaller groups than it runs others.
// flags: -lcufft -lcublas
// environment: COCL_GEMM=clblast
// layer: kernel-group=64
#include <cublas_v2.h>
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

// Large enough for CLBlast, and not of whole tiles, so that it pads.
void checkProduct() {
  constexpr int kSide = 300;
  const float* a = to_device(std::vector<float>(kSide * kSide, 1));
  const float* b = to_device(std::vector<float>(kSide * kSide, 2));
  float* c = to_device(std::vector<float>(kSide * kSide, 3));
  const float one = 1;
  cublasHandle_t blas;
  OK(cublasCreate(&blas));
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, a, kSide, b, kSide, &one, c, kSide));
  CHECK(to_host(c, kSide * kSide) == std::vector<float>(kSide * kSide, 2 * kSide + 3));
  OK(cublasDestroy(blas));
}

int main() {
  checkProduct();
  checkWave(1, 4096);
  checkWave(512, 64);
  return finish();
}
