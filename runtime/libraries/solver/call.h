// The arguments of a dense routine, by the names that cocl/cusolver_routines.h gives them. A routine has up to eight
// forms, for each type and width, and this lets one function serve them all.
#pragma once

#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/solver/objects.h"
#include "runtime/libraries/solver/status.h"
#include "runtime/libraries/solver/views.h"

namespace cocl::solver {

// The place is what `info` calls the argument: it counts from 1 after the handle, and leaves out what the 64-bit forms
// add. It is 0 if the form that was called lacks the argument. `counted` is the place of the one before.
template <class T>
struct Argument {
  void take(T argument, int& counted) { value = argument, place = ++counted; }
  [[nodiscard]] bool given() const { return place != 0; }
  operator T() const { return value; }

  T value{};
  int place = 0;
};

struct Operand {
  void take(const void* address, int& counted) { data.take(const_cast<void*>(address), counted); }
  template <class T>
    requires(!std::is_void_v<T>)
  void take(T* elements, int& counted) {
    const blas::Typed typed(elements);
    data.take(typed.data, counted), type.value = typed.type, indirect = typed.indirect;
  }
  void takeType(cudaDataType argument, int counted) { type.take(argument, counted); }
  void takeLd(int64_t argument, int& counted) { ld.take(argument, counted); }
  void takeStride(int64_t argument, int& counted) { stride.take(argument, counted); }

  Argument<void*> data;
  Argument<cudaDataType> type;
  Argument<int64_t> ld;
  Argument<int64_t> stride;
  bool indirect = false;
};

// An end of an interval. The 64-bit forms pass its address.
struct Bound : Argument<double> {
  using Argument::take;
  void take(void* argument, int& counted) { address = argument, place = ++counted; }
  const void* address = nullptr;
};

struct Ignored {
  void take(const auto& /*argument*/, int& counted) { ++counted; }
};

struct Uncounted {
  void take(const auto& /*argument*/, int /*counted*/) {}
};

struct Call {
  explicit Call(cusolverDnHandle_t handle);

  // Unless the condition holds, `info` gets minus the argument's place, and the call fails.
  template <class T>
  void require(const Argument<T>& argument, bool holds) const {
    if (!holds && argument.given()) refuse(argument.place);
  }
  [[noreturn]] void refuse(int place) const;

  // Each of these checks the argument that it reads.
  [[nodiscard]] int64_t size(const Argument<int64_t>& argument) const;
  [[nodiscard]] bool isUpper() const;
  [[nodiscard]] bool isLeft() const;
  [[nodiscard]] bool wantsVectors(const Argument<int>& job) const;
  // The operand is a batch if the call has one. Its type must be `type`, by default that of `a`.
  [[nodiscard]] Matrix matrix(const Operand& operand, int64_t rows, int64_t columns, cudaDataType type) const;
  [[nodiscard]] Matrix matrix(const Operand& operand, int64_t rows, int64_t columns) const {
    return matrix(operand, rows, columns, a.type);
  }
  [[nodiscard]] Matrix reals(const Operand& operand, int64_t length) const {
    return matrix(operand, length, 1, blas::realOf(a.type));
  }
  // `a`, of order n.
  [[nodiscard]] Matrix square() const;

  [[nodiscard]] Pivots pivots() const { return {ipiv.data, ipiv.type == CUDA_R_64I}; }
  // Sets this many of `info` to 0, and returns it.
  int* clearInfo(int64_t count = 1) const;
  // Returns whether the call is to record a residual, as the Jacobi forms do for one matrix.
  [[nodiscard]] bool startJacobi() const;

  cudaStream_t stream;
  Argument<int64_t> m, n, k, nrhs, il, iu, increment, extra, powers, batch{1};
  // Enumerations are kept as numbers, since a caller may pass any.
  Argument<int> uplo, side, trans, diag, jobz, jobvl, jobu, jobv, econ, itype, direct, storev, computeType;
  Argument<int> range{CUSOLVER_EIG_RANGE_ALL};
  Bound vl, vu;
  Operand a, b, c, u, v, w, s, d, e, tau, taup, ipiv, found;
  Argument<int*> info, elements, iterations;
  Argument<size_t*> deviceBytes, hostBytes;
  Argument<double*> errors;
  Argument<JacobiInfo*> jacobi;
  Argument<cusolverDnIRSParams_t> refinement;
  Argument<cusolverDnIRSInfos_t> history;
  Uncounted params;
  Ignored work, workSize, otherWork, otherWorkSize;
};

// The functions that the table names.
using Routine = void(Call& call);
Routine workspace;
Routine getrf, getrs, laswp, potrf, potrs, potri, lauum, trtri, gesv, gels;
Routine sytrf, sytrs, sytri;
Routine geqrf, orgqr, ormqr, larft, sytrd, orgtr, ormtr, gebrd, orgbr;
Routine syevd, geev;
Routine gesvd, gesvdj, gesvda, gesvdr;

}  // namespace cocl::solver
