// Host references for cuBLAS. They compute in complex doubles, whichever type the library is being tested with.
#pragma once

#include <cublas_v2.h>
#include <cuda_fp8.h>

#include <complex>
#include <cstring>
#include <deque>
#include <functional>
#include <string>

#include "check.h"

using Number = std::complex<double>;
using Numbers = std::vector<Number>;

inline cublasHandle_t blas;
inline cudaDataType tested = CUDA_R_32F;
constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, H = CUBLAS_OP_C;
constexpr cublasFillMode_t kUpper = CUBLAS_FILL_MODE_UPPER, kLower = CUBLAS_FILL_MODE_LOWER;
// In an input it marks what must not be read, and in an output what must not be written.
const Number kPoison(NAN, NAN);

inline bool is_complex(cudaDataType type = tested) { return type == CUDA_C_32F || type == CUDA_C_64F; }
inline bool is_double(cudaDataType type = tested) { return type == CUDA_R_64F || type == CUDA_C_64F; }
inline cudaDataType real_type() { return is_double() ? CUDA_R_64F : CUDA_R_32F; }
inline Number number(double real, double imaginary) { return {real, is_complex() ? imaginary : 0}; }

// Calls the routine for the tested type. The first macro takes its four names.
#define CALL_EACH(s, d, c, z, ...)                                                              \
  OK(is_complex() ? (is_double() ? cublas##z(blas, __VA_ARGS__) : cublas##c(blas, __VA_ARGS__)) \
                  : (is_double() ? cublas##d(blas, __VA_ARGS__) : cublas##s(blas, __VA_ARGS__)))
#define CALL_EITHER(real, complex, ...) CALL_EACH(S##real, D##real, C##complex, Z##complex, __VA_ARGS__)
#define CALL(name, ...) CALL_EITHER(name, name, __VA_ARGS__)

// Calls `body` with a value of the type in which each part of a number is stored.
template <class Body>
void with_part(cudaDataType type, Body body) {
  if (is_double(type)) return body(0.0);
  if (type == CUDA_R_16F) return body(__half());
  if (type == CUDA_R_16BF) return body(__nv_bfloat16());
  if (type == CUDA_R_8F_E4M3) return body(__nv_fp8_e4m3());
  if (type == CUDA_R_8I) return body(int8_t());
  if (type == CUDA_R_32I) return body(0);
  body(0.0F);
}

// Numbers of any type, which pass for a pointer to it.
class Array {
 public:
  enum Place { kHost, kDevice };

  explicit Array(const Numbers& values, cudaDataType type = tested, Place place = kDevice)
      : type_(type), place_(place), count_(values.size()) {
    with_part(type, [&](auto part) {
      std::vector<decltype(part)> parts;
      for (const Number& value : values) {
        parts.push_back(decltype(part)(value.real()));
        if (is_complex(type)) parts.push_back(decltype(part)(value.imag()));
      }
      const size_t bytes = parts.size() * sizeof part;
      data_ = place == kHost ? std::memcpy(std::malloc(bytes), parts.data(), bytes) : to_device(parts);
    });
  }
  Array(const Array&) = delete;
  ~Array() { place_ == kHost ? std::free(data_) : void(cudaFree(data_)); }

  template <class Element>
  operator Element*() const {
    return static_cast<Element*>(data_);
  }

  [[nodiscard]] Numbers read() const {
    Numbers values(count_);
    with_part(type_, [&](auto part) {
      const size_t each = is_complex(type_) ? 2 : 1;
      const auto* stored = static_cast<decltype(part)*>(data_);
      const auto parts = place_ == kHost ? std::vector(stored, stored + count_ * each) : to_host(stored, count_ * each);
      for (size_t i = 0; i < count_; ++i)
        values[i] = {double(parts[i * each]), each == 2 ? double(parts[i * 2 + 1]) : 0};
    });
    return values;
  }

  [[nodiscard]] bool holds(const Numbers& want) const {
    const double tolerance = is_double(type_) ? 1e-11 : type_ == CUDA_R_16BF ? 1e-2 : type_ == CUDA_R_16F ? 2e-3 : 2e-4;
    const Numbers got = read();
    for (size_t i = 0; i < count_; ++i) {
      if (std::isnan(want[i].real()) && std::isnan(got[i].real())) continue;
      if (std::abs(got[i] - want[i]) <= tolerance * std::fmax(1, std::abs(want[i]))) continue;
      std::fprintf(stderr, "type %d, element %zu: (%g, %g) is not (%g, %g)\n", type_, i, got[i].real(), got[i].imag(),
                   want[i].real(), want[i].imag());
      return false;
    }
    return count_ == want.size();
  }

 private:
  cudaDataType type_;
  Place place_;
  size_t count_;
  void* data_ = nullptr;
};

// Where the pointer mode says that scalars are.
inline Array scalars(const Numbers& values, cudaDataType type = tested) {
  cublasPointerMode_t mode = CUBLAS_POINTER_MODE_HOST;
  OK(cublasGetPointerMode(blas, &mode));
  return Array(values, type, mode == CUBLAS_POINTER_MODE_HOST ? Array::kHost : Array::kDevice);
}
inline Array scalar(Number value, cudaDataType type = tested) { return scalars({value}, type); }

// A batch of matrices, which passes for a device array of pointers.
class Batch {
 public:
  explicit Batch(const std::vector<Numbers>& members, cudaDataType type = tested) {
    std::vector<void*> addresses(members.size());
    for (size_t i = 0; i < members.size(); ++i) addresses[i] = members_.emplace_back(members[i], type);
    addresses_ = to_device(addresses);
  }
  Batch(const Batch&) = delete;
  ~Batch() { cudaFree(addresses_); }

  template <class Element>
  operator Element* const*() const {
    return reinterpret_cast<Element* const*>(addresses_);
  }
  const Array& operator[](int index) const { return members_[index]; }

 private:
  std::deque<Array> members_;
  void** addresses_;
};

struct Dense {
  Dense(int height, int width, const std::function<Number(int, int)>& element) : rows(height), columns(width) {
    for (int i = 0; i < rows * columns; ++i) values.push_back(element(i % rows, i / rows));
  }
  Number operator()(int row, int column = 0) const { return values[row + column * rows]; }

  // With `kPadding` more rows, and only the elements that `keep` accepts.
  static constexpr int kPadding = 4;
  [[nodiscard]] int ld() const { return rows + kPadding; }
  [[nodiscard]] Numbers stored(const std::function<bool(int, int)>& keep = nullptr) const {
    return Dense(ld(), columns,
                 [&](int i, int j) { return i < rows && (!keep || keep(i, j)) ? (*this)(i, j) : kPoison; })
        .values;
  }

  // A single column as a vector.
  [[nodiscard]] Numbers spread(int increment) const {
    Numbers vector((rows - 1) * std::abs(increment) + 1, kPoison);
    for (int i = 0; i < rows; ++i) vector[(increment < 0 ? i + 1 - rows : i) * increment] = values[i];
    return vector;
  }

  int rows;
  int columns;
  Numbers values;
};

// Small integers, so that products are exact.
inline Dense random_matrix(int rows, int columns = 1) {
  static unsigned state = 1;
  const auto next = [] { return static_cast<int>((state = state * 1664525 + 1013904223) >> 16) % 7 - 3; };
  return {rows, columns, [&](int, int) { return number(next(), next()); }};
}

inline Dense op(cublasOperation_t operation, const Dense& a) {
  if (operation == N) return a;
  return {a.columns, a.rows, [&](int i, int j) { return operation == H ? std::conj(a(j, i)) : a(j, i); }};
}

inline Dense operator*(const Dense& a, const Dense& b) {
  Dense product(a.rows, b.columns, [](int, int) { return 0; });
  for (int j = 0; j < b.columns; ++j) {
    for (int p = 0; p < a.columns; ++p) {
      const Number *column = &a.values[p * a.rows], factor = b(p, j);
      Number* sums = &product.values[j * a.rows];
      for (int i = 0; i < a.rows; ++i) sums[i] += column[i] * factor;
    }
  }
  return product;
}
inline Dense operator*(Number factor, const Dense& a) {
  return {a.rows, a.columns, [&](int i, int j) { return factor * a(i, j); }};
}
inline Dense operator+(const Dense& a, const Dense& b) {
  return {a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); }};
}

inline std::function<bool(int, int)> triangle(cublasFillMode_t uplo, bool with_diagonal = true) {
  return [=](int i, int j) { return i == j ? with_diagonal : (i < j) == (uplo == kUpper); };
}

// Well conditioned, with at most `width` diagonals beside the main one.
inline Dense triangular_matrix(int n, cublasFillMode_t uplo, bool unit, int width = INT_MAX) {
  const Dense a = random_matrix(n, n);
  return {n, n, [&](int i, int j) {
            if (i == j) return unit ? 1 : a(i, j) + number(5, 1);
            return triangle(uplo)(i, j) && std::abs(i - j) <= width ? a(i, j) / 64.0 : 0;
          }};
}

// Each distinct kernel takes seconds to build on a CPU, so only with the argument `all` is every type tested.
inline bool exhaustive = false;
inline void start(int argc, char** argv) {
  exhaustive = argc > 1 && std::string(argv[1]) == "all";
  OK(cublasCreate(&blas));
}

// Runs the tests in both pointer modes.
inline void for_types(cudaDataType usual, std::initializer_list<void (*)()> tests) {
  for (const cudaDataType type : {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F}) {
    if (!exhaustive && type != usual) continue;
    tested = type;
    for (const auto mode : {CUBLAS_POINTER_MODE_DEVICE, CUBLAS_POINTER_MODE_HOST}) {
      for (const auto test : tests) {
        OK(cublasSetPointerMode(blas, mode));
        test();
      }
    }
  }
  tested = CUDA_R_32F;
}
