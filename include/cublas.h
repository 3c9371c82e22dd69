/* The legacy cuBLAS interface: no handle, letters for modes, scalars by value, and errors from cublasGetError. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions, so a file can include only one of them"
#endif

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

/* A row is F(result type, prefix, stem, parameters), spelt as in cocl/cublas_routines.h. */
/* clang-format off */
#define __BLAS_OLD_MV(T, matrix) (T, alpha) matrix __BLAS_VECTOR(int, const T, x)(T, beta) __BLAS_VECTOR(int, T, y)
#define __BLAS_OLD_A(T) __BLAS_MATRIX(int, const T, a)
#define __BLAS_OLD_AB(T) __BLAS_OLD_A(T) __BLAS_MATRIX(int, const T, b)
#define __BLAS_OLD_C(Beta, T) (Beta, beta) __BLAS_MATRIX(int, T, c)
#define __BLAS_OLD_RANK1(Alpha, T) (int, n)(Alpha, alpha) __BLAS_VECTOR(int, const T, x)
#define __BLAS_OLD_RANK2(T) __BLAS_OLD_RANK1(T, T) __BLAS_VECTOR(int, const T, y)
#define __BLAS_OLD_TRIANGLE (char, uplo)(char, trans)(char, diag)
#define __BLAS_OLD_TRSM(T) \
  (char, side) __BLAS_OLD_TRIANGLE (int, m)(int, n)(T, alpha) __BLAS_OLD_A(T) __BLAS_MATRIX(int, T, b)
#define __BLAS_OLD_TRIANGULAR(F, p, T, full, band, packed) \
  F(void, p, full, __BLAS_OLD_TRIANGLE (int, n) __BLAS_OLD_A(T) __BLAS_VECTOR(int, T, x)) \
  F(void, p, band, __BLAS_OLD_TRIANGLE (int, n)(int, k) __BLAS_OLD_A(T) __BLAS_VECTOR(int, T, x)) \
  F(void, p, packed, __BLAS_OLD_TRIANGLE (int, n)(const T*, a) __BLAS_VECTOR(int, T, x))
#define __BLAS_OLD_MIRRORED2(F, p, T, R, full, band, packed, rank1, packed1, rank2, packed2) \
  F(void, p, full, (char, uplo)(int, n) __BLAS_OLD_MV(T, __BLAS_OLD_A(T))) \
  F(void, p, band, (char, uplo)(int, n)(int, k) __BLAS_OLD_MV(T, __BLAS_OLD_A(T))) \
  F(void, p, packed, (char, uplo)(int, n) __BLAS_OLD_MV(T, (const T*, a))) \
  F(void, p, rank1, (char, uplo) __BLAS_OLD_RANK1(R, T) __BLAS_MATRIX(int, T, a)) \
  F(void, p, packed1, (char, uplo) __BLAS_OLD_RANK1(R, T)(T*, a)) \
  F(void, p, rank2, (char, uplo) __BLAS_OLD_RANK2(T) __BLAS_MATRIX(int, T, a)) \
  F(void, p, packed2, (char, uplo) __BLAS_OLD_RANK2(T)(T*, a))
#define __BLAS_OLD_MIRRORED3(F, p, T, Scale, product, rankK, rank2K) \
  F(void, p, product, (char, side)(char, uplo)(int, m)(int, n)(T, alpha) __BLAS_OLD_AB(T) __BLAS_OLD_C(T, T)) \
  F(void, p, rankK, (char, uplo)(char, trans)(int, n)(int, k)(Scale, alpha) __BLAS_OLD_A(T) __BLAS_OLD_C(Scale, T)) \
  F(void, p, rank2K, (char, uplo)(char, trans)(int, n)(int, k)(T, alpha) __BLAS_OLD_AB(T) __BLAS_OLD_C(Scale, T))
#define __BLAS_OLD_DOT_AND_GER(F, p, T, dot, ger) \
  F(T, p, dot, __BLAS_XY(int, const T, const T)) \
  F(void, p, ger, (int, m) __BLAS_OLD_RANK2(T) __BLAS_MATRIX(int, T, a))
#define __BLAS_OLD_SCAL_AND_ROT(F, p, T, R, Scale) \
  F(void, p, scal, (int, n)(Scale, alpha) __BLAS_VECTOR(int, T, x)) \
  F(void, p, rot, __BLAS_XY(int, T, T)(R, c)(Scale, s))

#define __BLAS_OLD_ALL(F, p, magnitude, index, T, R) \
  __BLAS_OLD_SCAL_AND_ROT(F, p, T, R, T) \
  F(void, p, axpy, __BLAS_OLD_RANK1(T, T) __BLAS_VECTOR(int, T, y)) \
  F(void, p, copy, __BLAS_XY(int, const T, T)) \
  F(void, p, swap, __BLAS_XY(int, T, T)) \
  F(R, magnitude, nrm2, __BLAS_X(int, const T)) \
  F(R, magnitude, asum, __BLAS_X(int, const T)) \
  F(int, index, amax, __BLAS_X(int, const T)) \
  F(int, index, amin, __BLAS_X(int, const T)) \
  F(void, p, gemv, (char, trans)(int, m)(int, n) __BLAS_OLD_MV(T, __BLAS_OLD_A(T))) \
  F(void, p, gbmv, (char, trans)(int, m)(int, n)(int, kl)(int, ku) __BLAS_OLD_MV(T, __BLAS_OLD_A(T))) \
  __BLAS_OLD_TRIANGULAR(F, p, T, trmv, tbmv, tpmv) \
  __BLAS_OLD_TRIANGULAR(F, p, T, trsv, tbsv, tpsv) \
  F(void, p, gemm, (char, transa)(char, transb)(int, m)(int, n)(int, k)(T, alpha) __BLAS_OLD_AB(T) __BLAS_OLD_C(T, T)) \
  __BLAS_OLD_MIRRORED3(F, p, T, T, symm, syrk, syr2k) \
  F(void, p, trsm, __BLAS_OLD_TRSM(T))
#define __BLAS_OLD_REAL(F, p, index, T) \
  __BLAS_OLD_ALL(F, p, p, index, T, T) \
  __BLAS_OLD_DOT_AND_GER(F, p, T, dot, ger) \
  __BLAS_OLD_MIRRORED2(F, p, T, T, symv, sbmv, spmv, syr, spr, syr2, spr2) \
  F(void, p, rotg, (T*, a)(T*, b)(T*, c)(T*, s)) \
  F(void, p, rotm, __BLAS_XY(int, T, T)(const T*, param)) \
  F(void, p, rotmg, (T*, d1)(T*, d2)(T*, x1)(const T*, y1)(T*, param))
#define __BLAS_OLD_COMPLEX(F, p, mixed, magnitude, index, T, R) \
  __BLAS_OLD_ALL(F, p, magnitude, index, T, R) \
  __BLAS_OLD_SCAL_AND_ROT(F, mixed, T, R, R) \
  __BLAS_OLD_DOT_AND_GER(F, p, T, dotu, geru) \
  __BLAS_OLD_DOT_AND_GER(F, p, T, dotc, gerc) \
  __BLAS_OLD_MIRRORED2(F, p, T, R, hemv, hbmv, hpmv, her, hpr, her2, hpr2) \
  __BLAS_OLD_MIRRORED3(F, p, T, R, hemm, herk, her2k) \
  F(void, p, rotg, (T*, a)(T, b)(R*, c)(T*, s))

#define __BLAS_OLD_ROUTINES(F) \
  __BLAS_OLD_REAL(F, cublasS, cublasIs, float) \
  __BLAS_OLD_REAL(F, cublasD, cublasId, double) \
  __BLAS_OLD_COMPLEX(F, cublasC, cublasCs, cublasSc, cublasIc, cuComplex, float) \
  __BLAS_OLD_COMPLEX(F, cublasZ, cublasZd, cublasDz, cublasIz, cuDoubleComplex, double)
/* Unlike their successors, these overwrite b. */
#define __BLAS_OLD_TRMMS(F) \
  F(void, cublasS, trmm, __BLAS_OLD_TRSM(float)) F(void, cublasC, trmm, __BLAS_OLD_TRSM(cuComplex)) \
  F(void, cublasD, trmm, __BLAS_OLD_TRSM(double)) F(void, cublasZ, trmm, __BLAS_OLD_TRSM(cuDoubleComplex))
/* clang-format on */

#define __BLAS_OLD_WITHOUT_COMMA(...) __BLAS_OLD_REST(__VA_ARGS__)
#define __BLAS_OLD_REST(nothing, ...) __VA_ARGS__

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int* version);
cublasStatus_t cublasAlloc(int n, int elemSize, void** devicePtr);
cublasStatus_t cublasFree(void* devicePtr);
cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

#define __BLAS_OLD_DECLARE(Result, prefix, stem, parameters) \
  Result prefix##stem(__BLAS_OLD_WITHOUT_COMMA(__BLAS_TYPES(parameters)));
__BLAS_OLD_ROUTINES(__BLAS_OLD_DECLARE)
__BLAS_OLD_TRMMS(__BLAS_OLD_DECLARE)

#ifdef __cplusplus
}
#endif

#endif
