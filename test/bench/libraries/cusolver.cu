// cuSOLVER's factorisations, eigenvalues and singular values. Each time includes a copy of the matrix, which the
// routines overwrite.
#include <cusolverDn.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "../harness.h"

using namespace bench;

namespace {

template <class T>
constexpr cudaDataType kType = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;
template <class T>
constexpr double kTolerance = std::is_same_v<T, float> ? 1e-2 : 1e-9;

// A batch of square matrices, with all that a routine needs to work on a copy of it.
template <class T>
struct Problem {
  template <class Element>
  Problem(Run& benchmark, int order, int count, const Element& elementAt)
      : run(benchmark),
        n(order),
        host(generate<T>(size_t(n) * n * count, [&](size_t i) { return elementAt(i % n, i / n % n, i / n / n); })),
        source(host),
        a(host.size()),
        values(size_t(n) * count),
        info(count) {
    succeeds(cusolverDnCreate(&handle));
    succeeds(cusolverDnCreateParams(&params));
  }
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  ~Problem() {
    cusolverDnDestroyParams(params);
    cusolverDnDestroy(handle);
  }

  void succeeds(cusolverStatus_t status) const { run.expect(status, CUSOLVER_STATUS_SUCCESS); }

  // `routine` is given the workspaces on the device and on the host. Returns what it made of the matrices.
  template <class Routine>
  std::vector<T> time(const Routine& routine) {
    const DeviceArray<char> work(bytes + 1);
    std::vector<char> hostWork(hostBytes + 1);
    run.time([&] {
      require(cudaMemcpyAsync(a.data(), source.data(), a.bytes(), cudaMemcpyDeviceToDevice));
      succeeds(routine(work.data(), hostWork.data()));
    });
    run.expect(info.read()[0], 0);
    return a.read();
  }

  // Checks that `term` sums, over its last argument, to some elements of the first matrix.
  template <class Term>
  void expectSums(const std::vector<T>& wanted, const Term& term) const {
    for (const int index : samples(n * n, 256)) {
      double sum = 0;
      for (int k = 0; k < n; ++k) sum += term(index % n, index / n, k);
      run.expect(sum, wanted[index], kTolerance<T>);
    }
  }

  Run& run;
  int n;
  std::vector<T> host;
  DeviceArray<T> source, a, values;
  DeviceArray<int> info;
  cusolverDnHandle_t handle = nullptr;
  cusolverDnParams_t params = nullptr;
  size_t bytes = 0;
  size_t hostBytes = 0;
};

float general(size_t row, size_t column, size_t member) { return uniform(row + column * 8192, member + 1) - 0.5F; }
float symmetric(size_t row, size_t column, size_t member) {
  return general(std::max(row, column), std::min(row, column), member);
}

// The arguments that a routine of the 64-bit interface shares with its query, and those that follow in each.
#define MATRIX kType<T>, p.a.data(), n
#define SIZES kType<T>, &p.bytes, &p.hostBytes
#define WORK kType<T>, work, p.bytes, hostWork, p.hostBytes, p.info.data()

template <class T>
void lu(Run& run) {
  const int n = run.size(4096, 1024, 48);
  Problem<T> p(run, n, 1, general);
  const DeviceArray<int64_t> pivots(n);
  p.succeeds(cusolverDnXgetrf_bufferSize(p.handle, p.params, n, n, MATRIX, SIZES));
  const auto f = p.time([&](void* work, void* hostWork) {
    return cusolverDnXgetrf(p.handle, p.params, n, n, MATRIX, pivots.data(), WORK);
  });
  const std::vector<int64_t> rows = pivots.read();
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) std::swap(p.host[i + j * n], p.host[std::clamp<int64_t>(rows[i], 1, n) - 1 + j * n]);
  }
  p.expectSums(p.host, [&](int i, int j, int k) {
    return k > std::min(i, j) ? 0.0 : (k == i ? 1.0 : f[i + k * n]) * f[k + j * n];
  });
}

template <class T>
void cholesky(Run& run, cublasFillMode_t uplo) {
  const int n = run.size(4096, 1024, 48);
  Problem<T> p(run, n, 1, [&](size_t i, size_t j, size_t) { return i == j ? 2 * std::sqrt(n) : symmetric(i, j, 0); });
  p.succeeds(cusolverDnXpotrf_bufferSize(p.handle, p.params, uplo, n, MATRIX, SIZES));
  const auto f =
      p.time([&](void* work, void* hostWork) { return cusolverDnXpotrf(p.handle, p.params, uplo, n, MATRIX, WORK); });
  const auto lower = [&](int i, int k) {
    return k > i ? 0.0 : f[uplo == CUBLAS_FILL_MODE_LOWER ? i + k * n : k + i * n];
  };
  p.expectSums(p.host, [&](int i, int j, int k) { return lower(i, k) * lower(j, k); });
}

// R^T R is A^T A.
template <class T>
void qr(Run& run) {
  const int n = run.size(4096, 1024, 48);
  Problem<T> p(run, n, 1, general);
  p.succeeds(cusolverDnXgeqrf_bufferSize(p.handle, p.params, n, n, MATRIX, kType<T>, p.values.data(), SIZES));
  const auto r = p.time([&](void* work, void* hostWork) {
    return cusolverDnXgeqrf(p.handle, p.params, n, n, MATRIX, kType<T>, p.values.data(), WORK);
  });
  p.expectSums(std::vector<T>(r.size()), [&](int i, int j, int k) {
    return double{p.host[k + i * n]} * p.host[k + j * n] -
           (k > std::min(i, j) ? 0.0 : double{r[k + i * n]} * r[k + j * n]);
  });
}

template <class T>
void eigenvalues(Run& run, int n, int count) {
  Problem<T> p(run, n, count, symmetric);
#define PROBLEM \
  p.handle, p.params, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n, MATRIX, kType<T>, p.values.data()
  p.succeeds(count > 1 ? cusolverDnXsyevBatched_bufferSize(PROBLEM, SIZES, count)
                       : cusolverDnXsyevd_bufferSize(PROBLEM, SIZES));
  const auto v = p.time([&](void* work, void* hostWork) {
    return count > 1 ? cusolverDnXsyevBatched(PROBLEM, WORK, count) : cusolverDnXsyevd(PROBLEM, WORK);
  });
  const auto w = p.values.read();
  p.expectSums(p.host, [&](int i, int j, int k) { return double{v[i + k * n]} * w[k] * v[j + k * n]; });
}

template <class T>
void svd(Run& run) {
  const int n = run.size(1024, 512, 48);
  Problem<T> p(run, n, 1, general);
  const DeviceArray<T> left(p.host.size()), right(p.host.size());
#define SVD                                                                                                  \
  p.handle, p.params, 'A', 'A', n, n, MATRIX, kType<T>, p.values.data(), kType<T>, left.data(), n, kType<T>, \
      right.data(), n
  p.succeeds(cusolverDnXgesvd_bufferSize(SVD, SIZES));
  p.time([&](void* work, void* hostWork) { return cusolverDnXgesvd(SVD, WORK); });
  const auto u = left.read(), s = p.values.read(), vt = right.read();
  p.expectSums(p.host, [&](int i, int j, int k) { return double{u[i + k * n]} * s[k] * vt[k + j * n]; });
}

}  // namespace

BENCHMARK(cusolver_sgetrf, Library) { lu<float>(run); }
BENCHMARK(cusolver_dgetrf, Library) { lu<double>(run); }
BENCHMARK(cusolver_spotrf, Library) { cholesky<float>(run, CUBLAS_FILL_MODE_LOWER); }
BENCHMARK(cusolver_spotrf_upper, Library) { cholesky<float>(run, CUBLAS_FILL_MODE_UPPER); }
BENCHMARK(cusolver_dpotrf, Library) { cholesky<double>(run, CUBLAS_FILL_MODE_LOWER); }
BENCHMARK(cusolver_sgeqrf, Library) { qr<float>(run); }
BENCHMARK(cusolver_ssyevd, Library) { eigenvalues<float>(run, run.size(2048, 512, 48), 1); }
BENCHMARK(cusolver_ssyev_batched, Library) { eigenvalues<float>(run, 16, run.size(4096, 1024, 4)); }
BENCHMARK(cusolver_sgesvd, Library) { svd<float>(run); }
