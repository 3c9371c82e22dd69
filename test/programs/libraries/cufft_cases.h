// Runs one cuFFT problem on random data, and compares it with a transform on the host.
#pragma once

#include <cufftXt.h>

#include <algorithm>
#include <complex>
#include <random>
#include <string>

#include "check.h"

using Complex = std::complex<double>;
using Signal = std::vector<Complex>;
using Lengths = std::vector<long long>;

// By the definition for the smallest factor of the length, and recursively for the rest.
inline Signal dft(const Signal& x, int sign) {
  const size_t n = x.size();
  if (n == 1) return x;
  size_t factor = 2;
  while (n % factor != 0) ++factor;
  Signal sum(n), part(n / factor), roots(n);
  for (size_t k = 0; k < n; ++k) roots[k] = std::polar(1.0, sign * 2 * M_PI * k / n);
  for (size_t first = 0; first < factor; ++first) {
    for (size_t i = 0; i < part.size(); ++i) part[i] = x[first + i * factor];
    const Signal spectrum = dft(part, sign);
    for (size_t k = 0; k < n; ++k) sum[k] += spectrum[k % part.size()] * roots[k * first % n];
  }
  return sum;
}

// Of each of the row-major arrays in `x`.
inline Signal dft(Signal x, const Lengths& lengths, int sign) {
  size_t stride = 1;
  for (auto length = lengths.rbegin(); length != lengths.rend(); stride *= *length++) {
    Signal line(*length);
    for (size_t start = 0; start < x.size(); ++start) {
      if (start / stride % *length != 0) continue;
      for (size_t i = 0; i < line.size(); ++i) line[i] = x[start + i * stride];
      line = dft(line, sign);
      for (size_t i = 0; i < line.size(); ++i) x[start + i * stride] = line[i];
    }
  }
  return x;
}

// Without `embed` it is the basic layout.
struct Layout {
  Lengths embed;
  long long stride = 1, distance = 0;
};

enum Placement { kOutOfPlace = 1, kInPlace = 2, kBoth = 3 };

struct Case {
  cufftType type;
  Lengths lengths;
  long long batch = 1;
  Placement placement = kBoth;
  Layout input = {}, output = {};

  bool realInput() const { return type == CUFFT_R2C || type == CUFFT_D2Z; }
  bool realOutput() const { return type == CUFFT_C2R || type == CUFFT_Z2D; }
  bool isDouble() const { return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D; }

  std::string name() const {
    std::string text = realInput() ? "R2C" : realOutput() ? "C2R" : "C2C";
    text += isDouble() ? " double" : " float";
    for (const long long length : lengths) text += " " + std::to_string(length);
    return text + ", batch " + std::to_string(batch) + (input.embed.empty() ? "" : ", advanced");
  }
};

// Calls visit(index in the whole signal, index of its first scalar in memory) for each element that a side stores.
template <class Visit>
void for_each_stored(const Case& test, Layout layout, bool real, bool inPlace, size_t count, Visit visit) {
  const long long row = test.lengths.back(), half = row / 2 + 1;
  const long long stored = real || !(test.realInput() || test.realOutput()) ? row : half;
  if (layout.embed.empty()) {
    layout = {test.lengths, 1, 1};
    layout.embed.back() = real && inPlace ? 2 * half : stored;
    for (const long long length : layout.embed) layout.distance *= length;
  }
  for (size_t index = 0; index < count; ++index) {
    long long rest = index, place = 0, stride = layout.stride;
    if (rest % row >= stored) continue;
    for (size_t axis = test.lengths.size(); axis-- > 0; stride *= layout.embed[axis]) {
      place += rest % test.lengths[axis] * stride;
      rest /= test.lengths[axis];
    }
    visit(index, size_t(place + rest * layout.distance) * (real ? 1 : 2));
  }
}

// Returns the error relative to the result's norm; infinity if memory outside the output changed.
template <class Real>
double error_of(const Case& test, cufftHandle plan, const Signal& from, const Signal& want, int sign, bool inPlace) {
  constexpr size_t kMargin = 6;  // It also leaves the arrays no more aligned than they must be.
  constexpr Real kUntouched = 12345;
  std::vector<Real> memory;
  const auto cover = [&](size_t at) { memory.resize(std::max(memory.size(), at / 2 * 2 + 2 + kMargin), kUntouched); };
  for_each_stored(test, test.input, test.realInput(), inPlace, from.size(), [&](size_t index, size_t at) {
    cover(at += kMargin);
    memory[at] = from[index].real();
    if (!test.realInput()) memory[at + 1] = from[index].imag();
  });
  const size_t output = inPlace ? kMargin : memory.size() + kMargin;
  for_each_stored(test, test.output, test.realOutput(), inPlace, want.size(),
                  [&](size_t, size_t at) { cover(output + at); });

  Real* device = to_device(memory);
  OK(cufftXtExec(plan, device + kMargin, device + output, sign));
  std::vector<Real> got = to_host(device, memory.size());
  OK(cudaFree(device));

  double error = 0, norm = 0;
  for_each_stored(test, test.output, test.realOutput(), inPlace, want.size(), [&](size_t index, size_t at) {
    at += output;
    error += std::norm(Complex(got[at], test.realOutput() ? 0 : got[at + 1]) - want[index]);
    norm += std::norm(want[index]);
    std::copy_n(&memory[at], test.realOutput() ? 1 : 2, &got[at]);
  });
  const size_t mayChange = inPlace ? got.size() - 2 * kMargin : test.realOutput() ? output - 3 * kMargin : 0;
  std::copy_n(&memory[kMargin], mayChange, &got[kMargin]);
  return got == memory ? std::sqrt(error / norm) : INFINITY;
}

// Returns the worst error.
inline double check_case(Case test) {
  const auto embed = [](Layout& layout) { return layout.embed.empty() ? nullptr : layout.embed.data(); };
  cufftHandle plan = 0;
  size_t workBytes = 0;
  OK(cufftCreate(&plan));
  OK(cufftSetAutoAllocation(plan, 0));
  OK(cufftMakePlanMany64(plan, test.lengths.size(), test.lengths.data(), embed(test.input), test.input.stride,
                         test.input.distance, embed(test.output), test.output.stride, test.output.distance, test.type,
                         test.batch, &workBytes));
  const std::vector<char> guard(4096, char(0xA5));
  char* work = device_array<char>(workBytes + guard.size());
  OK(cufftSetWorkArea(plan, work));

  size_t count = 1;
  for (const long long length : test.lengths) count *= length;
  const bool complex = !test.realInput() && !test.realOutput();
  std::mt19937 random(count);
  const auto sample = [&] { return int(random() % 2001) / 1024.0 - 1; };
  Signal signal(count * test.batch);
  for (Complex& value : signal) value = {sample(), complex ? sample() : 0};
  const Signal spectrum = dft(signal, test.lengths, CUFFT_FORWARD);
  Signal scaled = signal;
  for (Complex& value : scaled) value *= count;

  double worst = 0;
  for (const Placement placement : {kOutOfPlace, kInPlace}) {
    for (const int sign : {CUFFT_FORWARD, CUFFT_INVERSE}) {
      const bool forward = sign == CUFFT_FORWARD;
      if ((test.placement & placement) == 0 || (forward ? test.realOutput() : test.realInput())) continue;
      const double error =
          (test.isDouble() ? error_of<double> : error_of<float>)(test, plan, forward ? signal : spectrum,
                                                                 forward ? spectrum : scaled, sign,
                                                                 placement == kInPlace);
      const bool close = error < (test.isDouble() ? 2e-14 : 2e-6);
      if (!close) std::printf("%s, placement %d, sign %d: error %g\n", test.name().c_str(), placement, sign, error);
      CHECK(close);
      worst = std::fmax(worst, error);
    }
  }
  CHECK(to_host(work + workBytes, guard.size()) == guard);
  OK(cufftDestroy(plan));
  OK(cudaFree(work));
  return worst;
}

// The cases of the long sweep, by number: random types, ranks, layouts and batches, with lengths of every character.
inline Case random_case(unsigned seed, long long mostElements) {
  std::mt19937 random(seed);
  const auto below = [&](long long end) { return static_cast<long long>(random() % end); };
  const auto length = [&](long long most) {
    const long long target = std::llround(std::pow(most, below(1001) / 1000.0));
    const long long radices = below(4);  // any length up to the reference's reach, or 1, 3 or 6 small primes
    long long product = radices == 0 ? std::min(target, 1 + below(9000)) : 1;
    for (const long long primes[] = {2, 3, 5, 7, 11, 13};;) {
      const long long prime = primes[radices == 0 ? 0 : below(radices * (radices + 1) / 2)];
      if (product * prime > target) return product;
      product *= prime;
    }
  };
  const cufftType types[] = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
  Case test{types[below(6)], Lengths(1 + below(3))};
  for (long long& each : test.lengths) mostElements /= each = length(mostElements);
  std::shuffle(test.lengths.begin(), test.lengths.end(), random);
  if (below(3) != 0) test.batch = length(mostElements);
  if (below(5) != 0) return test;

  test.placement = kOutOfPlace;
  const bool interleaved = below(2) == 0;
  for (Layout* layout : {&test.input, &test.output}) {
    *layout = {test.lengths, interleaved ? test.batch : 1 + below(2), 1};
    if (interleaved) continue;
    layout->distance = layout->stride;
    for (long long& each : layout->embed) layout->distance *= each += below(3);
    layout->distance += below(3);
  }
  return test;
}
