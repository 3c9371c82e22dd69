/* The table of cuBLAS's routines, from which they are both declared and defined.
 *
 * A row is V(prefix, stem, parameters) for a routine whose symbol ends in _v2, and else P(prefix, stem, parameters).
 * The parameters follow the handle, each as (type, name). Int is int, or int64_t for the routines named _64.
 * T is the element type, and R its real counterpart. */
#ifndef COCL_CUBLAS_ROUTINES_H
#define COCL_CUBLAS_ROUTINES_H

/* clang-format off */
#define __BLAS_VECTOR(Int, T, x) (T*, x)(Int, inc##x)
#define __BLAS_MATRIX(Int, T, a) (T*, a)(Int, ld##a)
#define __BLAS_EX_VECTOR(Int, T, x) (T*, x)(cudaDataType, x##Type)(Int, inc##x)
#define __BLAS_EX_MATRIX(Int, T, a) (T*, a)(cudaDataType, a##Type)(Int, ld##a)
#define __BLAS_EX_SCALAR(T, s) (T*, s)(cudaDataType, s##Type)
#define __BLAS_STRIDE(a) (long long, stride##a)
#define __BLAS_UPLO (cublasFillMode_t, uplo)
#define __BLAS_TRANS (cublasOperation_t, trans)
#define __BLAS_SIDE (cublasSideMode_t, side)
#define __BLAS_TRIANGLE __BLAS_UPLO __BLAS_TRANS (cublasDiagType_t, diag)
#define __BLAS_EXECUTION (cudaDataType, executionType)

#define __BLAS_REAL(rows, V, P, Int) rows(V, P, Int, cublasS, float, float) rows(V, P, Int, cublasD, double, double)
#define __BLAS_COMPLEX(rows, V, P, Int) \
  rows(V, P, Int, cublasC, cuComplex, float) rows(V, P, Int, cublasZ, cuDoubleComplex, double)
#define __BLAS_ALL(rows, V, P, Int) __BLAS_REAL(rows, V, P, Int) __BLAS_COMPLEX(rows, V, P, Int)

/* Level 1 */

#define __BLAS_X(Int, T) (Int, n) __BLAS_VECTOR(Int, T, x)
#define __BLAS_XY(Int, X, Y) __BLAS_X(Int, X) __BLAS_VECTOR(Int, Y, y)
#define __BLAS_EX_X(Int, T) (Int, n) __BLAS_EX_VECTOR(Int, T, x)
#define __BLAS_EX_XY(Int, X, Y) __BLAS_EX_X(Int, X) __BLAS_EX_VECTOR(Int, Y, y)

#define __BLAS_LEVEL1_ALL(V, P, Int, p, T, R) \
  V(p, scal, (Int, n)(const T*, alpha) __BLAS_VECTOR(Int, T, x)) \
  V(p, axpy, (Int, n)(const T*, alpha) __BLAS_VECTOR(Int, const T, x) __BLAS_VECTOR(Int, T, y)) \
  V(p, copy, __BLAS_XY(Int, const T, T)) \
  V(p, swap, __BLAS_XY(Int, T, T)) \
  V(p, rot, __BLAS_XY(Int, T, T)(const R*, c)(const T*, s))
#define __BLAS_LEVEL1_REAL(V, P, Int, p, T, R) \
  V(p, dot, __BLAS_XY(Int, const T, const T)(T*, result)) \
  V(p, rotm, __BLAS_XY(Int, T, T)(const T*, param))
#define __BLAS_LEVEL1_COMPLEX(V, Int, p, mixed, T, R) \
  V(p, dotu, __BLAS_XY(Int, const T, const T)(T*, result)) \
  V(p, dotc, __BLAS_XY(Int, const T, const T)(T*, result)) \
  V(mixed, scal, (Int, n)(const R*, alpha) __BLAS_VECTOR(Int, T, x)) \
  V(mixed, rot, __BLAS_XY(Int, T, T)(const R*, c)(const R*, s))
#define __BLAS_MAGNITUDES(V, Int, p, index, T, R) \
  V(p, nrm2, __BLAS_X(Int, const T)(R*, result)) \
  V(p, asum, __BLAS_X(Int, const T)(R*, result)) \
  V(index, amax, __BLAS_X(Int, const T)(Int*, result)) \
  V(index, amin, __BLAS_X(Int, const T)(Int*, result))

#define __BLAS_LEVEL1(V, P, Int) \
  __BLAS_ALL(__BLAS_LEVEL1_ALL, V, P, Int) \
  __BLAS_REAL(__BLAS_LEVEL1_REAL, V, P, Int) \
  __BLAS_LEVEL1_COMPLEX(V, Int, cublasC, cublasCs, cuComplex, float) \
  __BLAS_LEVEL1_COMPLEX(V, Int, cublasZ, cublasZd, cuDoubleComplex, double) \
  __BLAS_MAGNITUDES(V, Int, cublasS, cublasIs, float, float) \
  __BLAS_MAGNITUDES(V, Int, cublasD, cublasId, double, double) \
  __BLAS_MAGNITUDES(V, Int, cublasSc, cublasIc, cuComplex, float) \
  __BLAS_MAGNITUDES(V, Int, cublasDz, cublasIz, cuDoubleComplex, double) \
  P(cublas, ScalEx, (Int, n) __BLAS_EX_SCALAR(const void, alpha) __BLAS_EX_VECTOR(Int, void, x) __BLAS_EXECUTION) \
  P(cublas, AxpyEx, (Int, n) __BLAS_EX_SCALAR(const void, alpha) __BLAS_EX_VECTOR(Int, const void, x) \
                    __BLAS_EX_VECTOR(Int, void, y) __BLAS_EXECUTION) \
  P(cublas, CopyEx, __BLAS_EX_XY(Int, const void, void)) \
  P(cublas, SwapEx, __BLAS_EX_XY(Int, void, void)) \
  P(cublas, RotEx, __BLAS_EX_XY(Int, void, void)(const void*, c) __BLAS_EX_SCALAR(const void, s) __BLAS_EXECUTION) \
  P(cublas, RotmEx, __BLAS_EX_XY(Int, void, void) __BLAS_EX_SCALAR(const void, param) __BLAS_EXECUTION) \
  P(cublas, DotEx, __BLAS_EX_XY(Int, const void, const void) __BLAS_EX_SCALAR(void, result) __BLAS_EXECUTION) \
  P(cublas, DotcEx, __BLAS_EX_XY(Int, const void, const void) __BLAS_EX_SCALAR(void, result) __BLAS_EXECUTION) \
  P(cublas, Nrm2Ex, __BLAS_EX_X(Int, const void) __BLAS_EX_SCALAR(void, result) __BLAS_EXECUTION) \
  P(cublas, AsumEx, __BLAS_EX_X(Int, const void) __BLAS_EX_SCALAR(void, result) __BLAS_EXECUTION) \
  P(cublas, IamaxEx, __BLAS_EX_X(Int, const void)(Int*, result)) \
  P(cublas, IaminEx, __BLAS_EX_X(Int, const void)(Int*, result))

#define __BLAS_ROTG(V, P, Int, p, T, R) V(p, rotg, (T*, a)(T*, b)(R*, c)(T*, s))
#define __BLAS_ROTMG(V, P, Int, p, T, R) V(p, rotmg, (T*, d1)(T*, d2)(T*, x1)(const T*, y1)(T*, param))
#define __BLAS_ROTATIONS(V, P) \
  __BLAS_ALL(__BLAS_ROTG, V, P, int) __BLAS_REAL(__BLAS_ROTMG, V, P, int) \
  P(cublas, RotgEx, (void*, a) __BLAS_EX_SCALAR(void, b)(void*, c) __BLAS_EX_SCALAR(void, s) __BLAS_EXECUTION) \
  P(cublas, RotmgEx, __BLAS_EX_SCALAR(void, d1) __BLAS_EX_SCALAR(void, d2) __BLAS_EX_SCALAR(void, x1) \
                     __BLAS_EX_SCALAR(const void, y1) __BLAS_EX_SCALAR(void, param) __BLAS_EXECUTION)

/* Level 2 */

#define __BLAS_MV(Int, T, matrix) \
  (const T*, alpha) matrix __BLAS_VECTOR(Int, const T, x)(const T*, beta) __BLAS_VECTOR(Int, T, y)
#define __BLAS_RANK1(Int, Alpha, T) (Int, n)(const Alpha*, alpha) __BLAS_VECTOR(Int, const T, x)
#define __BLAS_RANK2(Int, T) __BLAS_RANK1(Int, T, T) __BLAS_VECTOR(Int, const T, y)
#define __BLAS_GER(Int, T) (Int, m) __BLAS_RANK2(Int, T) __BLAS_MATRIX(Int, T, a)
#define __BLAS_TRIANGULAR(V, Int, p, T, full, band, packed) \
  V(p, full, __BLAS_TRIANGLE (Int, n) __BLAS_MATRIX(Int, const T, a) __BLAS_VECTOR(Int, T, x)) \
  V(p, band, __BLAS_TRIANGLE (Int, n)(Int, k) __BLAS_MATRIX(Int, const T, a) __BLAS_VECTOR(Int, T, x)) \
  V(p, packed, __BLAS_TRIANGLE (Int, n)(const T*, a) __BLAS_VECTOR(Int, T, x))
#define __BLAS_MIRRORED(V, Int, p, T, Alpha, mv, rank1, rank2) \
  V(p, mv, __BLAS_UPLO (Int, n) __BLAS_MV(Int, T, __BLAS_MATRIX(Int, const T, a))) \
  V(p, rank1, __BLAS_UPLO __BLAS_RANK1(Int, Alpha, T) __BLAS_MATRIX(Int, T, a)) \
  V(p, rank2, __BLAS_UPLO __BLAS_RANK2(Int, T) __BLAS_MATRIX(Int, T, a))
#define __BLAS_MIRRORED_COMPACT(V, Int, p, T, R, band, packed, rank1, rank2) \
  V(p, band, __BLAS_UPLO (Int, n)(Int, k) __BLAS_MV(Int, T, __BLAS_MATRIX(Int, const T, a))) \
  V(p, packed, __BLAS_UPLO (Int, n) __BLAS_MV(Int, T, (const T*, a))) \
  V(p, rank1, __BLAS_UPLO __BLAS_RANK1(Int, R, T)(T*, a)) \
  V(p, rank2, __BLAS_UPLO __BLAS_RANK2(Int, T)(T*, a))
#define __BLAS_GEMV_BATCHES(P, Int, p, Scale, In, Out) \
  P(p, gemvBatched, __BLAS_TRANS (Int, m)(Int, n)(const Scale*, alpha) __BLAS_MATRIX(Int, const In* const, a) \
                    __BLAS_VECTOR(Int, const In* const, x)(const Scale*, beta) __BLAS_VECTOR(Int, Out* const, y) \
                    (Int, batchCount)) \
  P(p, gemvStridedBatched, __BLAS_TRANS (Int, m)(Int, n)(const Scale*, alpha) \
                           __BLAS_MATRIX(Int, const In, a) __BLAS_STRIDE(a) \
                           __BLAS_VECTOR(Int, const In, x) __BLAS_STRIDE(x)(const Scale*, beta) \
                           __BLAS_VECTOR(Int, Out, y) __BLAS_STRIDE(y)(Int, batchCount))

#define __BLAS_LEVEL2_ALL(V, P, Int, p, T, R) \
  V(p, gemv, __BLAS_TRANS (Int, m)(Int, n) __BLAS_MV(Int, T, __BLAS_MATRIX(Int, const T, a))) \
  V(p, gbmv, __BLAS_TRANS (Int, m)(Int, n)(Int, kl)(Int, ku) __BLAS_MV(Int, T, __BLAS_MATRIX(Int, const T, a))) \
  __BLAS_TRIANGULAR(V, Int, p, T, trmv, tbmv, tpmv) \
  __BLAS_TRIANGULAR(V, Int, p, T, trsv, tbsv, tpsv) \
  __BLAS_MIRRORED(V, Int, p, T, T, symv, syr, syr2) \
  __BLAS_GEMV_BATCHES(P, Int, p, T, T, T)
#define __BLAS_LEVEL2_REAL(V, P, Int, p, T, R) \
  V(p, ger, __BLAS_GER(Int, T)) \
  __BLAS_MIRRORED_COMPACT(V, Int, p, T, R, sbmv, spmv, spr, spr2)
#define __BLAS_LEVEL2_COMPLEX(V, P, Int, p, T, R) \
  V(p, geru, __BLAS_GER(Int, T)) \
  V(p, gerc, __BLAS_GER(Int, T)) \
  __BLAS_MIRRORED(V, Int, p, T, R, hemv, her, her2) \
  __BLAS_MIRRORED_COMPACT(V, Int, p, T, R, hbmv, hpmv, hpr, hpr2)

#define __BLAS_LEVEL2(V, P, Int) \
  __BLAS_ALL(__BLAS_LEVEL2_ALL, V, P, Int) \
  __BLAS_REAL(__BLAS_LEVEL2_REAL, V, P, Int) \
  __BLAS_COMPLEX(__BLAS_LEVEL2_COMPLEX, V, P, Int) \
  __BLAS_IN_CPP(__BLAS_GEMV_BATCHES(P, Int, cublasHSH, float, __half, __half) \
                __BLAS_GEMV_BATCHES(P, Int, cublasHSS, float, __half, float) \
                __BLAS_GEMV_BATCHES(P, Int, cublasTST, float, __nv_bfloat16, __nv_bfloat16) \
                __BLAS_GEMV_BATCHES(P, Int, cublasTSS, float, __nv_bfloat16, float))

#define __BLAS_PACKING_ALL(V, P, Int, p, T, R) \
  P(p, tpttr, __BLAS_UPLO (Int, n)(const T*, packed) __BLAS_MATRIX(Int, T, a)) \
  P(p, trttp, __BLAS_UPLO (Int, n) __BLAS_MATRIX(Int, const T, a)(T*, packed))
#define __BLAS_PACKING(V, P) __BLAS_ALL(__BLAS_PACKING_ALL, V, P, int)

/* General products. `matrix` is the macro that spells an operand. */

#define __BLAS_MM(Int, Scale, matrix, In, Out) \
  (const Scale*, alpha) matrix(Int, In, a) matrix(Int, In, b)(const Scale*, beta) matrix(Int, Out, c)
#define __BLAS_GEMM(Int, Scale, matrix, In, Out) \
  (cublasOperation_t, transa)(cublasOperation_t, transb)(Int, m)(Int, n)(Int, k) __BLAS_MM(Int, Scale, matrix, In, Out)
#define __BLAS_STRIDED(Int, T, a) __BLAS_MATRIX(Int, T, a) __BLAS_STRIDE(a)
#define __BLAS_EX_STRIDED(Int, T, a) __BLAS_EX_MATRIX(Int, T, a) __BLAS_STRIDE(a)
#define __BLAS_GEMM_BATCHES(P, Int, p, T, batched, strided) \
  P(p, batched, __BLAS_GEMM(Int, T, __BLAS_MATRIX, const T* const, T* const)(Int, batchCount)) \
  P(p, strided, __BLAS_GEMM(Int, T, __BLAS_STRIDED, const T, T)(Int, batchCount))
#define __BLAS_GEMM_EX(P, Int, Compute) \
  P(cublas, GemmEx, __BLAS_GEMM(Int, void, __BLAS_EX_MATRIX, const void, void) \
                    (Compute, computeType)(cublasGemmAlgo_t, algo)) \
  P(cublas, GemmBatchedEx, __BLAS_GEMM(Int, void, __BLAS_EX_MATRIX, const void* const, void* const)(Int, batchCount) \
                           (Compute, computeType)(cublasGemmAlgo_t, algo)) \
  P(cublas, GemmStridedBatchedEx, __BLAS_GEMM(Int, void, __BLAS_EX_STRIDED, const void, void)(Int, batchCount) \
                                  (Compute, computeType)(cublasGemmAlgo_t, algo))

#define __BLAS_PRODUCTS_ALL(V, P, Int, p, T, R) \
  V(p, gemm, __BLAS_GEMM(Int, T, __BLAS_MATRIX, const T, T)) \
  __BLAS_GEMM_BATCHES(P, Int, p, T, gemmBatched, gemmStridedBatched)
#define __BLAS_GROUPS(Int, T, matrix) \
  (const cublasOperation_t*, transa)(const cublasOperation_t*, transb)(const Int*, m)(const Int*, n)(const Int*, k) \
  __BLAS_MM(const Int*, T, matrix, const T* const, T* const)(Int, groupCount)(const Int*, groupSize)
#define __BLAS_PRODUCTS_REAL(V, P, Int, p, T, R) P(p, gemmGroupedBatched, __BLAS_GROUPS(Int, T, __BLAS_MATRIX))
#define __BLAS_PRODUCTS_COMPLEX(V, P, Int, p, T, R) P(p, gemm3m, __BLAS_GEMM(Int, T, __BLAS_MATRIX, const T, T))

#define __BLAS_PRODUCTS(V, P, Int) \
  __BLAS_ALL(__BLAS_PRODUCTS_ALL, V, P, Int) \
  __BLAS_REAL(__BLAS_PRODUCTS_REAL, V, P, Int) \
  __BLAS_COMPLEX(__BLAS_PRODUCTS_COMPLEX, V, P, Int) \
  __BLAS_GEMM_BATCHES(P, Int, cublasC, cuComplex, gemm3mBatched, gemm3mStridedBatched) \
  __BLAS_IN_CPP(__BLAS_PRODUCTS_ALL(P, P, Int, cublasH, __half, __half)) \
  P(cublasS, gemmEx, __BLAS_GEMM(Int, float, __BLAS_EX_MATRIX, const void, void)) \
  P(cublasC, gemmEx, __BLAS_GEMM(Int, cuComplex, __BLAS_EX_MATRIX, const void, void)) \
  P(cublasC, gemm3mEx, __BLAS_GEMM(Int, cuComplex, __BLAS_EX_MATRIX, const void, void)) \
  P(cublas, GemmGroupedBatchedEx, __BLAS_GROUPS(Int, void, __BLAS_EX_MATRIX)(cublasComputeType_t, computeType)) \
  __BLAS_GEMM_EX(P, Int, cublasComputeType_t)

/* The rest of level 3 */

#define __BLAS_SYMM(Int, T) __BLAS_SIDE __BLAS_UPLO (Int, m)(Int, n) __BLAS_MM(Int, T, __BLAS_MATRIX, const T, T)
#define __BLAS_RANK_K(Int, Alpha, Beta, T, second) \
  __BLAS_UPLO __BLAS_TRANS (Int, n)(Int, k)(const Alpha*, alpha) __BLAS_MATRIX(Int, const T, a) second \
  (const Beta*, beta) __BLAS_MATRIX(Int, T, c)
#define __BLAS_RANK_KS(V, P, Int, p, T, Scale, k, twoK, kx) \
  V(p, k, __BLAS_RANK_K(Int, Scale, Scale, T, )) \
  V(p, twoK, __BLAS_RANK_K(Int, T, Scale, T, __BLAS_MATRIX(Int, const T, b))) \
  P(p, kx, __BLAS_RANK_K(Int, T, Scale, T, __BLAS_MATRIX(Int, const T, b)))
#define __BLAS_TRSM(Int, T, A, B) \
  __BLAS_SIDE __BLAS_TRIANGLE (Int, m)(Int, n)(const T*, alpha) __BLAS_MATRIX(Int, A, a) __BLAS_MATRIX(Int, B, b)

#define __BLAS_LEVEL3_ALL(V, P, Int, p, T, R) \
  V(p, symm, __BLAS_SYMM(Int, T)) \
  __BLAS_RANK_KS(V, P, Int, p, T, T, syrk, syr2k, syrkx) \
  V(p, trmm, __BLAS_TRSM(Int, T, const T, const T) __BLAS_MATRIX(Int, T, c)) \
  V(p, trsm, __BLAS_TRSM(Int, T, const T, T)) \
  P(p, trsmBatched, __BLAS_TRSM(Int, T, const T* const, T* const)(Int, batchCount)) \
  P(p, geam, (cublasOperation_t, transa)(cublasOperation_t, transb)(Int, m)(Int, n) \
             (const T*, alpha) __BLAS_MATRIX(Int, const T, a)(const T*, beta) __BLAS_MATRIX(Int, const T, b) \
             __BLAS_MATRIX(Int, T, c)) \
  P(p, dgmm, __BLAS_SIDE (Int, m)(Int, n) __BLAS_MATRIX(Int, const T, a) __BLAS_VECTOR(Int, const T, x) \
             __BLAS_MATRIX(Int, T, c))
#define __BLAS_LEVEL3_COMPLEX(V, P, Int, p, T, R) \
  V(p, hemm, __BLAS_SYMM(Int, T)) \
  __BLAS_RANK_KS(V, P, Int, p, T, R, herk, her2k, herkx)

#define __BLAS_RANK_K_EX(Int, Scale) \
  __BLAS_UPLO __BLAS_TRANS (Int, n)(Int, k)(const Scale*, alpha) __BLAS_EX_MATRIX(Int, const void, a) \
  (const Scale*, beta) __BLAS_EX_MATRIX(Int, void, c)

#define __BLAS_LEVEL3(V, P, Int) \
  __BLAS_ALL(__BLAS_LEVEL3_ALL, V, P, Int) __BLAS_COMPLEX(__BLAS_LEVEL3_COMPLEX, V, P, Int) \
  P(cublasC, syrkEx, __BLAS_RANK_K_EX(Int, cuComplex)) P(cublasC, syrk3mEx, __BLAS_RANK_K_EX(Int, cuComplex)) \
  P(cublasC, herkEx, __BLAS_RANK_K_EX(Int, float)) P(cublasC, herk3mEx, __BLAS_RANK_K_EX(Int, float))

/* Factorisations of batches */

#define __BLAS_SOLVERS_ALL(V, P, Int, p, T, R) \
  P(p, getrfBatched, (Int, n) __BLAS_MATRIX(Int, T* const, a)(int*, pivots)(int*, info)(Int, batchCount)) \
  P(p, getrsBatched, __BLAS_TRANS (Int, n)(Int, nrhs) __BLAS_MATRIX(Int, const T* const, a)(const int*, pivots) \
                     __BLAS_MATRIX(Int, T* const, b)(int*, info)(Int, batchCount)) \
  P(p, getriBatched, (Int, n) __BLAS_MATRIX(Int, const T* const, a)(const int*, pivots) \
                     __BLAS_MATRIX(Int, T* const, c)(int*, info)(Int, batchCount)) \
  P(p, matinvBatched, (Int, n) __BLAS_MATRIX(Int, const T* const, a) __BLAS_MATRIX(Int, T* const, c)(int*, info) \
                      (Int, batchCount)) \
  P(p, geqrfBatched, (Int, m)(Int, n) __BLAS_MATRIX(Int, T* const, a)(T* const*, tau)(int*, info)(Int, batchCount)) \
  P(p, gelsBatched, __BLAS_TRANS (Int, m)(Int, n)(Int, nrhs) __BLAS_MATRIX(Int, T* const, a) \
                    __BLAS_MATRIX(Int, T* const, c)(int*, info)(int*, deviceInfo)(Int, batchCount))
#define __BLAS_SOLVERS(V, P) __BLAS_ALL(__BLAS_SOLVERS_ALL, V, P, int)

#define __BLAS_WITH_64_BIT_FORMS(V, P, Int) \
  __BLAS_LEVEL1(V, P, Int) __BLAS_LEVEL2(V, P, Int) __BLAS_PRODUCTS(V, P, Int) __BLAS_LEVEL3(V, P, Int)
#define __BLAS_WITHOUT_64_BIT_FORMS(V, P) __BLAS_ROTATIONS(V, P) __BLAS_PACKING(V, P) __BLAS_SOLVERS(V, P)
/* clang-format on */

#ifdef __cplusplus
#define __BLAS_IN_CPP(...) __VA_ARGS__
#else
#define __BLAS_IN_CPP(...)
#endif

/* Each walks over a row's parameters with two macros that call each other, and puts a comma before every item. */
#define __BLAS_TYPES(parameters) __BLAS_END(__BLAS_TYPE_A parameters)
#define __BLAS_TYPE_A(type, name) , type __BLAS_TYPE_B
#define __BLAS_TYPE_B(type, name) , type __BLAS_TYPE_A
#define __BLAS_TYPE_A_END
#define __BLAS_TYPE_B_END

#define __BLAS_PARAMETERS(parameters) __BLAS_END(__BLAS_PARAMETER_A parameters)
#define __BLAS_PARAMETER_A(type, name) , type __##name __BLAS_PARAMETER_B
#define __BLAS_PARAMETER_B(type, name) , type __##name __BLAS_PARAMETER_A
#define __BLAS_PARAMETER_A_END
#define __BLAS_PARAMETER_B_END

#define __BLAS_ARGUMENTS(parameters) __BLAS_END(__BLAS_ARGUMENT_A parameters)
#define __BLAS_ARGUMENT_A(type, name) , __##name __BLAS_ARGUMENT_B
#define __BLAS_ARGUMENT_B(type, name) , __##name __BLAS_ARGUMENT_A
#define __BLAS_ARGUMENT_A_END
#define __BLAS_ARGUMENT_B_END

#define __BLAS_END(...) __BLAS_PASTE_END(__VA_ARGS__)
#define __BLAS_PASTE_END(...) __VA_ARGS__##_END

#endif
