// Tridiagonal and pentadiagonal systems.
#include <algorithm>

#include "runtime/libraries/sparse/loops.cuh"
#include "runtime/libraries/sparse/solvers.h"

namespace cocl::sparse {
namespace {

template <class Value, int kWidth>
struct Equation {
  Value coefficients[kWidth];
  Value right;
};

// All diagonals have the same layout.
template <class A, int kWidth>
struct Systems {
  using Value = A::Value;

  Systems(const std::vector<Matrix>& matrices, const Matrix& rightSides)
      : rowStep(matrices[0].rowStep), systemStep(matrices[0].columnStep), x(rightSides) {
    for (int i = 0; i < kWidth; ++i) diagonals[i] = static_cast<const Value*>(matrices[i].data);
  }

  // Coefficients that lie outside the matrix are not read.
  __device__ __forceinline__ Equation<Value, kWidth> operator()(int64_t row, int64_t system) const {
    Equation<Value, kWidth> equation{};
    if (row >= x.rows) return equation;
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      if (isInside(row + i - kWidth / 2, x.rows))
        equation.coefficients[i] = diagonals[i][row * rowStep + system * systemStep];
    }
    equation.right = Elements<A>(x, 0)(row, system);
    return equation;
  }

  const Value* diagonals[kWidth];
  int64_t rowStep;
  int64_t systemStep;
  Matrix x;
};

// Subtracts a multiple of `pivot`, and drops the first coefficient, which that makes zero.
template <class Value, int kWidth>
__device__ __forceinline__ Equation<Value, kWidth> eliminated(const Equation<Value, kWidth>& equation,
                                                              const Equation<Value, kWidth>& pivot, Value factor) {
  Equation<Value, kWidth> result{};
#pragma unroll
  for (int i = 1; i < kWidth; ++i)
    result.coefficients[i - 1] = equation.coefficients[i] - factor * pivot.coefficients[i];
  result.right = equation.right - factor * pivot.right;
  return result;
}

// Gaussian elimination with partial pivoting, by one thread for each system. It holds the equations that can have the
// next pivot, each from the pivot's column on.
template <class A, int kWidth>
void eliminate(cudaStream_t stream, const Systems<A, kWidth>& systems) {
  using Value = A::Value;
  constexpr int kBelow = kWidth / 2;
  const int64_t rows = systems.x.rows, count = systems.x.columns;
  const Scratch memory(stream, rows * count * kWidth * sizeof(Value));
  Value* const upper = memory.as<Value>();
  // A GPU's threads keep their factors side by side, and a CPU's apart.
  const int64_t step = currentDevice().isCpu ? 1 : count, systemStep = currentDevice().isCpu ? rows * kWidth : 1;
  forEachTask(stream, count, [=] __device__(int64_t system) {
    const Elements<A> x(systems.x, 0);
    Value* const factors = upper + system * systemStep;
    Equation<Value, kWidth> held[kBelow + 1];
#pragma unroll
    for (int i = 0; i < kBelow; ++i) {
      held[i] = systems(i, system);
#pragma unroll
      for (int outside = i; outside < kBelow; ++outside) held[i] = eliminated(held[i], {}, Value{});
    }
    for (int64_t row = 0; row < rows; ++row) {
      held[kBelow] = systems(row + kBelow, system);
      auto pivot = held[0];
#pragma unroll
      for (int i = 1; i <= kBelow; ++i) {
        const auto other = held[i];
        if (blas::magnitude(other.coefficients[0]) > blas::magnitude(pivot.coefficients[0]))
          held[i] = pivot, pivot = other;
      }
#pragma unroll
      for (int i = 1; i <= kBelow; ++i)
        held[i - 1] = eliminated(held[i], pivot, held[i].coefficients[0] / pivot.coefficients[0]);
#pragma unroll
      for (int i = 0; i < kWidth; ++i) factors[(row * kWidth + i) * step] = pivot.coefficients[i];
      x.set(row, system, pivot.right);
    }
    Value later[kWidth] = {};
    for (int64_t row = rows - 1; row >= 0; --row) {
      Value rest = x(row, system);
#pragma unroll
      for (int i = kWidth - 1; i > 0; --i)
        later[i] = later[i - 1], rest = rest - factors[(row * kWidth + i) * step] * later[i];
      x.set(row, system, later[0] = rest / factors[row * kWidth * step]);
    }
  });
}

// Parallel cyclic reduction. Each round removes an equation's two neighbours from it, and doubles the distance to the
// next.
template <class A>
void reduceCyclically(cudaStream_t stream, const Systems<A, 3>& systems) {
  using Value = A::Value;
  using Row = Equation<Value, 3>;
  const int64_t rows = systems.x.rows, count = rows * systems.x.columns;
  const Scratch memory(stream, 2 * count * sizeof(Row));
  Row *before = memory.as<Row>(), *after = before + count;
  for (int64_t distance = 1; distance < rows; distance *= 2, std::swap(before, after)) {
    forEach(stream, count, [=] __device__(int64_t i) {
      const int64_t system = i / rows, row = i - system * rows;
      const auto read = [&](int64_t step) { return distance == 1 ? systems(row + step, system) : before[i + step]; };
      Row own = read(0);
#pragma unroll
      for (int side = 0; side <= 2; side += 2) {
        const int64_t step = (side - 1) * distance;
        if (!isInside(row + step, rows)) continue;
        const Row other = read(step);
        const Value factor = own.coefficients[side] / other.coefficients[1];
        own.coefficients[side] = Value{} - factor * other.coefficients[side];
        own.coefficients[1] = own.coefficients[1] - factor * other.coefficients[2 - side];
        own.right = own.right - factor * other.right;
      }
      if (2 * distance < rows) {
        after[i] = own;
      } else {
        Elements<A>(systems.x, 0).set(row, system, own.right / own.coefficients[1]);
      }
    });
  }
}

}  // namespace

void solveBanded(cudaStream_t stream, const std::vector<Matrix>& diagonals, const Matrix& x, bool needsPivoting) {
  if (x.empty()) return;
  require(x.data != nullptr &&
          std::ranges::all_of(diagonals, [](const Matrix& diagonal) { return diagonal.data != nullptr; }));
  // The reduction does log2(rows) times the work, which pays only while a thread for each system leaves the GPU idle.
  constexpr int64_t kFewRows = 64, kSystemsPerProcessor = 16;
  const auto& device = currentDevice();
  const bool reduces =
      !needsPivoting && !device.isCpu && x.rows > kFewRows && x.columns < kSystemsPerProcessor * device.multiprocessors;
  dispatch<kPlain>({x}, [&]<class A>(A) {
    if (diagonals.size() == 5) return eliminate(stream, Systems<A, 5>(diagonals, x));
    const Systems<A, 3> systems(diagonals, x);
    reduces ? reduceCyclically(stream, systems) : eliminate(stream, systems);
  });
}

}  // namespace cocl::sparse
