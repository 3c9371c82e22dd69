// FFTW's interface against a DFT on the host.
// flags: -lcufftw
#include <cufftw.h>

#include <complex>

#include "check.h"

using Complex = std::complex<double>;

// The numbers of a batch of 2D arrays. The strides count elements.
struct Array {
  int rows, columns, batch;
  int row_stride, column_stride, distance;

  int at(int b, int row, int column) const { return b * distance + row * row_stride + column * column_stride; }
};

template <class T>
std::vector<T> numbers(size_t count) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = T(std::sin(1.0 * i * i + 1));
  if constexpr (!std::is_floating_point_v<T>)
    for (size_t i = 0; i < count; ++i) values[i].imag(std::cos(3.0 * i));
  return values;
}

// Only the columns that `to` has are compared.
template <class In, class Out>
void expect_dft(const std::vector<In>& input, Array from, const Out* output, Array to, int sign, double tolerance) {
  for (int b = 0; b < from.batch; ++b) {
    for (int k = 0; k < to.rows * to.columns; ++k) {
      Complex sum;
      for (int i = 0; i < from.rows; ++i) {
        for (int j = 0; j < from.columns; ++j) {
          const double turns = 1.0 * i * (k / to.columns) / from.rows + 1.0 * j * (k % to.columns) / from.columns;
          sum += Complex(input[from.at(b, i, j)]) * std::polar(1.0, sign * 2 * M_PI * turns);
        }
      }
      CHECK(std::abs(Complex(output[to.at(b, k / to.columns, k % to.columns)]) - sum) < tolerance);
    }
  }
}

fftw_complex* raw(std::vector<Complex>& values) { return reinterpret_cast<fftw_complex*>(values.data()); }
fftwf_complex* raw(std::vector<std::complex<float>>& values) { return reinterpret_cast<fftwf_complex*>(values.data()); }

void check_complex() {
  const Array shape{3, 5, 1, 5, 1, 0};
  auto input = numbers<Complex>(15), other = numbers<Complex>(30), output = input;
  const fftw_plan plan = fftw_plan_dft_2d(3, 5, raw(input), raw(output), FFTW_BACKWARD, FFTW_MEASURE);
  fftw_execute(plan);
  expect_dft(input, shape, output.data(), shape, 1, 1e-12);
  other.erase(other.begin(), other.begin() + 15);
  fftw_execute_dft(plan, raw(other), raw(output));
  expect_dft(other, shape, output.data(), shape, 1, 1e-12);
  fftw_destroy_plan(plan);
}

void check_real_in_place() {
  const auto input = numbers<float>(3 * 8);
  auto* data = static_cast<float*>(fftwf_malloc(input.size() * sizeof(float)));
  auto* spectrum = reinterpret_cast<fftwf_complex*>(data);
  const fftwf_plan forward = fftwf_plan_dft_r2c_2d(3, 6, data, spectrum, FFTW_ESTIMATE);
  const fftwf_plan backward = fftwf_plan_dft_c2r_2d(3, 6, spectrum, data, FFTW_ESTIMATE);
  std::copy(input.begin(), input.end(), data);
  fftwf_execute(forward);
  expect_dft(input, {3, 6, 1, 8, 1, 0}, reinterpret_cast<std::complex<float>*>(data), {3, 4, 1, 4, 1, 0}, -1, 1e-5);
  fftwf_execute(backward);
  for (size_t i = 0; i < input.size(); ++i)
    if (i % 8 < 6) CHECK_NEAR(data[i] / 18, input[i], 1e-6);
  fftwf_destroy_plan(forward);
  fftwf_destroy_plan(backward);
  fftwf_free(data);
}

// Interleaved inputs, and outputs with gaps, through the advanced and the guru interface.
void check_batches(bool is_guru) {
  const int lengths[] = {3, 6}, embedding[] = {3, 5};
  const Array from{3, 6, 2, 12, 2, 1}, to{3, 4, 2, 5, 1, 20};
  auto input = numbers<float>(36);
  std::vector<std::complex<float>> output(40, 7);
  const fftwf_iodim64 axes[] = {{3, 12, 5}, {6, 2, 1}}, batch{2, 1, 20};
  const fftwf_plan plan = is_guru
                              ? fftwf_plan_guru64_dft_r2c(2, axes, 1, &batch, input.data(), raw(output), FFTW_ESTIMATE)
                              : fftwf_plan_many_dft_r2c(2, lengths, 2, input.data(), lengths, 2, 1, raw(output),
                                                        embedding, 1, 20, FFTW_ESTIMATE);
  fftwf_execute(plan);
  expect_dft(input, from, output.data(), to, -1, 1e-5);
#ifdef __COCL__
  CHECK(output[4] == 7.0F && output[17] == 7.0F);
  std::fill(output.begin(), output.end(), 7);
  float* device_input = to_device(input);
  auto* device_output = to_device(output);
  fftwf_execute_dft_r2c(plan, device_input, raw(output));
  fftwf_execute_dft_r2c(plan, device_input, reinterpret_cast<fftwf_complex*>(device_output));
  expect_dft(input, from, output.data(), to, -1, 1e-5);
  expect_dft(input, from, to_host(device_output, 40).data(), to, -1, 1e-5);
#endif
  fftwf_destroy_plan(plan);
}

int main() {
  check_complex();
  check_real_in_place();
  check_batches(false);
  check_batches(true);
#ifdef __COCL__
  const int lengths[] = {2, 2, 2, 2};
  auto data = numbers<Complex>(16);
  const fftw_plan without_arrays = fftw_plan_dft_2d(3, 5, nullptr, nullptr, FFTW_FORWARD, FFTW_ESTIMATE);
  fftw_execute_dft(without_arrays, raw(data), raw(data));
  expect_dft(numbers<Complex>(15), {3, 5, 1, 5, 1, 0}, data.data(), {3, 5, 1, 5, 1, 0}, -1, 1e-12);
  fftw_destroy_plan(without_arrays);
  CHECK(fftw_plan_dft(4, lengths, raw(data), raw(data), FFTW_FORWARD, FFTW_ESTIMATE) == nullptr);
  CHECK(fftw_plan_dft_1d(0, raw(data), raw(data), FFTW_FORWARD, FFTW_ESTIMATE) == nullptr);
  CHECK(fftw_plan_dft_1d(4, raw(data), raw(data), 0, FFTW_ESTIMATE) == nullptr);
#endif
  fftw_cleanup();
  return finish();
}
