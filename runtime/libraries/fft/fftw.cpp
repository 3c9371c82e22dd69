// The entry points of cufftw.h. A planner that fails gives null.
#include <cufftw.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "runtime/libraries/fft/failure.h"
#include "runtime/libraries/fft/fftw_plan.h"

using namespace cocl::fft;
using cocl::library::unsupported;

namespace {

struct Operands {
  Type type;
  void *input, *output;
  int sign;
};

// From the slowest.
using Dimensions = std::vector<fftw_iodim64>;

Problem problemOf(Type type, const Dimensions& axes, Dimensions batches) {
  if (axes.size() > 3) unsupported("a transform of more than 3 dimensions");
  std::erase_if(batches, [](const fftw_iodim64& batch) { return batch.n == 1; });
  if (batches.size() > 1) unsupported("batches in more than one dimension");
  const fftw_iodim64 batch = batches.empty() ? fftw_iodim64{1, 0, 0} : batches[0];

  std::array<long long, 3> lengths{1, 1, 1};
  Problem::Layout layout{{.batch = batch.is}, {.batch = batch.os}};
  constexpr std::array kAxes{&Axes::z, &Axes::y, &Axes::x};
  for (size_t place = 3 - axes.size(); const fftw_iodim64& axis : axes) {
    layout.input.*kAxes[place] = axis.is;
    layout.output.*kAxes[place] = axis.os;
    lengths[place++] = axis.n;
  }
  Problem problem = describe<long long>(type, 3, lengths.data(), batch.n);
  problem.advanced = layout;
  return problem;
}

void* makePlan(const Operands& operands, const auto& makeProblem) {
  FftwPlan* plan = nullptr;
  guarded([&] {
    require(operands.sign == FFTW_FORWARD || operands.sign == FFTW_BACKWARD);
    plan = new FftwPlan(makeProblem(), operands.sign == FFTW_BACKWARD, operands.input, operands.output);
  });
  return plan;
}

template <class Dimension>
void* planGuru(const Operands& operands, int rank, const Dimension* axes, int batchRank, const Dimension* batchAxes) {
  const auto widened = [](int count, const Dimension* given) {
    require(count == 0 || (count > 0 && given != nullptr));
    Dimensions dimensions;
    for (const Dimension& one : std::span(given, count)) dimensions.push_back({one.n, one.is, one.os});
    return dimensions;
  };
  return makePlan(operands,
                  [&] { return problemOf(operands.type, widened(rank, axes), widened(batchRank, batchAxes)); });
}

// Without an embedding, the rows of a spectrum are halved, and those of a real array in place are padded to match.
int64_t rowLength(const Operands& operands, Kind whereReal, int64_t length) {
  if (operands.type.kind == Kind::ComplexToComplex) return length;
  if (operands.type.kind != whereReal) return length / 2 + 1;
  return operands.input == operands.output ? 2 * (length / 2 + 1) : length;
}

void* planMany(const Operands& operands, int rank, const int* lengths, int batch = 1, Embedding<int> input = {},
               Embedding<int> output = {}) {
  return makePlan(operands, [&] {
    require(rank == 0 || (rank > 0 && lengths != nullptr));
    const auto strideAt = [&](int axis, const Embedding<int>& side, Kind whereReal) {
      int64_t stride = side.stride;
      for (int inner = axis + 1; inner < rank; ++inner) {
        const int64_t length = inner == rank - 1 ? rowLength(operands, whereReal, lengths[inner]) : lengths[inner];
        require(!__builtin_mul_overflow(stride, side.lengths != nullptr ? side.lengths[inner] : length, &stride));
      }
      return stride;
    };
    Dimensions axes(rank);
    for (int axis = 0; axis < rank; ++axis)
      axes[axis] = {lengths[axis], strideAt(axis, input, Kind::RealToComplex),
                    strideAt(axis, output, Kind::ComplexToReal)};
    return problemOf(operands.type, axes, {{batch, input.distance, output.distance}});
  });
}

template <class... Lengths>
void* planBasic(const Operands& operands, Lengths... lengths) {
  return planMany(operands, sizeof...(lengths), std::array{lengths...}.data());
}

// These functions have no status, and the program would go on with what its output held before.
void withPlan(void* plan, const auto& body) {
  const cufftResult status = guarded([&] { body(at(static_cast<FftwPlan*>(plan))); });
  if (status == CUFFT_SUCCESS) return;
  std::fprintf(stderr, "cocl: cuFFT: a plan of cufftw.h failed, with the status %d\n", status);
  std::abort();
}

void print(const FftwPlan& plan) {
  const Axes& lengths = plan.problem().lengths;
  std::printf("(cufft %ld x %ld x %ld, %ld times)", lengths.z, lengths.y, lengths.x, lengths.batch);
}

void tellNoFlops(std::initializer_list<double*> counts) {
  guarded([] { unsupported("fftw_flops, which gives zeros"); });
  for (double* count : counts)
    if (count != nullptr) *count = 0;
}

void* allocate(size_t bytes) {
  constexpr size_t kAlignment = 64;
  void* memory = nullptr;
  return posix_memalign(&memory, kAlignment, bytes) == 0 ? memory : nullptr;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_KIND(X, kind, type, In, Out, theSign, ...)                                                              \
  X##_plan X##_plan_##kind##_1d(int n, In* in, Out* out, __VA_ARGS__) {                                                \
    return planBasic({typeOf(type), in, out, theSign}, n);                                                             \
  }                                                                                                                    \
  X##_plan X##_plan_##kind##_2d(int n0, int n1, In* in, Out* out, __VA_ARGS__) {                                       \
    return planBasic({typeOf(type), in, out, theSign}, n0, n1);                                                        \
  }                                                                                                                    \
  X##_plan X##_plan_##kind##_3d(int n0, int n1, int n2, In* in, Out* out, __VA_ARGS__) {                               \
    return planBasic({typeOf(type), in, out, theSign}, n0, n1, n2);                                                    \
  }                                                                                                                    \
  X##_plan X##_plan_##kind(int rank, const int* n, In* in, Out* out, __VA_ARGS__) {                                    \
    return planMany({typeOf(type), in, out, theSign}, rank, n);                                                        \
  }                                                                                                                    \
  X##_plan X##_plan_many_##kind(int rank, const int* n, int batch, In* in, const int* inembed, int istride, int idist, \
                                Out* out, const int* onembed, int ostride, int odist, __VA_ARGS__) {                   \
    return planMany({typeOf(type), in, out, theSign}, rank, n, batch, {inembed, istride, idist},                       \
                    {onembed, ostride, odist});                                                                        \
  }                                                                                                                    \
  X##_plan X##_plan_guru_##kind(int rank, const X##_iodim* axes, int batchRank, const X##_iodim* batchAxes, In* in,    \
                                Out* out, __VA_ARGS__) {                                                               \
    return planGuru({typeOf(type), in, out, theSign}, rank, axes, batchRank, batchAxes);                               \
  }                                                                                                                    \
  X##_plan X##_plan_guru64_##kind(int rank, const X##_iodim64* axes, int batchRank, const X##_iodim64* batchAxes,      \
                                  In* in, Out* out, __VA_ARGS__) {                                                     \
    return planGuru({typeOf(type), in, out, theSign}, rank, axes, batchRank, batchAxes);                               \
  }                                                                                                                    \
  void X##_execute_##kind(X##_plan plan, In* in, Out* out) {                                                           \
    withPlan(plan, [&](FftwPlan& made) { made.execute(in, out); });                                                    \
  }

// The planner measures nothing. So it has no wisdom and needs no time limit, and as in FFTW such a plan's cost is 0.
#define DEFINE_PRECISION(X, Real, complexType, forwardType, backwardType)               \
  DEFINE_KIND(X, dft, complexType, X##_complex, X##_complex, sign, int sign, unsigned)  \
  DEFINE_KIND(X, dft_r2c, forwardType, Real, X##_complex, FFTW_FORWARD, unsigned)       \
  DEFINE_KIND(X, dft_c2r, backwardType, X##_complex, Real, FFTW_BACKWARD, unsigned)     \
  void X##_execute(X##_plan plan) {                                                     \
    withPlan(plan, [](FftwPlan& made) { made.execute(); });                             \
  }                                                                                     \
  void X##_destroy_plan(X##_plan plan) { delete static_cast<FftwPlan*>(plan); }         \
  void X##_print_plan(X##_plan plan) { withPlan(plan, print); }                         \
  double X##_cost(X##_plan) { return 0; }                                               \
  void X##_flops(X##_plan, double* additions, double* multiplications, double* fused) { \
    tellNoFlops({additions, multiplications, fused});                                   \
  }                                                                                     \
  void* X##_malloc(size_t bytes) { return allocate(bytes); }                            \
  void X##_free(void* memory) { std::free(memory); }                                    \
  void X##_export_wisdom_to_file(FILE*) {}                                              \
  int X##_import_wisdom_from_file(FILE*) { return 0; }                                  \
  void X##_set_timelimit(double) {}                                                     \
  void X##_cleanup() {}
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_PRECISION(fftw, double, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D)
DEFINE_PRECISION(fftwf, float, CUFFT_C2C, CUFFT_R2C, CUFFT_C2R)
