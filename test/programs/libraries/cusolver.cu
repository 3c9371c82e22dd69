// What all of cuSOLVER's routines promise: they refuse bad arguments, keep the order of their stream, and can be
// captured. It uses only floats, so any device can run it.
// flags: -O2 -lcusolver
// layer: small-gpu
#include <cusolverMg.h>

#include <chrono>
#include <thread>

#include "cusolver_check.h"

using T = float;
constexpr cusolverStatus_t kInvalid = CUSOLVER_STATUS_INVALID_VALUE;

void handles() {
  beginCase<T>("handles");
  int version = 0, major = 0;
  RUN(cusolverGetVersion(&version));
  RUN(cusolverGetProperty(MAJOR_VERSION, &major));
  EXPECT(major == CUSOLVER_VER_MAJOR && version / 1000 == major);
  cusolverDeterministicMode_t mode{};
  RUN(cusolverDnGetDeterministicMode(handle, &mode));
  EXPECT(mode == CUSOLVER_DETERMINISTIC_RESULTS);
#ifdef __COCL__
  int size = 0;
  EXPECT(cusolverDnSgesvd_bufferSize(nullptr, 4, 4, &size) == CUSOLVER_STATUS_NOT_INITIALIZED);
  EXPECT(cusolverDnSgesvd_bufferSize(handle, -1, 4, &size) == kInvalid);
  cusolverMgHandle_t several = nullptr;
  EXPECT(cusolverMgCreate(&several) == CUSOLVER_STATUS_NOT_SUPPORTED);
#endif
}

void badArguments() {
  beginCase<T>("bad arguments");
  const Dense original = randomDefinite<T>(4);
  const OnDevice<T> a(original), b(4, 4), w(4);
  const Array<int> pivots({1, 2, 3, 4});
  Work work;
  work.elements = 1 << 20;
  T* room = work.device<T>();
  const int size = work.elements, ld = a.ld;
  int found = 0;
#define REFUSES(place, call)  \
  EXPECT((call) == kInvalid); \
  expect(work.result() == -(place), #call, __FILE__, __LINE__, work.result())
  REFUSES(4, cusolverDnXpotrf(handle, params, kLower, 4, kType<T>, a, 3, kType<T>, room, size, nullptr, 0, work.info));
  REFUSES(1, cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_FULL, 4, a, ld, room, size, work.info));
  REFUSES(3, cusolverDnSpotrs(handle, kLower, 4, -1, a, ld, b, ld, work.info));
  REFUSES(2, cusolverDnSgeqrf(handle, 4, -1, a, ld, w, room, size, work.info));
  REFUSES(3, cusolverDnSorgqr(handle, 4, 2, 3, a, ld, w, room, size, work.info));
  REFUSES(5, cusolverDnSsyevd(handle, kVectors, kLower, 4, a, 3, w, room, size, work.info));
  REFUSES(10, cusolverDnSsyevdx(handle, kVectors, CUSOLVER_EIG_RANGE_I, kLower, 4, a, ld, 0, 0, 2, 5, &found, w, room,
                                size, work.info));
  REFUSES(1, cusolverDnSgesvd(handle, 'X', 'N', 4, 4, a, ld, w, b, ld, b, ld, room, size, nullptr, work.info));
  EXPECT(cusolverDnXpotrf(handle, params, kLower, 4, CUDA_R_16F, a, ld, CUDA_R_16F, room, size, nullptr, 0,
                          work.info) == kInvalid);
#ifdef __COCL__
  // NVIDIA's LU routines do not refuse these, or do not tell which.
  REFUSES(4, cusolverDnSgetrf(handle, 4, 4, a, 3, room, pivots, work.info));
  REFUSES(8, cusolverDnSgetrs(handle, CUBLAS_OP_N, 4, 1, a, ld, pivots, b, 3, work.info));
  REFUSES(1, cusolverDnSgetrf(handle, -1, 4, a, ld, room, pivots, work.info));
  REFUSES(3, cusolverDnSgetrf(handle, 4, 4, nullptr, ld, room, pivots, work.info));
  // Pivots are in device memory, so bad ones cannot fail the call. They must not lead it outside the matrices.
  const Array<int> wild({-7, 0, 1 << 30, 5});
  RUN(cusolverDnSgetrs(handle, CUBLAS_OP_N, 4, 4, a, ld, wild, b, ld, work.info));
  b.get();
  RUN(cusolverDnSsytri(handle, kLower, 4, a, ld, wild, room, size, work.info));
  EXPECT(work.result() == -5);
#endif
  EXPECT(a.get().values == original.values);
}

// Some of NVIDIA's routines fail on these.
void emptyMatrices() {
  beginCase<T>("empty");
  const OnDevice<T> a(4, 4), w(4);
  const Array<int> pivots(4);
  Work work;
  work.elements = 1 << 20;
  T* room = work.device<T>();
  const int size = work.elements, ld = a.ld;
  RUN(cusolverDnSgetrf(handle, 0, 4, a, ld, room, pivots, work.info));
  RUN(cusolverDnSgetrs(handle, CUBLAS_OP_T, 4, 0, a, ld, pivots, w, ld, work.info));
  RUN(cusolverDnSpotrf(handle, kLower, 0, a, ld, room, size, work.info));
  RUN(cusolverDnSpotri(handle, kLower, 0, a, ld, room, size, work.info));
  if (kIsCocl) RUN(cusolverDnSgeqrf(handle, 4, 0, a, ld, w, room, size, work.info));
  RUN(cusolverDnSsytrf(handle, kLower, 0, a, ld, pivots, room, size, work.info));
  if (kIsCocl) RUN(cusolverDnSsytrd(handle, kUpper, 0, a, ld, w, w, w, room, size, work.info));
  if (kIsCocl) RUN(cusolverDnSsyevd(handle, kVectors, kLower, 0, a, ld, w, room, size, work.info));
  if (kIsCocl) RUN(cusolverDnSgesvd(handle, 'S', 'S', 4, 0, a, ld, w, a, ld, a, ld, room, size, nullptr, work.info));
  EXPECT(work.result() == 0);
  EXPECT(a.get().values == std::vector<Number>(16, kUntouched) && w.get().values == std::vector<Number>(4, kUntouched));
}

#ifdef __COCL__
// LAPACK may end the process on such a matrix.
void notFinite(int n, double value) {
  beginCase<T>("not finite", n, value);
  Dense a = randomHermitian<T>(n);
  a(2, 1) = value;
  OnDevice<T> matrix(a), again(a), w(n), s(n);
  Work work;
  RUN_TYPED(syevd, heevd, kValues, kLower, n, matrix, matrix.ld, w);
  EXPECT(work.result() > 0 && std::isnan(w.get()(0).real()));
  RUN_X(gesvd, 'N', 'N', n, n, X_MATRIX(again), kType<T>, s, kType<T>, nullptr, 1, kType<T>, nullptr, 1);
  EXPECT(work.result() > 0 && std::isnan(s.get()(0).real()));
}
#endif

// A GPU solves such a batch itself. The second matrix has rank 1, and the last is not finite.
void smallBatch(int n) {
  beginCase<T>("small batch", n);
  constexpr int kCount = 5;
  std::vector<Dense> a(kCount, Dense::of(n, n, [](int, int) { return 1; }));
  for (const int i : {0, 2, 3}) a[i] = randomHermitian<T>(n);
#ifdef __COCL__
  a.back()(1, 0) = INFINITY;
#endif
  OnDevice<T> v(Dense::of(n, kCount * n, [&](int i, int j) { return a[j / n](i, j % n); })), w(n, kCount, 0);
  Work work(kCount);
#define BATCH handle, params, kVectors, kLower, n, X_MATRIX(v), kType<T>, w, kType<T>
  RUN(cusolverDnXsyevBatched_bufferSize(BATCH, X_SIZES, kCount));
  RUN(cusolverDnXsyevBatched(BATCH, X_WORK, work.info, kCount));
  for (int i = 0; i < kCount - 1; ++i) {
    const Dense vectors = v.get().block(0, i * n, n, n), values = w.get().block(0, i, n, 1);
    ORTHONORMAL(vectors);
    NEAR(vectors * diagonal(values) * vectors.adjoint(), a[i]);
    EXPECT(work.info.read()[i] == 0 && isAscending(values));
  }
#ifdef __COCL__
  EXPECT(work.info.read().back() > 0 && std::isnan(w.get()(0, kCount - 1).real()));
#endif
}

// Copies a matrix, and then puts routines into the stream that work on the copies.
class Sequence {
 public:
  static constexpr int kOrder = 40;

  explicit Sequence(cudaStream_t stream) : stream_(stream) {
    work_.elements = 1 << 22;
    room_ = work_.device<T>();
  }

  void setInput() {
    a_ = randomDefinite<T>(kOrder);
    OK(cudaMemcpy(source_, OnDevice<T>(a_), kBytes, cudaMemcpyDeviceToDevice));
    OK(cudaDeviceSynchronize());
  }

  void submit(bool withHostWork) {
    const int n = kOrder, ld = source_.ld, size = work_.elements;
    for (T* copy : {lu_ + 0, inverse_ + 0, cholesky_ + 0, qr_ + 0, vectors_ + 0})
      OK(cudaMemcpyAsync(copy, source_, kBytes, cudaMemcpyDeviceToDevice, stream_));
    RUN(cusolverDnSgetrf(handle, n, n, lu_, ld, room_, pivots_, work_.info));
    RUN(cusolverDnSgetrs(handle, CUBLAS_OP_N, n, n, lu_, ld, pivots_, inverse_, ld, work_.info));
    RUN(cusolverDnSpotrf(handle, kLower, n, cholesky_, ld, room_, size, work_.info));
    RUN(cusolverDnSgeqrf(handle, n, n, qr_, ld, tau_, room_, size, work_.info));
    if (withHostWork)
      RUN(cusolverDnSsyevd(handle, kVectors, kLower, n, vectors_, ld, values_, room_, size, work_.info));
  }

  void expectResults(bool withHostWork) const {
    NEAR(inverse_.get(), identity(kOrder));
    const Dense lower = cholesky_.get().triangle(kLower), r = qr_.get().triangle(kUpper);
    NEAR(lower * lower.adjoint(), a_);
    NEAR(r.adjoint() * r, a_ * a_);
    if (withHostWork) NEAR(vectors_.get() * diagonal(values_.get()) * vectors_.get().adjoint(), a_);
  }

 private:
  static constexpr size_t kBytes = sizeof(T) * (kOrder + 3) * kOrder;

  cudaStream_t stream_;
  Dense a_{0, 0};
  OnDevice<T> source_{kOrder, kOrder}, lu_{kOrder, kOrder}, inverse_{kOrder, kOrder}, cholesky_{kOrder, kOrder};
  OnDevice<T> qr_{kOrder, kOrder}, vectors_{kOrder, kOrder}, tau_{kOrder}, values_{kOrder};
  Array<int> pivots_{kOrder};
  Work work_;
  T* room_;
};

void streams() {
  beginCase<T>("streams");
  cudaStream_t stream, told;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  RUN(cusolverDnSetStream(handle, stream));
  RUN(cusolverDnGetStream(handle, &told));
  EXPECT(told == stream);
  Sequence sequence(stream);
  sequence.setInput();
  sequence.submit(true);
  sequence.expectResults(true);

#ifdef __COCL__
  // The stream is held up until the calls have returned, so a call that waited would find the gate shut.
  static std::atomic<bool> isOpen{false}, wasOpened{false};
  const cudaHostFn_t gate = [](void*) {
    for (int i = 0; i < 60000 && !isOpen; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    wasOpened = isOpen.load();
  };
  sequence.setInput();
  OK(cudaLaunchHostFunc(stream, gate, nullptr));
  sequence.submit(true);
  sequence.submit(true);
  isOpen = true;
  sequence.expectResults(true);
  EXPECT(wasOpened);
#endif

  // NVIDIA's eigenvalue routines wait for the stream, and so cannot be captured.
  constexpr bool kWithHostWork = kIsCocl;
  beginCase<T>("capture");
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  sequence.submit(kWithHostWork);
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphDestroy(graph));
  for (int launch = 0; launch < 2; ++launch) {
    sequence.setInput();
    OK(cudaGraphLaunch(executable, stream));
    if (launch == 1) OK(cudaGraphExecDestroy(executable));
    sequence.expectResults(kWithHostWork);
  }
  RUN(cusolverDnSetStream(handle, nullptr));
  OK(cudaStreamDestroy(stream));
}

#ifdef __COCL__
// CUDA 13 removed these.
void deprecatedForms() {
  beginCase<T>("deprecated forms");
  const Dense a = randomDefinite<T>(6), b = randomMatrix<T>(6, 2);
  OnDevice<T> factor(a), x(b);
  Work work;
  RUN(cusolverDnPotrf_bufferSize(handle, params, kUpper, 6, X_MATRIX(factor), kType<T>, &work.bytes));
  RUN(cusolverDnPotrf(handle, params, kUpper, 6, X_MATRIX(factor), kType<T>, work.device(), work.bytes, work.info));
  RUN(cusolverDnPotrs(handle, params, kUpper, 6, 2, X_MATRIX(factor), X_MATRIX(x), work.info));
  SOLVES(a, x.get(), b);
}
#endif

int main() {
  OK(cusolverDnCreate(&handle));
  OK(cusolverDnCreateParams(&params));
  handles();
  badArguments();
#ifdef __COCL__
  notFinite(5, NAN), notFinite(5, INFINITY), notFinite(257, NAN);
  deprecatedForms();
#endif
  smallBatch(5), smallBatch(24);
  streams();
  emptyMatrices();  // last, since in NVIDIA's library a failure here shows in a later call
  OK(cusolverDnDestroyParams(params));
  OK(cusolverDnDestroy(handle));
  return finish();
}
