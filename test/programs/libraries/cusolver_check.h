// What the tests of cuSOLVER share: matrices on the host in complex doubles, their copies on the device, and checks
// that name the case that failed.
#pragma once

#include <cusolverDn.h>

#include <algorithm>
#include <complex>
#include <cstring>
#include <limits>
#include <random>
#include <string>
#include <tuple>

#include "check.h"

using Number = std::complex<double>;

template <class T>
constexpr bool kComplex = !std::is_arithmetic_v<T>;
template <class T>
using Real = std::conditional_t<std::is_same_v<T, float> || std::is_same_v<T, cuComplex>, float, double>;
template <class T>
constexpr int kForm = (kComplex<T> ? 2 : 0) + (std::is_same_v<Real<T>, double> ? 1 : 0);
template <class T>
constexpr cudaDataType kType = std::get<kForm<T>>(std::tuple(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F));
template <class T>
constexpr cublasOperation_t kAdjoint = kComplex<T> ? CUBLAS_OP_C : CUBLAS_OP_T;

constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER, kUpper = CUBLAS_FILL_MODE_UPPER;
constexpr cusolverEigMode_t kVectors = CUSOLVER_EIG_MODE_VECTOR, kValues = CUSOLVER_EIG_MODE_NOVECTOR;

// The routine for the type T, by its real and its complex name.
#define FORM(prefix, real, complex) \
  std::get<kForm<T>>(std::make_tuple(prefix##S##real, prefix##D##real, prefix##C##complex, prefix##Z##complex))
#define DN2(real, complex) FORM(cusolverDn, real, complex)
#define DN(name) DN2(name, name)

struct Dense {
  Dense(int height, int width) : rows(height), columns(width), values(size_t(height) * width) {}

  Number& operator()(int row, int column = 0) { return values[row + size_t(column) * rows]; }
  Number operator()(int row, int column = 0) const { return values[row + size_t(column) * rows]; }

  template <class Function>
  static Dense of(int rows, int columns, const Function& valueAt) {
    Dense a(rows, columns);
    for (int j = 0; j < columns; ++j) {
      for (int i = 0; i < rows; ++i) a(i, j) = valueAt(i, j);
    }
    return a;
  }

  Dense block(int row, int column, int height, int width) const {
    return of(height, width, [&](int i, int j) { return (*this)(row + i, column + j); });
  }
  Dense left(int width) const { return block(0, 0, rows, width); }
  Dense transposed() const {
    return of(columns, rows, [&](int i, int j) { return (*this)(j, i); });
  }
  Dense adjoint() const {
    return of(columns, rows, [&](int i, int j) { return std::conj((*this)(j, i)); });
  }
  Dense under(cublasOperation_t operation) const {
    return operation == CUBLAS_OP_N ? *this : (operation == CUBLAS_OP_T ? transposed() : adjoint());
  }
  // With `other` in the other triangle.
  Dense triangle(cublasFillMode_t uplo, Number other = 0) const {
    return of(rows, columns, [&](int i, int j) { return (uplo == kLower ? i >= j : i <= j) ? (*this)(i, j) : other; });
  }
  Dense withUnitDiagonal() const {
    return of(rows, columns, [&](int i, int j) { return i == j ? 1 : (*this)(i, j); });
  }
  double norm() const {
    double sum = 0;
    for (const Number x : values) sum += std::norm(x);
    return std::sqrt(sum);
  }

  int rows;
  int columns;
  std::vector<Number> values;
};

inline Dense operator*(const Dense& a, const Dense& b) {
  Dense c(a.rows, b.columns);
  for (int j = 0; j < b.columns; ++j) {
    for (int k = 0; k < a.columns && a.rows > 0; ++k) {
      const double real = b(k, j).real(), imaginary = b(k, j).imag();
      const auto* in = reinterpret_cast<const double*>(&a.values[size_t(k) * a.rows]);
      auto* out = reinterpret_cast<double*>(&c(0, j));
      for (int i = 0; i < 2 * a.rows; i += 2)
        out[i] += in[i] * real - in[i + 1] * imaginary, out[i + 1] += in[i] * imaginary + in[i + 1] * real;
    }
  }
  return c;
}
inline Dense operator*(Number factor, const Dense& a) {
  return Dense::of(a.rows, a.columns, [&](int i, int j) { return factor * a(i, j); });
}
inline Dense operator+(const Dense& a, const Dense& b) {
  return Dense::of(a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); });
}
inline Dense operator-(const Dense& a, const Dense& b) { return a + -1.0 * b; }

inline Dense identity(int rows, int columns) { return Dense(rows, columns).withUnitDiagonal(); }
inline Dense identity(int n) { return identity(n, n); }
inline Dense diagonal(const Dense& column) {
  return Dense::of(column.rows, column.rows, [&](int i, int j) { return i == j ? column(i) : 0; });
}

inline bool isAscending(const Dense& values) {
  return std::is_sorted(values.values.begin(), values.values.end(),
                        [](Number x, Number y) { return x.real() < y.real(); });
}

// A float holds each element exactly.
template <class T>
Dense randomMatrix(int rows, int columns) {
  static std::mt19937 generator;  // NOLINT(bugprone-random-generator-seed): failures must repeat
  const auto part = [] { return static_cast<double>(generator() % 4095) / 2048 - 1; };
  return Dense::of(rows, columns, [&](int, int) { return Number{part(), kComplex<T> ? part() : 0}; });
}
template <class T>
Dense randomHermitian(int n) {
  const Dense a = randomMatrix<T>(n, n);
  return a + a.adjoint();
}
template <class T>
Dense randomDefinite(int n) {
  return randomHermitian<T>(n) + std::ceil(8 * std::sqrt(n)) * identity(n);
}

// For what only cocl promises.
#ifdef __COCL__
constexpr bool kIsCocl = true;
#else
constexpr bool kIsCocl = false;
#endif

// A routine must neither read nor change what holds this.
constexpr double kUntouched = 777;

inline std::string currentCase;

template <class T, class... Sizes>
void beginCase(const char* name, Sizes... sizes) {
  currentCase = std::string(1, "SDCZ"[kForm<T>]) + name;
  ((currentCase += " " + std::to_string(sizes)), ...);
}

inline void expect(bool holds, const char* what, const char* file, int line, double error = 0) {
  ++checks_made;
  if (!holds && ++checks_failed <= 100)
    std::fprintf(stderr, "%s:%d: %s: failed: %s (%g)\n", file, line, currentCase.c_str(), what, error);
}
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define RUN(call) expectStatus(call, #call, __FILE__, __LINE__)
inline void expectStatus(int status, const char* what, const char* file, int line) {
  expect(status == 0, what, file, line, status);
}

// Holds when the error is a small multiple of T's precision, relative to `scale` or else to the wanted matrix.
template <class T>
void expectNear(const char* what, const char* file, int line, const Dense& got, const Dense& want, double scale = 0) {
  const double unit = std::numeric_limits<Real<T>>::epsilon() * (scale > 0 ? scale : want.norm());
  const double error = (got - want).norm();
  const double slack = kIsCocl ? 1 : 20;  // for NVIDIA's Jacobi and randomised methods
  expect(error <= slack * (30 + 4 * std::sqrt(std::max(want.rows, want.columns))) * unit, what, file, line,
         error / unit);
}
#define NEAR(...) expectNear<T>(#__VA_ARGS__, __FILE__, __LINE__, __VA_ARGS__)
#define ORTHONORMAL(q) NEAR((q).adjoint() * (q), identity((q).columns))
#define SOLVES(a, x, b) NEAR((a) * (x), b, (a).norm() * (x).norm())

// An array on the device, or a batch of them, which is freed at the end of the case.
template <class T>
class Array {
 public:
  explicit Array(const std::vector<T>& values) : data_(to_device(padded(values))), count_(values.size()) {}
  explicit Array(size_t count) : data_(device_array<T>(count + 1)), count_(count) {}
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { cudaFree(data_); }

  operator T*() const { return data_; }
  std::vector<T> read() const {
    OK(cudaDeviceSynchronize());
    return to_host(data_, count_);
  }

 private:
  static std::vector<T> padded(std::vector<T> values) {
    values.emplace_back();
    return values;
  }

  T* data_;
  size_t count_;
};

// A matrix with a gap below each column, and a column of gap at its end. Reading it checks that nothing wrote there.
template <class T>
class OnDevice : public Array<T> {
 public:
  explicit OnDevice(const Dense& a, int gap = 3)
      : Array<T>(stored(a, std::max(a.rows + gap, 1))), rows(a.rows), columns(a.columns), ld(std::max(rows + gap, 1)) {}
  explicit OnDevice(int height, int width = 1, int gap = 3)
      : OnDevice(Dense::of(height, width, [](int, int) { return kUntouched; }), gap) {}

  Dense get() const {
    const std::vector<T> all = this->read();
    bool gapsAreIntact = true;
    for (size_t i = 0; i < all.size(); ++i)
      gapsAreIntact &= (int(i % ld) < rows && int(i / ld) < columns) || numberOf(all[i]) == kUntouched;
    EXPECT(gapsAreIntact || !kIsCocl);  // NVIDIA's orgtr and gesvdp write there
    return Dense::of(rows, columns, [&](int i, int j) { return numberOf(all[i + size_t(j) * ld]); });
  }

  static Number numberOf(T x) {
    if constexpr (kComplex<T>) return {x.x, x.y};
    if constexpr (!kComplex<T>) return x;
  }
  static T elementOf(Number x) {
    if constexpr (kComplex<T>) return {Real<T>(x.real()), Real<T>(x.imag())};
    if constexpr (!kComplex<T>) return T(x.real());
  }

  const int rows, columns, ld;

 private:
  static std::vector<T> stored(const Dense& a, int ld) {
    std::vector<T> all(size_t(ld) * (a.columns + 1), elementOf(kUntouched));
    for (int j = 0; j < a.columns; ++j) {
      for (int i = 0; i < a.rows; ++i) all[i + size_t(j) * ld] = elementOf(a(i, j));
    }
    return all;
  }
};

inline cusolverDnHandle_t handle;
inline cusolverDnParams_t params;

// A call's workspaces and `info`. The queries write the sizes, and the first use of a workspace allocates it.
class Work {
 public:
  explicit Work(int problems = 1) : info(problems) {}
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  ~Work() {
    cudaDeviceSynchronize();
    for (void* memory : allocations_) cudaFree(memory);
  }

  template <class T = void>
  T* device() {
    allocations_.push_back(device_array<char>(bytes + (elements + 1) * sizeof(cuDoubleComplex)));
    return static_cast<T*>(allocations_.back());
  }
  void* host() {
    OK(cudaDeviceSynchronize());
    host_.resize(hostBytes + 1);
    return host_.data();
  }
  int result() const { return info.read()[0]; }

  int elements = 0;
  size_t bytes = 0;
  size_t hostBytes = 0;
  Array<int> info;

 private:
  std::vector<void*> allocations_;
  std::vector<char> host_;
};

// These call a routine whose query has the same first arguments, with a Work named `work`.
#define RUN_TYPED(real, complex, ...)                                                     \
  RUN(DN2(real##_bufferSize, complex##_bufferSize)(handle, __VA_ARGS__, &work.elements)); \
  RUN(DN2(real, complex)(handle, __VA_ARGS__, work.template device<T>(), work.elements, work.info))
#define X_SIZES &work.bytes, &work.hostBytes
#define X_WORK work.device(), work.bytes, work.host(), work.hostBytes
#define RUN_X(name, ...)                                                               \
  RUN(cusolverDnX##name##_bufferSize(handle, params, __VA_ARGS__, kType<T>, X_SIZES)); \
  RUN(cusolverDnX##name(handle, params, __VA_ARGS__, kType<T>, X_WORK, work.info))
#define X_MATRIX(a) kType<T>, a, (a).ld

// Calls `test` with a float and a double complex number. With the argument `all` it adds the other two types, and tells
// the test to add larger sizes.
template <class Test>
int runForTypes(int argc, char** argv, const Test& test) {
  const bool all = argc > 1 && std::strcmp(argv[1], "all") == 0;
  OK(cusolverDnCreate(&handle));
  OK(cusolverDnCreateParams(&params));
  test(float{}, all);
  test(cuDoubleComplex{}, all);
  if (all) test(double{}, all), test(cuComplex{}, all);
  OK(cusolverDnDestroyParams(params));
  OK(cusolverDnDestroy(handle));
  return finish();
}
