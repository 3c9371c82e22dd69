// Routines on vectors. As in BLAS, a length below 1 is no error, nor is a bad increment for a single vector.
#include <cstring>

#include <algorithm>
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/blas/scratch_matrix.h"

namespace cocl::blas {
namespace {

Matrix operand(Typed x, int64_t n, int64_t increment) {
  require(x.data != nullptr);
  return vectorOf(x, n, increment);
}

void scal(Handle& handle, int64_t n, Typed alpha, Typed x, int64_t incx) {
  if (n <= 0 || incx <= 0) return;
  updateVector(handle.stream, VectorUpdate::Scale, scalarOf(handle, alpha), operand(x, n, incx), operand(x, n, incx));
}

void axpy(Handle& handle, int64_t n, Typed alpha, Typed x, int64_t incx, Typed y, int64_t incy) {
  if (n <= 0) return;
  updateVector(handle.stream, VectorUpdate::Add, scalarOf(handle, alpha), operand(x, n, incx), operand(y, n, incy));
}

void copy(Handle& handle, int64_t n, Typed x, int64_t incx, Typed y, int64_t incy) {
  if (n > 0) updateVector(handle.stream, VectorUpdate::Copy, kOne, operand(x, n, incx), operand(y, n, incy));
}

void swap(Handle& handle, int64_t n, Typed x, int64_t incx, Typed y, int64_t incy) {
  if (n > 0) updateVector(handle.stream, VectorUpdate::Swap, kOne, operand(x, n, incx), operand(y, n, incy));
}

void rot(Handle& handle, int64_t n, Typed x, int64_t incx, Typed y, int64_t incy, Typed c, Typed s) {
  if (n > 0) rotate(handle.stream, scalarOf(handle, c), scalarOf(handle, s), operand(x, n, incx), operand(y, n, incy));
}

void rotm(Handle& handle, int64_t n, Typed x, int64_t incx, Typed y, int64_t incy, Typed parameters) {
  if (n <= 0) return;
  Scalar scalars[5];
  for (int i = 0; i < 5; ++i) scalars[i] = scalarOf(handle, parameters.advanced(i));
  rotateModified(handle.stream, scalars, operand(x, n, incx), operand(y, n, incy));
}

void rotg(Handle& handle, Typed a, Typed b, Typed c, Typed s) {
  makeRotation(handle.stream, handle.scalarsOnDevice(), a.type, {a.data, b.data, c.data, s.data});
}

void rotmg(Handle& handle, Typed d1, Typed d2, Typed x1, Typed y1, Typed parameters) {
  makeModifiedRotation(handle.stream, handle.scalarsOnDevice(), d1.type,
                       {d1.data, d2.data, x1.data, y1.data, parameters.data});
}

void requireComputedAsStored(cudaDataType execution, std::initializer_list<cudaDataType> types) {
  if (execution != arithmeticOf(execution) || std::ranges::count(types, execution) != std::ssize(types))
    unsupported("making a rotation with this combination of data types");
}

void RotgEx(Handle& handle, void* a, void* b, cudaDataType abType, void* c, void* s, cudaDataType csType,
            cudaDataType execution) {
  requireComputedAsStored(execution, {abType, csType});
  rotg(handle, {a, abType}, {b, abType}, {c, realOf(csType)}, {s, csType});
}

void RotmgEx(Handle& handle, void* d1, cudaDataType d1Type, void* d2, cudaDataType d2Type, void* x1,
             cudaDataType x1Type, const void* y1, cudaDataType y1Type, void* parameters, cudaDataType type,
             cudaDataType execution) {
  requireComputedAsStored(realOf(execution), {d1Type, d2Type, x1Type, y1Type, type, execution});
  rotmg(handle, {d1, type}, {d2, type}, {x1, type}, {y1, type}, {parameters, type});
}

void giveZero(Handle& handle, Typed result) {
  require(result.data != nullptr);
  if (handle.scalarsOnDevice()) return check(cudaMemsetAsync(result.data, 0, bytesOf(result.type), handle.stream));
  std::memset(result.data, 0, bytesOf(result.type));
}

// A result on the host is waited for.
void giveReduction(Handle& handle, Reduction reduction, const Matrix& x, const Matrix& y, Typed result) {
  const Matrix place = operand(result, 1, 1);
  if (handle.scalarsOnDevice()) return reduce(handle.stream, reduction, x, y, place);
  const ScratchMatrix onDevice(handle.stream, place, result.type);
  reduce(handle.stream, reduction, x, y, onDevice.view);
  check(cudaMemcpyAsync(result.data, onDevice.view.data, bytesOf(result.type), cudaMemcpyDefault, handle.stream));
  check(cudaStreamSynchronize(handle.stream));
}

template <bool kConjugate>
void dotProduct(Handle& handle, int64_t n, Typed x, int64_t incx, Typed y, int64_t incy, Typed result) {
  if (n <= 0) return giveZero(handle, result);
  giveReduction(handle, Reduction::Dot, operand(x, n, incx).conjugated(kConjugate), operand(y, n, incy), result);
}
constexpr auto dot = dotProduct<false>;
constexpr auto dotu = dotProduct<false>;
constexpr auto dotc = dotProduct<true>;

template <Reduction kReduction>
void measure(Handle& handle, int64_t n, Typed x, int64_t incx, Typed result) {
  if (n <= 0 || incx <= 0) return giveZero(handle, result);
  giveReduction(handle, kReduction, operand(x, n, incx), operand(x, n, incx), result);
}
constexpr auto nrm2 = measure<Reduction::Norm>;
constexpr auto asum = measure<Reduction::SumOfMagnitudes>;
constexpr auto amax = measure<Reduction::IndexOfLargest>;
constexpr auto amin = measure<Reduction::IndexOfSmallest>;

// The Ex forms take floating-point vectors, and `othersFit` says whether the other types go with theirs.
Typed exVector(const void* x, cudaDataType type, bool othersFit) {
  if (!othersFit || (type != arithmeticOf(type) && !isHalfSized(type)))
    unsupported("a vector routine with this combination of data types");
  return {x, type};
}

void ScalEx(Handle& handle, int64_t n, const void* alpha, cudaDataType alphaType, void* x, cudaDataType xType,
            int64_t incx, cudaDataType execution) {
  const bool fit = execution == arithmeticOf(xType) && (alphaType == execution || alphaType == realOf(execution));
  scal(handle, n, {alpha, alphaType}, exVector(x, xType, fit), incx);
}

void AxpyEx(Handle& handle, int64_t n, const void* alpha, cudaDataType alphaType, const void* x, cudaDataType xType,
            int64_t incx, void* y, cudaDataType yType, int64_t incy, cudaDataType execution) {
  const bool fit = yType == xType && execution == arithmeticOf(xType) && alphaType == execution;
  axpy(handle, n, {alpha, alphaType}, exVector(x, xType, fit), incx, {y, yType}, incy);
}

template <auto kRoutine>
void moveEx(Handle& handle, int64_t n, const void* x, cudaDataType xType, int64_t incx, void* y, cudaDataType yType,
            int64_t incy) {
  kRoutine(handle, n, exVector(x, xType, yType == xType), incx, {y, yType}, incy);
}
constexpr auto CopyEx = moveEx<copy>;
constexpr auto SwapEx = moveEx<swap>;

void RotEx(Handle& handle, int64_t n, void* x, cudaDataType xType, int64_t incx, void* y, cudaDataType yType,
           int64_t incy, const void* c, const void* s, cudaDataType csType, cudaDataType execution) {
  const bool fit = yType == xType && execution == arithmeticOf(xType) && (csType == xType || csType == realOf(xType));
  rot(handle, n, exVector(x, xType, fit), incx, {y, yType}, incy, {c, realOf(csType)}, {s, csType});
}

void RotmEx(Handle& handle, int64_t n, void* x, cudaDataType xType, int64_t incx, void* y, cudaDataType yType,
            int64_t incy, const void* parameters, cudaDataType parameterType, cudaDataType execution) {
  const bool fit = yType == xType && execution == arithmeticOf(xType) && parameterType == xType && !isComplex(xType);
  rotm(handle, n, exVector(x, xType, fit), incx, {y, yType}, incy, {parameters, parameterType});
}

template <auto kRoutine>
void dotEx(Handle& handle, int64_t n, const void* x, cudaDataType xType, int64_t incx, const void* y,
           cudaDataType yType, int64_t incy, void* result, cudaDataType resultType, cudaDataType execution) {
  const bool fit = yType == xType && execution == arithmeticOf(xType) && resultType == xType;
  kRoutine(handle, n, exVector(x, xType, fit), incx, {y, yType}, incy, {result, resultType});
}
constexpr auto DotEx = dotEx<dotu>;
constexpr auto DotcEx = dotEx<dotc>;

template <auto kRoutine>
void measureEx(Handle& handle, int64_t n, const void* x, cudaDataType xType, int64_t incx, void* result,
               cudaDataType resultType, cudaDataType execution) {
  const bool fit = realOf(execution) == realOf(arithmeticOf(xType)) && resultType == realOf(xType);
  kRoutine(handle, n, exVector(x, xType, fit), incx, {result, resultType});
}
constexpr auto Nrm2Ex = measureEx<nrm2>;
constexpr auto AsumEx = measureEx<asum>;

template <auto kRoutine>
void searchEx(Handle& handle, int64_t n, const void* x, cudaDataType xType, int64_t incx, Typed result) {
  kRoutine(handle, n, exVector(x, xType, true), incx, result);
}
constexpr auto IamaxEx = searchEx<amax>;
constexpr auto IaminEx = searchEx<amin>;

}  // namespace
}  // namespace cocl::blas

BLAS_DEFINE_BOTH_WIDTHS(__BLAS_LEVEL1)
__BLAS_ROTATIONS(BLAS_DEFINE_V2, BLAS_DEFINE)
