/* The table of cuSOLVER's dense routines, from which they are both declared and defined.
 *
 * A row is F(name, function, parameters). The function of the library's that it names serves all forms of a routine,
 * and `workspace` answers the queries. The parameters follow the handle, each as (type, name) or (type, operand, part).
 * p is the prefix, T the element type, and R its real counterpart. */
#ifndef COCL_CUSOLVER_ROUTINES_H
#define COCL_CUSOLVER_ROUTINES_H

/* clang-format off */
#define __SOLVER_MATRIX(T, a) (T*, a)(int, a, Ld)
#define __SOLVER_STRIDED(T, a) __SOLVER_MATRIX(T, a)(long long, a, Stride)
#define __SOLVER_UPLO (cublasFillMode_t, uplo)
#define __SOLVER_SIDE (cublasSideMode_t, side)
#define __SOLVER_TRANS (cublasOperation_t, trans)
#define __SOLVER_JOBZ (cusolverEigMode_t, jobz)
#define __SOLVER_ITYPE (cusolverEigType_t, itype)
#define __SOLVER_RANGE (cusolverEigRange_t, range)
#define __SOLVER_JOBS (signed char, jobu)(signed char, jobv)
#define __SOLVER_MN (int, m)(int, n)
#define __SOLVER_INFO (int*, info)
#define __SOLVER_BATCH (int, batch)
#define __SOLVER_SQUARE(T) __SOLVER_UPLO (int, n) __SOLVER_MATRIX(T, a)

/* The routines with a type in their names */

#define __SOLVER_SIZE(F, name, parameters) F(name##_bufferSize, workspace, parameters (int*, elements))
#define __SOLVER_WORK(T) (T*, work)(int, workSize)
#define __SOLVER_PAIR(F, name, function, T, asked, given) \
  __SOLVER_SIZE(F, name, asked) \
  F(name, function, given __SOLVER_WORK(T) __SOLVER_INFO)
/* Q is const in the query, and empty in the routine. */
#define __SOLVER_USUAL(F, name, function, T, R, parameters) \
  __SOLVER_PAIR(F, name, function, T, parameters(const, T, R), parameters(, T, R))
#define __SOLVER_JACOBI(F, name, function, T, R, parameters, last) \
  F(name##_bufferSize, workspace, parameters(const, T, R)(int*, elements) last) \
  F(name, function, parameters(, T, R) __SOLVER_WORK(T) __SOLVER_INFO last)

#define __SOLVER_REFLECTORS(Q, T) __SOLVER_MATRIX(Q T, a)(const T*, tau)
#define __SOLVER_ORGQR(Q, T, R) __SOLVER_MN (int, k) __SOLVER_REFLECTORS(Q, T)
#define __SOLVER_ORGBR(Q, T, R) __SOLVER_SIDE __SOLVER_ORGQR(Q, T, R)
#define __SOLVER_ORGTR(Q, T, R) __SOLVER_UPLO (int, n) __SOLVER_REFLECTORS(Q, T)
#define __SOLVER_ORMQR(Q, T, R) __SOLVER_SIDE __SOLVER_TRANS __SOLVER_ORGQR(const, T, R) __SOLVER_MATRIX(Q T, c)
#define __SOLVER_ORMTR(Q, T, R) \
  __SOLVER_SIDE __SOLVER_UPLO __SOLVER_TRANS __SOLVER_MN __SOLVER_MATRIX(Q T, a)(Q T*, tau) __SOLVER_MATRIX(Q T, c)
#define __SOLVER_SYTRD(Q, T, R) __SOLVER_SQUARE(Q T)(Q R*, d)(Q R*, e)(Q T*, tau)
#define __SOLVER_PART(R) (R, vl)(R, vu)(int, il)(int, iu)(int*, found)
#define __SOLVER_PENCIL(T) __SOLVER_SQUARE(T) __SOLVER_MATRIX(T, b)
#define __SOLVER_SYEVD(Q, T, R) __SOLVER_JOBZ __SOLVER_SQUARE(Q T)(Q R*, w)
#define __SOLVER_SYEVDX(Q, T, R) __SOLVER_JOBZ __SOLVER_RANGE __SOLVER_SQUARE(Q T) __SOLVER_PART(R)(Q R*, w)
#define __SOLVER_SYGVD(Q, T, R) __SOLVER_ITYPE __SOLVER_JOBZ __SOLVER_PENCIL(Q T)(Q R*, w)
#define __SOLVER_SYGVDX(Q, T, R) \
  __SOLVER_ITYPE __SOLVER_JOBZ __SOLVER_RANGE __SOLVER_PENCIL(Q T) __SOLVER_PART(R)(Q R*, w)
#define __SOLVER_SVD(Q, T, R) __SOLVER_MN __SOLVER_MATRIX(Q T, a)(Q R*, s) __SOLVER_MATRIX(Q T, u) __SOLVER_MATRIX(Q T, v)
#define __SOLVER_GESVDJ(Q, T, R) __SOLVER_JOBZ (int, econ) __SOLVER_SVD(Q, T, R)
#define __SOLVER_GESVDJ_BATCHED(Q, T, R) __SOLVER_JOBZ __SOLVER_SVD(Q, T, R)
#define __SOLVER_GESVDA(Q, T, R) \
  __SOLVER_JOBZ (int, k) __SOLVER_MN __SOLVER_STRIDED(const T, a)(Q R*, s)(long long, s, Stride) \
  __SOLVER_STRIDED(Q T, u) __SOLVER_STRIDED(Q T, v)

/* The names begin with `or` and `sy` for real matrices, and with `un` and `he` for complex ones. */
#define __SOLVER_UNITARY(F, p, T, R) \
  __SOLVER_USUAL(F, p##gqr, orgqr, T, R, __SOLVER_ORGQR) \
  __SOLVER_USUAL(F, p##gbr, orgbr, T, R, __SOLVER_ORGBR) \
  __SOLVER_USUAL(F, p##gtr, orgtr, T, R, __SOLVER_ORGTR) \
  __SOLVER_USUAL(F, p##mqr, ormqr, T, R, __SOLVER_ORMQR) \
  __SOLVER_USUAL(F, p##mtr, ormtr, T, R, __SOLVER_ORMTR)
#define __SOLVER_HERMITIAN(F, p, T, R) \
  __SOLVER_USUAL(F, p##trd, sytrd, T, R, __SOLVER_SYTRD) \
  __SOLVER_USUAL(F, p##evd, syevd, T, R, __SOLVER_SYEVD) \
  __SOLVER_USUAL(F, p##evdx, syevd, T, R, __SOLVER_SYEVDX) \
  __SOLVER_USUAL(F, p##gvd, syevd, T, R, __SOLVER_SYGVD) \
  __SOLVER_USUAL(F, p##gvdx, syevd, T, R, __SOLVER_SYGVDX) \
  __SOLVER_JACOBI(F, p##evj, syevd, T, R, __SOLVER_SYEVD, (syevjInfo_t, jacobi)) \
  __SOLVER_JACOBI(F, p##gvj, syevd, T, R, __SOLVER_SYGVD, (syevjInfo_t, jacobi)) \
  __SOLVER_JACOBI(F, p##evjBatched, syevd, T, R, __SOLVER_SYEVD, (syevjInfo_t, jacobi) __SOLVER_BATCH)

#define __SOLVER_GENERAL(F, p, T, R) \
  __SOLVER_SIZE(F, p##getrf, __SOLVER_MN __SOLVER_MATRIX(T, a)) \
  F(p##getrf, getrf, __SOLVER_MN __SOLVER_MATRIX(T, a)(T*, work)(int*, ipiv) __SOLVER_INFO) \
  F(p##getrs, getrs, __SOLVER_TRANS (int, n)(int, nrhs) __SOLVER_MATRIX(const T, a)(const int*, ipiv) \
                     __SOLVER_MATRIX(T, b) __SOLVER_INFO) \
  F(p##laswp, laswp, (int, n) __SOLVER_MATRIX(T, a)(int, il)(int, iu)(const int*, ipiv)(int, increment)) \
  __SOLVER_PAIR(F, p##potrf, potrf, T, __SOLVER_SQUARE(T), __SOLVER_SQUARE(T)) \
  __SOLVER_PAIR(F, p##potri, potri, T, __SOLVER_SQUARE(T), __SOLVER_SQUARE(T)) \
  __SOLVER_PAIR(F, p##lauum, lauum, T, __SOLVER_SQUARE(T), __SOLVER_SQUARE(T)) \
  F(p##potrs, potrs, __SOLVER_UPLO (int, n)(int, nrhs) __SOLVER_MATRIX(const T, a) __SOLVER_MATRIX(T, b) __SOLVER_INFO) \
  F(p##potrfBatched, potrf, __SOLVER_SQUARE(T*) __SOLVER_INFO __SOLVER_BATCH) \
  F(p##potrsBatched, potrs, __SOLVER_UPLO (int, n)(int, nrhs) __SOLVER_MATRIX(T*, a) __SOLVER_MATRIX(T*, b) \
                            __SOLVER_INFO __SOLVER_BATCH) \
  __SOLVER_PAIR(F, p##geqrf, geqrf, T, __SOLVER_MN __SOLVER_MATRIX(T, a), __SOLVER_MN __SOLVER_MATRIX(T, a)(T*, tau)) \
  __SOLVER_PAIR(F, p##sytrf, sytrf, T, (int, n) __SOLVER_MATRIX(T, a), __SOLVER_SQUARE(T)(int*, ipiv)) \
  __SOLVER_PAIR(F, p##sytri, sytri, T, __SOLVER_SQUARE(T)(const int*, ipiv), __SOLVER_SQUARE(T)(const int*, ipiv)) \
  __SOLVER_PAIR(F, p##gebrd, gebrd, T, __SOLVER_MN, __SOLVER_MN __SOLVER_MATRIX(T, a)(R*, d)(R*, e)(T*, tau)(T*, taup)) \
  __SOLVER_SIZE(F, p##gesvd, __SOLVER_MN) \
  F(p##gesvd, gesvd, __SOLVER_JOBS __SOLVER_SVD(, T, R) __SOLVER_WORK(T)(R*, otherWork) __SOLVER_INFO) \
  __SOLVER_JACOBI(F, p##gesvdj, gesvdj, T, R, __SOLVER_GESVDJ, (gesvdjInfo_t, jacobi)) \
  __SOLVER_JACOBI(F, p##gesvdjBatched, gesvdj, T, R, __SOLVER_GESVDJ_BATCHED, (gesvdjInfo_t, jacobi) __SOLVER_BATCH) \
  F(p##gesvdaStridedBatched_bufferSize, workspace, __SOLVER_GESVDA(const, T, R)(int*, elements) __SOLVER_BATCH) \
  F(p##gesvdaStridedBatched, gesvda, __SOLVER_GESVDA(, T, R) __SOLVER_WORK(T) __SOLVER_INFO (double*, errors) \
                                     __SOLVER_BATCH)

#define __SOLVER_TYPED(F, p, unitary, hermitian, T, R) \
  __SOLVER_GENERAL(F, p, T, R) __SOLVER_UNITARY(F, unitary, T, R) __SOLVER_HERMITIAN(F, hermitian, T, R)

/* The 64-bit routines, which take their types as arguments */

#define __SOLVER_X_VECTOR(T, a) (cudaDataType, a, Type)(T*, a)
#define __SOLVER_X_MATRIX(T, a) __SOLVER_X_VECTOR(T, a)(int64_t, a, Ld)
#define __SOLVER_X_PARAMS (cusolverDnParams_t, params)
#define __SOLVER_X_COMPUTE (cudaDataType, computeType)
#define __SOLVER_X_MN (int64_t, m)(int64_t, n)
#define __SOLVER_X_SIZES (size_t*, deviceBytes)(size_t*, hostBytes)
#define __SOLVER_X_WORK (void*, work)(size_t, workSize)(void*, otherWork)(size_t, otherWorkSize)
#define __SOLVER_X_PAIR(F, name, function, parameters, last) \
  F(cusolverDnX##name##_bufferSize, workspace, __SOLVER_X_PARAMS parameters(const) __SOLVER_X_COMPUTE __SOLVER_X_SIZES) \
  F(cusolverDnX##name, function, __SOLVER_X_PARAMS parameters() __SOLVER_X_COMPUTE __SOLVER_X_WORK last)
/* The twin is the deprecated form, which has no workspace on the host. */
#define __SOLVER_X_WITH_TWIN(F, name, twin, function, parameters) \
  __SOLVER_X_PAIR(F, name, function, parameters, __SOLVER_INFO) \
  F(twin##_bufferSize, workspace, __SOLVER_X_PARAMS parameters(const) __SOLVER_X_COMPUTE (size_t*, deviceBytes)) \
  F(twin, function, __SOLVER_X_PARAMS parameters() __SOLVER_X_COMPUTE (void*, work)(size_t, workSize) __SOLVER_INFO)

#define __SOLVER_X_POTRF(Q) __SOLVER_UPLO (int64_t, n) __SOLVER_X_MATRIX(Q void, a)
#define __SOLVER_X_GETRF(Q) __SOLVER_X_MN __SOLVER_X_MATRIX(Q void, a) __SOLVER_X_PIVOTS_##Q
#define __SOLVER_X_PIVOTS_ (int64_t*, ipiv)
#define __SOLVER_X_PIVOTS_const
#define __SOLVER_X_SYSTEM (int64_t, n)(int64_t, nrhs) __SOLVER_X_MATRIX(const void, a)
#define __SOLVER_X_PIVOTED __SOLVER_X_SYSTEM (const int64_t*, ipiv) __SOLVER_X_MATRIX(void, b)
#define __SOLVER_X_POTRS __SOLVER_X_PARAMS __SOLVER_UPLO __SOLVER_X_SYSTEM __SOLVER_X_MATRIX(void, b) __SOLVER_INFO
#define __SOLVER_X_GETRS __SOLVER_X_PARAMS __SOLVER_TRANS __SOLVER_X_PIVOTED __SOLVER_INFO
#define __SOLVER_X_TRTRI __SOLVER_UPLO (cublasDiagType_t, diag)(int64_t, n) __SOLVER_X_MATRIX(void, a)
#define __SOLVER_X_GEQRF(Q) __SOLVER_X_MN __SOLVER_X_MATRIX(Q void, a) __SOLVER_X_VECTOR(Q void, tau)
#define __SOLVER_X_LARFT(Q) \
  (cusolverDirectMode_t, direct)(cusolverStorevMode_t, storev)(int64_t, n)(int64_t, k) \
  __SOLVER_X_MATRIX(const void, a) __SOLVER_X_VECTOR(const void, tau) __SOLVER_X_MATRIX(void, c)
#define __SOLVER_X_SYEVD(Q) __SOLVER_JOBZ __SOLVER_X_POTRF(Q) __SOLVER_X_VECTOR(Q void, w)
#define __SOLVER_X_SYEVDX(Q) \
  __SOLVER_JOBZ __SOLVER_RANGE __SOLVER_X_POTRF(Q)(void*, vl)(void*, vu)(int64_t, il)(int64_t, iu)(int64_t*, found) \
  __SOLVER_X_VECTOR(Q void, w)
#define __SOLVER_X_VECTORS(Q) __SOLVER_X_MATRIX(Q void, u) __SOLVER_X_MATRIX(Q void, v)
#define __SOLVER_X_GEEV(Q) \
  (cusolverEigMode_t, jobvl) __SOLVER_JOBZ (int64_t, n) __SOLVER_X_MATRIX(Q void, a) __SOLVER_X_VECTOR(Q void, w) \
  __SOLVER_X_VECTORS(Q)
#define __SOLVER_X_SVD(Q) __SOLVER_X_MATRIX(Q void, a) __SOLVER_X_VECTOR(Q void, s) __SOLVER_X_VECTORS(Q)
#define __SOLVER_X_GESVD(Q) __SOLVER_JOBS __SOLVER_X_MN __SOLVER_X_SVD(Q)
#define __SOLVER_X_GESVDP(Q) __SOLVER_JOBZ (int, econ) __SOLVER_X_MN __SOLVER_X_SVD(Q)
#define __SOLVER_X_GESVDR(Q) __SOLVER_JOBS __SOLVER_X_MN (int64_t, k)(int64_t, extra)(int64_t, powers) __SOLVER_X_SVD(Q)

#define __SOLVER_GENERIC(F) \
  __SOLVER_X_WITH_TWIN(F, potrf, cusolverDnPotrf, potrf, __SOLVER_X_POTRF) \
  __SOLVER_X_WITH_TWIN(F, getrf, cusolverDnGetrf, getrf, __SOLVER_X_GETRF) \
  __SOLVER_X_WITH_TWIN(F, geqrf, cusolverDnGeqrf, geqrf, __SOLVER_X_GEQRF) \
  __SOLVER_X_WITH_TWIN(F, syevd, cusolverDnSyevd, syevd, __SOLVER_X_SYEVD) \
  __SOLVER_X_WITH_TWIN(F, syevdx, cusolverDnSyevdx, syevd, __SOLVER_X_SYEVDX) \
  __SOLVER_X_WITH_TWIN(F, gesvd, cusolverDnGesvd, gesvd, __SOLVER_X_GESVD) \
  F(cusolverDnXpotrs, potrs, __SOLVER_X_POTRS) \
  F(cusolverDnPotrs, potrs, __SOLVER_X_POTRS) \
  F(cusolverDnXgetrs, getrs, __SOLVER_X_GETRS) \
  F(cusolverDnGetrs, getrs, __SOLVER_X_GETRS) \
  F(cusolverDnXtrtri_bufferSize, workspace, __SOLVER_X_TRTRI __SOLVER_X_SIZES) \
  F(cusolverDnXtrtri, trtri, __SOLVER_X_TRTRI __SOLVER_X_WORK __SOLVER_INFO) \
  F(cusolverDnXsytrs_bufferSize, workspace, __SOLVER_UPLO __SOLVER_X_PIVOTED __SOLVER_X_SIZES) \
  F(cusolverDnXsytrs, sytrs, __SOLVER_UPLO __SOLVER_X_PIVOTED __SOLVER_X_WORK __SOLVER_INFO) \
  F(cusolverDnXsyevBatched_bufferSize, workspace, __SOLVER_X_PARAMS __SOLVER_X_SYEVD(const) __SOLVER_X_COMPUTE \
                                                  __SOLVER_X_SIZES (int64_t, batch)) \
  F(cusolverDnXsyevBatched, syevd, __SOLVER_X_PARAMS __SOLVER_X_SYEVD() __SOLVER_X_COMPUTE __SOLVER_X_WORK \
                                   __SOLVER_INFO (int64_t, batch)) \
  __SOLVER_X_PAIR(F, larft, larft, __SOLVER_X_LARFT, ) \
  __SOLVER_X_PAIR(F, geev, geev, __SOLVER_X_GEEV, __SOLVER_INFO) \
  __SOLVER_X_PAIR(F, gesvdp, gesvdj, __SOLVER_X_GESVDP, __SOLVER_INFO (double*, errors)) \
  __SOLVER_X_PAIR(F, gesvdr, gesvdr, __SOLVER_X_GESVDR, __SOLVER_INFO)

/* The solvers with iterative refinement. The second letter of a prefix is the lowest precision that they may use. */

#define __SOLVER_SIDES(T) __SOLVER_MATRIX(T, b) __SOLVER_MATRIX(T, c)(void*, work)
#define __SOLVER_OUTCOME (size_t, workSize)(int*, iterations) __SOLVER_INFO
#define __SOLVER_REFINED_PAIR(F, name, function, parameters) \
  F(name##_bufferSize, workspace, parameters (size_t*, deviceBytes)) \
  F(name, function, parameters __SOLVER_OUTCOME)
#define __SOLVER_REFINED(F, p, T) \
  __SOLVER_REFINED_PAIR(F, p##gesv, gesv, (int, n)(int, nrhs) __SOLVER_MATRIX(T, a)(int*, ipiv) __SOLVER_SIDES(T)) \
  __SOLVER_REFINED_PAIR(F, p##gels, gels, __SOLVER_MN (int, nrhs) __SOLVER_MATRIX(T, a) __SOLVER_SIDES(T))
#define __SOLVER_BELOW_REAL(F, p, T) \
  __SOLVER_REFINED(F, p##S, T) __SOLVER_REFINED(F, p##H, T) __SOLVER_REFINED(F, p##B, T) __SOLVER_REFINED(F, p##X, T)
#define __SOLVER_BELOW_COMPLEX(F, p, T) \
  __SOLVER_REFINED(F, p##C, T) __SOLVER_REFINED(F, p##K, T) __SOLVER_REFINED(F, p##E, T) __SOLVER_REFINED(F, p##Y, T)
#define __SOLVER_EXPERT(F, name, function, sizes) \
  F(name##_bufferSize, workspace, (cusolverDnIRSParams_t, refinement) sizes (size_t*, deviceBytes)) \
  F(name, function, (cusolverDnIRSParams_t, refinement)(cusolverDnIRSInfos_t, history) sizes \
                    __SOLVER_MATRIX(void, a) __SOLVER_SIDES(void) __SOLVER_OUTCOME)

#define __SOLVER_ROUTINES(F) \
  __SOLVER_TYPED(F, cusolverDnS, cusolverDnSor, cusolverDnSsy, float, float) \
  __SOLVER_TYPED(F, cusolverDnD, cusolverDnDor, cusolverDnDsy, double, double) \
  __SOLVER_TYPED(F, cusolverDnC, cusolverDnCun, cusolverDnChe, cuComplex, float) \
  __SOLVER_TYPED(F, cusolverDnZ, cusolverDnZun, cusolverDnZhe, cuDoubleComplex, double) \
  __SOLVER_GENERIC(F) \
  __SOLVER_BELOW_REAL(F, cusolverDnS, float) \
  __SOLVER_BELOW_REAL(F, cusolverDnD, double) \
  __SOLVER_BELOW_COMPLEX(F, cusolverDnC, cuComplex) \
  __SOLVER_BELOW_COMPLEX(F, cusolverDnZ, cuDoubleComplex) \
  __SOLVER_REFINED(F, cusolverDnDD, double) \
  __SOLVER_REFINED(F, cusolverDnZZ, cuDoubleComplex) \
  __SOLVER_EXPERT(F, cusolverDnIRSXgesv, gesv, (int, n)(int, nrhs)) \
  __SOLVER_EXPERT(F, cusolverDnIRSXgels, gels, __SOLVER_MN (int, nrhs))
/* clang-format on */

/* This walks over a row's parameters with two macros that call each other, and puts a comma before every type. */
#define __SOLVER_TYPES(parameters) __SOLVER_END(__SOLVER_TYPE_A parameters)
#define __SOLVER_TYPE_A(type, ...) , type __SOLVER_TYPE_B
#define __SOLVER_TYPE_B(type, ...) , type __SOLVER_TYPE_A
#define __SOLVER_TYPE_A_END
#define __SOLVER_TYPE_B_END
#define __SOLVER_END(...) __SOLVER_PASTE_END(__VA_ARGS__)
#define __SOLVER_PASTE_END(...) __VA_ARGS__##_END

#endif
