// The entry points of the dense routines, and the checks that they share.
#include "runtime/libraries/solver/call.h"

#include <algorithm>
#include <array>

namespace cocl::solver {

Call::Call(cusolverDnHandle_t handle) : stream(initialized(handle).stream) {}

void Call::refuse(int place) const {
  // A graph reads the source of a copy at each launch, so it must outlive the call.
  static constexpr auto kNegated = [] {
    std::array<int, 32> numbers{};
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = -static_cast<int>(i);
    return numbers;
  }();
  if (info != nullptr && !(batch.given() && batch == 0))
    check(cudaMemcpyAsync(info, &kNegated.at(place), sizeof(int), cudaMemcpyDefault, stream));
  library::invalidValue();
}

int64_t Call::size(const Argument<int64_t>& argument) const {
  require(argument, argument >= 0);
  if (argument > INT32_MAX) unsupported("a size above 2,147,483,647");
  return argument;
}

bool Call::isUpper() const {
  require(uplo, uplo == CUBLAS_FILL_MODE_UPPER || uplo == CUBLAS_FILL_MODE_LOWER);
  return uplo == CUBLAS_FILL_MODE_UPPER;
}

bool Call::isLeft() const {
  require(side, side == CUBLAS_SIDE_LEFT || side == CUBLAS_SIDE_RIGHT);
  return side == CUBLAS_SIDE_LEFT;
}

bool Call::wantsVectors(const Argument<int>& job) const {
  require(job, job == CUSOLVER_EIG_MODE_VECTOR || job == CUSOLVER_EIG_MODE_NOVECTOR);
  return job == CUSOLVER_EIG_MODE_VECTOR;
}

Matrix Call::matrix(const Operand& operand, int64_t rows, int64_t columns, cudaDataType type) const {
  require(a.type, blas::arithmeticOf(a.type) == a.type);
  require(computeType, computeType == a.type.value);
  require(operand.type, operand.type == type);
  const int64_t ld = operand.ld.given() ? operand.ld : rows;
  require(operand.ld, ld >= std::max<int64_t>(rows, 1));
  const int64_t count = size(batch);
  require(operand.stride, count <= 1 || operand.stride >= ld * columns);
  const int64_t stride = operand.stride.given() ? operand.stride : ld * columns;
  const Matrix view = columnMajor(operand.data, type, rows, columns, ld).batched(count, operand.indirect ? 0 : stride);
  require(operand.data, view.empty() || operand.data != nullptr);
  Matrix result = view;
  result.indirect = operand.indirect;
  return result;
}

Matrix Call::square() const {
  const int64_t order = size(n);
  return matrix(a, order, order);
}

int* Call::clearInfo(int64_t count) const {
  if (info != nullptr && count > 0) check(cudaMemsetAsync(info, 0, count * sizeof(int), stream));
  return info;
}

bool Call::startJacobi() const {
  if (!jacobi.given()) return false;
  require(jacobi, jacobi != nullptr);
  *jacobi.value = {.wasBatched = batch.given(), .sorts = jacobi.value->sorts};
  return !batch.given();
}

// Routines take scratch memory of their own. Some programs mistake a workspace of no bytes for a failure, and some ask
// with a wrong leading dimension, which NVIDIA's library lets pass.
void workspace(Call& call) {
  require(std::min({call.m.value, call.n.value, call.k.value, call.nrhs.value, call.batch.value}) >= 0);
  if (call.elements.given()) at(call.elements.value) = 1;
  if (call.deviceBytes.given()) at(call.deviceBytes.value) = sizeof(cuDoubleComplex);
  if (call.hostBytes.given()) at(call.hostBytes.value) = 0;
}

}  // namespace cocl::solver

// These walk over a row's parameters as __SOLVER_TYPES does.
#define PARAMETER_A(type, name, ...) , type name##__VA_ARGS__ PARAMETER_B
#define PARAMETER_B(type, name, ...) , type name##__VA_ARGS__ PARAMETER_A
#define PARAMETER_A_END
#define PARAMETER_B_END
#define TAKE_A(type, name, ...) call.name.take##__VA_ARGS__(name##__VA_ARGS__, counted), TAKE_B
#define TAKE_B(type, name, ...) call.name.take##__VA_ARGS__(name##__VA_ARGS__, counted), TAKE_A
#define TAKE_A_END
#define TAKE_B_END

#define DEFINE(name, function, parameters)                                                \
  cusolverStatus_t name(cusolverDnHandle_t handle __SOLVER_END(PARAMETER_A parameters)) { \
    return cocl::solver::guarded([&] {                                                    \
      cocl::solver::Call call(handle);                                                    \
      int counted = 0;                                                                    \
      __SOLVER_END(TAKE_A parameters) cocl::solver::function(call);                       \
    });                                                                                   \
  }
__SOLVER_ROUTINES(DEFINE)
