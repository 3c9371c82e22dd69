// Each is the loop that one would write for a CPU, in the order that suits its memory. None uses intrinsics or tiles
// for registers.
#include "kernels.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bench::openmp {
namespace {

using Half = _Float16;

struct Body {
  float x, y, z, w;
};

struct SparseMatrix {
  int rows;
  const int* rowStarts;
  const int* columns;
  const float* values;
};

void convolution(const float* image, float* blurred, int width, int height, int radius) {
  const float* weights = constants().data();
#pragma omp parallel for
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      float sum = 0;
      for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
          const int row = std::clamp(y + dy, 0, height - 1), column = std::clamp(x + dx, 0, width - 1);
          sum += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * width + column];
        }
      }
      blurred[y * width + x] = sum;
    }
  }
}

// The arrays hold n pairs.
void polynomial(const Half* x, const Half* coefficients, Half* y, int degree, int n) {
#pragma omp parallel for
  for (int i = 0; i < 2 * n; i += 2) {
    const Half first = x[i] / 2, second = x[i + 1] / 2;
    Half low = coefficients[0], high = coefficients[1];
    for (int k = 2; k <= 2 * degree; k += 2) {
      low = low * first + coefficients[k];
      high = high * second + coefficients[k + 1];
    }
    y[i] = low;
    y[i + 1] = high;
  }
}

void spmv(SparseMatrix matrix, const float* x, float* y) {
#pragma omp parallel for
  for (int row = 0; row < matrix.rows; ++row) {
    float sum = 0;
    for (int k = matrix.rowStarts[row]; k < matrix.rowStarts[row + 1]; ++k)
      sum += matrix.values[k] * x[matrix.columns[k]];
    y[row] = sum;
  }
}

void transcendental(const float* rates, float* responses, int steps, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    float sum = 0;
    for (int step = 1; step <= steps; ++step) {
      const float time = rates[i] * static_cast<float>(step);
      sum += std::exp(-time / 8) * std::sin(time) + std::log(1 + time) / std::sqrt(1 + time);
    }
    responses[i] = sum;
  }
}

double callPrice(double spot, double strike, double years, double rate, double volatility) {
  constexpr double kRootOfHalf = std::numbers::sqrt2 / 2;
  const double spread = volatility * std::sqrt(years);
  const double d1 = (std::log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread;
  const double d2 = d1 - spread;
  return 0.5 * (spot * std::erfc(-d1 * kRootOfHalf) - strike * std::exp(-rate * years) * std::erfc(-d2 * kRootOfHalf));
}

void optionPrices(const double* spots, const double* years, double* prices, int scenarios, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    double sum = 0;
    for (int s = 0; s < scenarios; ++s)
      sum += callPrice(50 + 100 * spots[i], 100, 0.25 + years[i], 0.02, 0.1 + 0.02 * s);
    prices[i] = sum / scenarios;
  }
}

void naiveGemm(const float* a, const float* b, float* c, int n) {
#pragma omp parallel for
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      c[row * n + column] = 0;
      for (int k = 0; k < n; ++k) c[row * n + column] += a[row * n + k] * b[k * n + column];
    }
  }
}

// The innermost loop runs along rows, so it is vectorised.
void sgemm(const float* a, const float* b, float* c, int n) {
#pragma omp parallel for
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) c[row * n + column] = 0;
    for (int k = 0; k < n; ++k) {
      const float factor = a[row * n + k];
#pragma omp simd
      for (int column = 0; column < n; ++column) c[row * n + column] += factor * b[k * n + column];
    }
  }
}

// `b` is column-major. The halves are widened once.
void wmmaGemm(const Half* a, const Half* b, float* c, int n) {
  std::vector<float> left(static_cast<size_t>(n) * n), right(left.size());
#pragma omp parallel for
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      left[row * n + column] = a[row * n + column];
      right[row * n + column] = b[column * n + row];
    }
  }
  sgemm(left.data(), right.data(), c, n);
}

void permute(const float* in, float* out, int times, int heads, int features, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const int feature = i % features, time = i / features % times;
    const int head = i / (features * times) % heads, batch = i / (features * times * heads);
    out[i] = in[((batch * times + time) * heads + head) * features + feature];
  }
}

void blockSums(const float* values, float* sums, int n) {
  constexpr int kSpan = 512;  // as in block_sums.h
#pragma omp parallel for
  for (int first = 0; first < n; first += kSpan) {
    const int end = std::min(n, first + kSpan);
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = first; i < end; ++i) sum += values[i];
    sums[first / kSpan] = sum;
  }
}

void histogram(const float* positions, const float* weights, float* bins, int binCount, int n) {
#pragma omp parallel for reduction(+ : bins[ : binCount])
  for (int i = 0; i < n; ++i) bins[static_cast<int>(positions[i] * static_cast<float>(binCount))] += weights[i];
}

void triad(float* a, const float* b, const float* c, float scale, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) a[i] = b[i] + scale * c[i];
}

void stencil(const float* in, float* out, int n, float centre, float side) {
#pragma omp parallel for
  for (int z = 0; z < n; ++z) {
    for (int y = 0; y < n; ++y) {
      for (int x = 0; x < n; ++x) {
        const int i = (z * n + y) * n + x;
        const bool isFace = x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1;
        out[i] = isFace ? in[i]
                        : centre * in[i] +
                              side * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
      }
    }
  }
}

void transpose(const float* in, float* out, int n) {
  constexpr int kTile = 32;
#pragma omp parallel for
  for (int top = 0; top < n; top += kTile) {
    for (int left = 0; left < n; left += kTile) {
      for (int y = top; y < top + kTile; ++y) {
        for (int x = left; x < left + kTile; ++x) out[y * n + x] = in[x * n + y];
      }
    }
  }
}

void enlarge(const Image* image, float* out, int side, float scale) {
  const auto pixel = [image](int x, int y) {
    return image->pixels[std::clamp(y, 0, image->height - 1) * image->width + std::clamp(x, 0, image->width - 1)];
  };
#pragma omp parallel for
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float u = (static_cast<float>(x) + 0.5F) * scale - 0.5F, v = (static_cast<float>(y) + 0.5F) * scale - 0.5F;
      const int left = static_cast<int>(std::floor(u)), top = static_cast<int>(std::floor(v));
      const float across = u - static_cast<float>(left), down = v - static_cast<float>(top);
      const auto inRow = [&](int row) { return (1 - across) * pixel(left, row) + across * pixel(left + 1, row); };
      out[y * side + x] = (1 - down) * inRow(top) + down * inRow(top + 1);
    }
  }
}

void nbody(const Body* bodies, Body* accelerations, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    float x = 0, y = 0, z = 0;
#pragma omp simd reduction(+ : x, y, z)
    for (int j = 0; j < n; ++j) {
      const float dx = bodies[j].x - bodies[i].x, dy = bodies[j].y - bodies[i].y, dz = bodies[j].z - bodies[i].z;
      const float inverse = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 0.01F);
      const float strength = bodies[j].w * inverse * inverse * inverse;
      x += dx * strength;
      y += dy * strength;
      z += dz * strength;
    }
    accelerations[i] = {x, y, z, 0};
  }
}

template <class... Parameters>
std::function<void(void**)> unpacking(void (*kernel)(Parameters...)) {
  return [kernel](void** arguments) {
    [&]<size_t... kIndices>(std::index_sequence<kIndices...>) {
      kernel(*static_cast<Parameters*>(arguments[kIndices])...);
    }(std::index_sequence_for<Parameters...>());
  };
}

}  // namespace

std::vector<float>& constants() {
  static std::vector<float> values;
  return values;
}

const std::map<std::string, std::function<void(void**)>>& kernels() {
  static const std::map<std::string, std::function<void(void**)>> kByName{
      {"convolution", unpacking(convolution)},
      {"enlarge", unpacking(enlarge)},
      {"histogram", unpacking(histogram)},
      {"naiveGemm", unpacking(naiveGemm)},
      {"nbody", unpacking(nbody)},
      {"optionPrices", unpacking(optionPrices)},
      {"permute", unpacking(permute)},
      {"polynomial", unpacking(polynomial)},
      {"sgemm", unpacking(sgemm)},
      {"shuffleReduction", unpacking(blockSums)},
      {"spmv", unpacking(spmv)},
      {"stencil", unpacking(stencil)},
      {"transcendental", unpacking(transcendental)},
      {"transpose", unpacking(transpose)},
      {"treeReduction", unpacking(blockSums)},
      {"triad", unpacking(triad)},
      {"wmmaGemm", unpacking(wmmaGemm)},
  };
  return kByName;
}

}  // namespace bench::openmp
