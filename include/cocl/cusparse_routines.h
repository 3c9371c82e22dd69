/* The table of cuSPARSE's routines, from which they are both declared and defined.
 *
 * A row is R(name, function, parameters), where `function` is the library's own, which serves every type. The
 * parameters follow the handle, each as (type, name). p is the start of a name, and T the type of its elements. */
#ifndef COCL_CUSPARSE_ROUTINES_H
#define COCL_CUSPARSE_ROUTINES_H

/* It has the macros that walk over a row's parameters. */
#include "cublas_routines.h"

/* clang-format off */
#define __SPARSE_EACH_TYPE(rows, R) \
  rows(R, cusparseS, float) rows(R, cusparseD, double) rows(R, cusparseC, cuComplex) rows(R, cusparseZ, cuDoubleComplex)

#define __SPARSE_OP(a) (cusparseOperation_t, op##a)
#define __SPARSE_DIRECTION (cusparseDirection_t, direction)
#define __SPARSE_BASE (cusparseIndexBase_t, base)
#define __SPARSE_DESCRIPTOR(a) (cusparseMatDescr_t, descriptor##a)
#define __SPARSE_INDICES(Int, a) (Int*, offsets##a)(Int*, indices##a)
#define __SPARSE_ARRAYS(T, Int, a) (T*, values##a) __SPARSE_INDICES(Int, a)
#define __SPARSE_PATTERN(a) __SPARSE_DESCRIPTOR(a) __SPARSE_INDICES(const int, a)
#define __SPARSE_INPUT(T, a) __SPARSE_DESCRIPTOR(a) __SPARSE_ARRAYS(T, const int, a)
#define __SPARSE_OUTPUT(T) __SPARSE_DESCRIPTOR(C) __SPARSE_ARRAYS(T, int, C)
#define __SPARSE_BLOCK(a) (int, height##a)(int, width##a)
#define __SPARSE_BUFFER (void*, buffer)
#define __SPARSE_BYTES (size_t*, bytes)
/* The two queries for a buffer's size, which differ in the type of the answer. */
#define __SPARSE_SIZES(R, name, parameters) \
  R(name##_bufferSize, bufferSize, parameters (int*, bytes)) R(name##_bufferSizeExt, bufferSize, parameters __SPARSE_BYTES)

/* The generic API */

#define __SPARSE_COMPUTE(Algorithm) (cudaDataType, compute)(Algorithm, algorithm)
#define __SPARSE_SPVV(Void) \
  __SPARSE_OP(X) (cusparseConstSpVecDescr_t, x)(cusparseConstDnVecDescr_t, y)(Void*, result)(cudaDataType, compute)
#define __SPARSE_TO_DENSE (cusparseConstSpMatDescr_t, a)(cusparseDnMatDescr_t, b)(cusparseSparseToDenseAlg_t, algorithm)
#define __SPARSE_TO_SPARSE (cusparseConstDnMatDescr_t, a)(cusparseSpMatDescr_t, b)(cusparseDenseToSparseAlg_t, algorithm)
#define __SPARSE_PRODUCT(A, B, C) (const void*, alpha)(A, a)(B, b)(const void*, beta)(C, c)
#define __SPARSE_SPMV \
  __SPARSE_OP(A) __SPARSE_PRODUCT(cusparseConstSpMatDescr_t, cusparseConstDnVecDescr_t, cusparseDnVecDescr_t) \
  __SPARSE_COMPUTE(cusparseSpMVAlg_t)
#define __SPARSE_SPMM \
  __SPARSE_OP(A) __SPARSE_OP(B) \
  __SPARSE_PRODUCT(cusparseConstSpMatDescr_t, cusparseConstDnMatDescr_t, cusparseDnMatDescr_t) \
  __SPARSE_COMPUTE(cusparseSpMMAlg_t)
#define __SPARSE_SDDMM \
  __SPARSE_OP(A) __SPARSE_OP(B) \
  __SPARSE_PRODUCT(cusparseConstDnMatDescr_t, cusparseConstDnMatDescr_t, cusparseSpMatDescr_t) \
  __SPARSE_COMPUTE(cusparseSDDMMAlg_t)
#define __SPARSE_SPSV \
  __SPARSE_OP(A) (const void*, alpha)(cusparseConstSpMatDescr_t, a)(cusparseConstDnVecDescr_t, x) \
  (cusparseDnVecDescr_t, y) __SPARSE_COMPUTE(cusparseSpSVAlg_t) (cusparseSpSVDescr_t, state)
#define __SPARSE_SPSM \
  __SPARSE_OP(A) __SPARSE_OP(B) (const void*, alpha)(cusparseConstSpMatDescr_t, a)(cusparseConstDnMatDescr_t, b) \
  (cusparseDnMatDescr_t, c) __SPARSE_COMPUTE(cusparseSpSMAlg_t) (cusparseSpSMDescr_t, state)
#define __SPARSE_SPGEMM \
  __SPARSE_OP(A) __SPARSE_OP(B) \
  __SPARSE_PRODUCT(cusparseConstSpMatDescr_t, cusparseConstSpMatDescr_t, cusparseSpMatDescr_t) \
  __SPARSE_COMPUTE(cusparseSpGEMMAlg_t) (cusparseSpGEMMDescr_t, state)
#define __SPARSE_REUSE \
  __SPARSE_OP(A) __SPARSE_OP(B) (cusparseConstSpMatDescr_t, a)(cusparseConstSpMatDescr_t, b)(cusparseSpMatDescr_t, c) \
  (cusparseSpGEMMAlg_t, algorithm)(cusparseSpGEMMDescr_t, state)
#define __SPARSE_SIZED_BUFFER(n) (size_t*, bytes##n)(void*, buffer##n)
#define __SPARSE_STAGES(R, name, function, parameters) \
  R(name##_bufferSize, function##BufferSize, parameters __SPARSE_BYTES) \
  R(name##_preprocess, function##Preprocess, parameters __SPARSE_BUFFER) \
  R(name, function, parameters __SPARSE_BUFFER)
#define __SPARSE_SOLVER(R, name, function, parameters) \
  R(name##_bufferSize, function##BufferSize, parameters __SPARSE_BYTES) \
  R(name##_analysis, function##Analysis, parameters __SPARSE_BUFFER) \
  R(name##_solve, function##Solve, parameters) \
  R(name##_updateMatrix, function##Update, (name##Descr_t, state)(void*, values)(name##Update_t, part))

#define __SPARSE_VECTORS(R) \
  R(cusparseAxpby, axpby, (const void*, alpha)(cusparseConstSpVecDescr_t, x)(const void*, beta)(cusparseDnVecDescr_t, y)) \
  R(cusparseGather, gather, (cusparseConstDnVecDescr_t, y)(cusparseSpVecDescr_t, x)) \
  R(cusparseScatter, scatter, (cusparseConstSpVecDescr_t, x)(cusparseDnVecDescr_t, y)) \
  R(cusparseRot, rot, (const void*, c)(const void*, s)(cusparseSpVecDescr_t, x)(cusparseDnVecDescr_t, y)) \
  R(cusparseSpVV_bufferSize, bufferSize, __SPARSE_SPVV(const void) __SPARSE_BYTES) \
  R(cusparseSpVV, spvv, __SPARSE_SPVV(void) __SPARSE_BUFFER)

#define __SPARSE_SPARSE_PRODUCTS(R) \
  R(cusparseSpGEMM_workEstimation, spgemmEstimateWork, __SPARSE_SPGEMM __SPARSE_SIZED_BUFFER(1)) \
  R(cusparseSpGEMM_estimateMemory, spgemmEstimateMemory, \
    __SPARSE_SPGEMM (float, fraction) __SPARSE_SIZED_BUFFER(3) (size_t*, bytes2)) \
  R(cusparseSpGEMM_compute, spgemmCompute, __SPARSE_SPGEMM __SPARSE_SIZED_BUFFER(2)) \
  R(cusparseSpGEMM_copy, spgemmCopy, __SPARSE_SPGEMM) \
  R(cusparseSpGEMMreuse_workEstimation, reuseEstimateWork, __SPARSE_REUSE __SPARSE_SIZED_BUFFER(1)) \
  R(cusparseSpGEMMreuse_nnz, reuseNnz, \
    __SPARSE_REUSE __SPARSE_SIZED_BUFFER(2) __SPARSE_SIZED_BUFFER(3) __SPARSE_SIZED_BUFFER(4)) \
  R(cusparseSpGEMMreuse_copy, reuseCopy, __SPARSE_REUSE __SPARSE_SIZED_BUFFER(5)) \
  R(cusparseSpGEMMreuse_compute, reuseCompute, __SPARSE_SPGEMM)

/* Products with a dense operand */

#define __SPARSE_GEMVI __SPARSE_OP(A) (int, m)(int, n)
#define __SPARSE_BSR_SIZES (int, mb)(int, nb)(int, nnzb)
#define __SPARSE_XY(T) (int, blockSize)(const T*, x)(const T*, beta)(T*, y)
#define __SPARSE_PRODUCTS_OF(R, p, T) \
  R(p##gemvi_bufferSize, bufferSize, __SPARSE_GEMVI (int, nnz)(int*, bytes)) \
  R(p##gemvi, gemvi, __SPARSE_GEMVI (const T*, alpha)(const T*, a)(int, lda)(int, nnz)(const T*, values) \
    (const int*, indices)(const T*, beta)(T*, y) __SPARSE_BASE __SPARSE_BUFFER) \
  R(p##bsrmv, bsrmv, __SPARSE_DIRECTION __SPARSE_OP(A) __SPARSE_BSR_SIZES (const T*, alpha) __SPARSE_INPUT(const T, A) \
    __SPARSE_XY(T)) \
  R(p##bsrxmv, bsrxmv, __SPARSE_DIRECTION __SPARSE_OP(A) (int, maskSize) __SPARSE_BSR_SIZES (const T*, alpha) \
    __SPARSE_DESCRIPTOR(A) (const T*, values)(const int*, mask)(const int*, starts)(const int*, ends) \
    (const int*, indices) __SPARSE_XY(T)) \
  R(p##bsrmm, bsrmm, __SPARSE_DIRECTION __SPARSE_OP(A) __SPARSE_OP(B) (int, mb)(int, n)(int, kb)(int, nnzb) \
    (const T*, alpha) __SPARSE_INPUT(const T, A) (int, blockSize)(const T*, b)(int, ldb)(const T*, beta)(T*, c)(int, ldc))
#define __SPARSE_PRODUCTS(R) \
  __SPARSE_STAGES(R, cusparseSpMV, spmv, __SPARSE_SPMV) \
  __SPARSE_STAGES(R, cusparseSpMM, spmm, __SPARSE_SPMM) \
  __SPARSE_STAGES(R, cusparseSDDMM, sddmm, __SPARSE_SDDMM) \
  __SPARSE_EACH_TYPE(__SPARSE_PRODUCTS_OF, R)

/* Sums */

#define __SPARSE_TERM(T, factor, a) \
  (const T*, factor) __SPARSE_DESCRIPTOR(a) (int, nnz##a) __SPARSE_ARRAYS(const T, const int, a)
#define __SPARSE_GEAM(T) (int, m)(int, n) __SPARSE_TERM(T, alpha, A) __SPARSE_TERM(T, beta, B)
#define __SPARSE_SUMS_OF(R, p, T) \
  R(p##csrgeam2_bufferSizeExt, bufferSize, __SPARSE_GEAM(T) __SPARSE_INPUT(const T, C) __SPARSE_BYTES) \
  R(p##csrgeam2, csrgeam2, __SPARSE_GEAM(T) __SPARSE_OUTPUT(T) __SPARSE_BUFFER)
#define __SPARSE_SUMS(R) \
  R(cusparseXcsrgeam2Nnz, csrgeam2Nnz, (int, m)(int, n) __SPARSE_DESCRIPTOR(A) (int, nnzA) __SPARSE_INDICES(const int, A) \
    __SPARSE_DESCRIPTOR(B) (int, nnzB) __SPARSE_INDICES(const int, B) __SPARSE_DESCRIPTOR(C) (int*, offsetsC) \
    (int*, nnzC) __SPARSE_BUFFER) \
  __SPARSE_EACH_TYPE(__SPARSE_SUMS_OF, R)

/* Triangular solves and incomplete factorisations */

#define __SPARSE_POLICY (cusparseSolvePolicy_t, policy) __SPARSE_BUFFER
#define __SPARSE_BLOCKS(T, Info) __SPARSE_INPUT(T, A) (int, blockSize)(Info, info)
#define __SPARSE_BSRSV __SPARSE_DIRECTION __SPARSE_OP(A) (int, mb)(int, nnzb)
#define __SPARSE_BSRSM __SPARSE_DIRECTION __SPARSE_OP(A) __SPARSE_OP(B) (int, mb)(int, n)(int, nnzb)
#define __SPARSE_CSR_FACTORS(T, Info) (int, m)(int, nnz) __SPARSE_INPUT(T, A) (Info, info)
#define __SPARSE_BSR_FACTORS(T, Info) __SPARSE_DIRECTION (int, mb)(int, nnzb) __SPARSE_BLOCKS(T, Info)
#define __SPARSE_FACTORISATION(R, p, stem, parameters, T, Analysed) \
  __SPARSE_SIZES(R, p##stem, parameters(T, stem##Info_t)) \
  R(p##stem##_analysis, stem##Analysis, parameters(Analysed, stem##Info_t) __SPARSE_POLICY) \
  R(p##stem, stem, parameters(T, stem##Info_t) __SPARSE_POLICY)
#define __SPARSE_BOOST(T) (int, enable)(double*, tolerance)(T*, value)
#define __SPARSE_TRIANGLES_OF(R, p, T) \
  __SPARSE_SIZES(R, p##bsrsv2, __SPARSE_BSRSV __SPARSE_BLOCKS(T, bsrsv2Info_t)) \
  R(p##bsrsv2_analysis, bsrsv2Analysis, __SPARSE_BSRSV __SPARSE_BLOCKS(const T, bsrsv2Info_t) __SPARSE_POLICY) \
  R(p##bsrsv2_solve, bsrsv2Solve, __SPARSE_BSRSV (const T*, alpha) __SPARSE_BLOCKS(const T, bsrsv2Info_t) \
    (const T*, b)(T*, x) __SPARSE_POLICY) \
  __SPARSE_SIZES(R, p##bsrsm2, __SPARSE_BSRSM __SPARSE_BLOCKS(T, bsrsm2Info_t)) \
  R(p##bsrsm2_analysis, bsrsm2Analysis, __SPARSE_BSRSM __SPARSE_BLOCKS(const T, bsrsm2Info_t) __SPARSE_POLICY) \
  R(p##bsrsm2_solve, bsrsm2Solve, __SPARSE_BSRSM (const T*, alpha) __SPARSE_BLOCKS(const T, bsrsm2Info_t) \
    (const T*, b)(int, ldb)(T*, x)(int, ldx) __SPARSE_POLICY) \
  __SPARSE_FACTORISATION(R, p, csrilu02, __SPARSE_CSR_FACTORS, T, const T) \
  __SPARSE_FACTORISATION(R, p, csric02, __SPARSE_CSR_FACTORS, T, const T) \
  __SPARSE_FACTORISATION(R, p, bsrilu02, __SPARSE_BSR_FACTORS, T, T) \
  __SPARSE_FACTORISATION(R, p, bsric02, __SPARSE_BSR_FACTORS, T, const T) \
  R(p##csrilu02_numericBoost, numericBoost, (csrilu02Info_t, info) __SPARSE_BOOST(T)) \
  R(p##bsrilu02_numericBoost, numericBoost, (bsrilu02Info_t, info) __SPARSE_BOOST(T))
#define __SPARSE_ZERO_PIVOT(R, stem) R(cusparseX##stem##_zeroPivot, zeroPivot, (stem##Info_t, info)(int*, position))
#define __SPARSE_TRIANGLES(R) \
  __SPARSE_SOLVER(R, cusparseSpSV, spsv, __SPARSE_SPSV) \
  __SPARSE_SOLVER(R, cusparseSpSM, spsm, __SPARSE_SPSM) \
  __SPARSE_ZERO_PIVOT(R, bsrsv2) __SPARSE_ZERO_PIVOT(R, csrilu02) __SPARSE_ZERO_PIVOT(R, csric02) \
  __SPARSE_ZERO_PIVOT(R, bsrsm2) __SPARSE_ZERO_PIVOT(R, bsrilu02) __SPARSE_ZERO_PIVOT(R, bsric02) \
  __SPARSE_EACH_TYPE(__SPARSE_TRIANGLES_OF, R)

/* Tridiagonal and pentadiagonal systems. D is the type of the diagonals, and X that of the right sides. */

#define __SPARSE_DIAGONALS(D) (D*, lower)(D*, diagonal)(D*, upper)
#define __SPARSE_GTSV(D, X) (int, m)(int, n) __SPARSE_DIAGONALS(D) (X*, b)(int, ldb)
#define __SPARSE_STRIDED(D, X) (int, m) __SPARSE_DIAGONALS(D) (X*, x)(int, batches)(int, stride)
#define __SPARSE_INTERLEAVED(D, X) (int, algorithm)(int, m) __SPARSE_DIAGONALS(D) (X*, x)(int, batches)
#define __SPARSE_GPSV(D, X) (int, algorithm)(int, m)(D*, lowest) __SPARSE_DIAGONALS(D) (D*, highest)(X*, x)(int, batches)
#define __SPARSE_BAND(R, name, function, parameters, D, T) \
  R(name##_bufferSizeExt, bufferSize, parameters(const T, const T) __SPARSE_BYTES) \
  R(name, function, parameters(D, T) __SPARSE_BUFFER)
#define __SPARSE_BANDS_OF(R, p, T) \
  __SPARSE_BAND(R, p##gtsv2, gtsv2, __SPARSE_GTSV, const T, T) \
  __SPARSE_BAND(R, p##gtsv2_nopivot, gtsv2NoPivot, __SPARSE_GTSV, const T, T) \
  __SPARSE_BAND(R, p##gtsv2StridedBatch, gtsv2Strided, __SPARSE_STRIDED, const T, T) \
  __SPARSE_BAND(R, p##gtsvInterleavedBatch, gtsvInterleaved, __SPARSE_INTERLEAVED, T, T) \
  __SPARSE_BAND(R, p##gpsvInterleavedBatch, gpsvInterleaved, __SPARSE_GPSV, T, T)
#define __SPARSE_BANDS(R) __SPARSE_EACH_TYPE(__SPARSE_BANDS_OF, R)

/* Conversions between dense and sparse, and the removal of small elements */

#define __SPARSE_FILTERS_OF(R, p, T) \
  R(p##nnz, denseNnz, __SPARSE_DIRECTION (int, m)(int, n) __SPARSE_DESCRIPTOR(A) (const T*, a)(int, lda) \
    (int*, counts)(int*, total)) \
  R(p##nnz_compress, nnzCompress, (int, m) __SPARSE_DESCRIPTOR(A) (const T*, values)(const int*, offsets) \
    (int*, counts)(int*, total)(T, tolerance)) \
  R(p##csr2csr_compress, csr2csrCompress, (int, m)(int, n) __SPARSE_DESCRIPTOR(A) (const T*, values)(const int*, indices) \
    (const int*, offsets)(int, nnz)(const int*, counts)(T*, valuesC)(int*, indicesC)(int*, offsetsC)(T, tolerance))
#define __SPARSE_FILTERS(R) \
  R(cusparseSparseToDense_bufferSize, bufferSize, __SPARSE_TO_DENSE __SPARSE_BYTES) \
  R(cusparseSparseToDense, sparseToDense, __SPARSE_TO_DENSE __SPARSE_BUFFER) \
  R(cusparseDenseToSparse_bufferSize, bufferSize, __SPARSE_TO_SPARSE __SPARSE_BYTES) \
  R(cusparseDenseToSparse_analysis, denseToSparseAnalysis, __SPARSE_TO_SPARSE __SPARSE_BUFFER) \
  R(cusparseDenseToSparse_convert, denseToSparse, __SPARSE_TO_SPARSE __SPARSE_BUFFER) \
  __SPARSE_EACH_TYPE(__SPARSE_FILTERS_OF, R)

/* Conversions between sparse formats */

#define __SPARSE_SHAPE __SPARSE_DIRECTION (int, m)(int, n)
#define __SPARSE_CSR2CSC \
  (int, m)(int, n)(int, nnz) __SPARSE_ARRAYS(const void, const int, A) __SPARSE_ARRAYS(void, int, C) \
  (cudaDataType, type)(cusparseAction_t, action) __SPARSE_BASE (cusparseCsr2CscAlg_t, algorithm)
#define __SPARSE_GEBSR2GEBSC(T) __SPARSE_BSR_SIZES __SPARSE_ARRAYS(const T, const int, A) __SPARSE_BLOCK(A)
#define __SPARSE_GEBSR2GEBSR(T) __SPARSE_DIRECTION __SPARSE_BSR_SIZES __SPARSE_INPUT(const T, A) __SPARSE_BLOCK(A)
#define __SPARSE_CONVERSIONS_OF(R, p, T) \
  R(p##csr2bsr, csr2bsr, __SPARSE_SHAPE __SPARSE_INPUT(const T, A) (int, blockSize) __SPARSE_OUTPUT(T)) \
  R(p##bsr2csr, bsr2csr, __SPARSE_SHAPE __SPARSE_INPUT(const T, A) (int, blockSize) __SPARSE_OUTPUT(T)) \
  R(p##gebsr2csr, gebsr2csr, __SPARSE_SHAPE __SPARSE_INPUT(const T, A) __SPARSE_BLOCK(A) __SPARSE_OUTPUT(T)) \
  __SPARSE_SIZES(R, p##csr2gebsr, __SPARSE_SHAPE __SPARSE_INPUT(const T, A) __SPARSE_BLOCK(C)) \
  R(p##csr2gebsr, csr2gebsr, __SPARSE_SHAPE __SPARSE_INPUT(const T, A) __SPARSE_OUTPUT(T) __SPARSE_BLOCK(C) __SPARSE_BUFFER) \
  __SPARSE_SIZES(R, p##gebsr2gebsr, __SPARSE_GEBSR2GEBSR(T) __SPARSE_BLOCK(C)) \
  R(p##gebsr2gebsr, gebsr2gebsr, __SPARSE_GEBSR2GEBSR(T) __SPARSE_OUTPUT(T) __SPARSE_BLOCK(C) __SPARSE_BUFFER) \
  __SPARSE_SIZES(R, p##gebsr2gebsc, __SPARSE_GEBSR2GEBSC(T)) \
  R(p##gebsr2gebsc, gebsr2gebsc, __SPARSE_GEBSR2GEBSC(T) (T*, valuesC)(int*, indicesC)(int*, offsetsC) \
    (cusparseAction_t, action) __SPARSE_BASE __SPARSE_BUFFER)
#define __SPARSE_CONVERSIONS(R) \
  R(cusparseXcoo2csr, coo2csr, (const int*, rows)(int, nnz)(int, m)(int*, offsets) __SPARSE_BASE) \
  R(cusparseXcsr2coo, csr2coo, (const int*, offsets)(int, nnz)(int, m)(int*, rows) __SPARSE_BASE) \
  R(cusparseCsr2cscEx2_bufferSize, bufferSize, __SPARSE_CSR2CSC __SPARSE_BYTES) \
  R(cusparseCsr2cscEx2, csr2csc, __SPARSE_CSR2CSC __SPARSE_BUFFER) \
  R(cusparseXcsr2bsrNnz, csr2bsrNnz, __SPARSE_SHAPE __SPARSE_PATTERN(A) (int, blockSize) __SPARSE_DESCRIPTOR(C) \
    (int*, offsetsC)(int*, total)) \
  R(cusparseXcsr2gebsrNnz, csr2gebsrNnz, __SPARSE_SHAPE __SPARSE_PATTERN(A) __SPARSE_DESCRIPTOR(C) (int*, offsetsC) \
    __SPARSE_BLOCK(C) (int*, total) __SPARSE_BUFFER) \
  R(cusparseXgebsr2gebsrNnz, gebsr2gebsrNnz, __SPARSE_DIRECTION __SPARSE_BSR_SIZES __SPARSE_PATTERN(A) __SPARSE_BLOCK(A) \
    __SPARSE_DESCRIPTOR(C) (int*, offsetsC) __SPARSE_BLOCK(C) (int*, total) __SPARSE_BUFFER) \
  R(cusparseXgebsr2csr, gebsr2csrPattern, __SPARSE_SHAPE __SPARSE_PATTERN(A) __SPARSE_BLOCK(A) __SPARSE_DESCRIPTOR(C) \
    __SPARSE_INDICES(int, C)) \
  __SPARSE_EACH_TYPE(__SPARSE_CONVERSIONS_OF, R)

/* Sorting */

#define __SPARSE_EXTENT (int, m)(int, n)(int, nnz)
#define __SPARSE_SORT_SIZE(R, name) R(name##_bufferSizeExt, bufferSize, __SPARSE_EXTENT __SPARSE_INDICES(const int, A) __SPARSE_BYTES)
#define __SPARSE_SORT(Major) (Major*, major)(int*, minor)(int*, permutation) __SPARSE_BUFFER
#define __SPARSE_UNSORTED(T) (T*, values)(const int*, offsets)(int*, indices)(csru2csrInfo_t, info)
#define __SPARSE_SORTS_OF(R, p, T) \
  R(p##csru2csr_bufferSizeExt, bufferSize, __SPARSE_EXTENT __SPARSE_UNSORTED(T) __SPARSE_BYTES) \
  R(p##csru2csr, csru2csr, __SPARSE_EXTENT __SPARSE_DESCRIPTOR(A) __SPARSE_UNSORTED(T) __SPARSE_BUFFER) \
  R(p##csr2csru, csr2csru, __SPARSE_EXTENT __SPARSE_DESCRIPTOR(A) __SPARSE_UNSORTED(T) __SPARSE_BUFFER)
#define __SPARSE_SORTS(R) \
  R(cusparseCreateIdentityPermutation, identityPermutation, (int, n)(int*, permutation)) \
  __SPARSE_SORT_SIZE(R, cusparseXcoosort) __SPARSE_SORT_SIZE(R, cusparseXcsrsort) __SPARSE_SORT_SIZE(R, cusparseXcscsort) \
  R(cusparseXcoosortByRow, coosortByRow, __SPARSE_EXTENT __SPARSE_SORT(int)) \
  R(cusparseXcoosortByColumn, coosortByColumn, __SPARSE_EXTENT __SPARSE_SORT(int)) \
  R(cusparseXcsrsort, csrsort, __SPARSE_EXTENT __SPARSE_DESCRIPTOR(A) __SPARSE_SORT(const int)) \
  R(cusparseXcscsort, cscsort, __SPARSE_EXTENT __SPARSE_DESCRIPTOR(A) __SPARSE_SORT(const int)) \
  __SPARSE_EACH_TYPE(__SPARSE_SORTS_OF, R)

#define __SPARSE_ROUTINES(R) \
  __SPARSE_VECTORS(R) __SPARSE_PRODUCTS(R) __SPARSE_SPARSE_PRODUCTS(R) __SPARSE_SUMS(R) __SPARSE_TRIANGLES(R) \
  __SPARSE_BANDS(R) __SPARSE_FILTERS(R) __SPARSE_CONVERSIONS(R) __SPARSE_SORTS(R)

/* The objects that are made without arguments, as O(create, destroy, type). */

#define __SPARSE_INFO(O, Name, name) O(cusparseCreate##Name##Info, cusparseDestroy##Name##Info, name##Info_t)
#define __SPARSE_STATE(O, name) O(name##_createDescr, name##_destroyDescr, name##Descr_t)
#define __SPARSE_SOLVER_OBJECTS(O) \
  __SPARSE_STATE(O, cusparseSpSV) __SPARSE_STATE(O, cusparseSpSM) \
  __SPARSE_INFO(O, Bsrsv2, bsrsv2) __SPARSE_INFO(O, Csrilu02, csrilu02) __SPARSE_INFO(O, Csric02, csric02) \
  __SPARSE_INFO(O, Bsrsm2, bsrsm2) __SPARSE_INFO(O, Bsrilu02, bsrilu02) __SPARSE_INFO(O, Bsric02, bsric02)
#define __SPARSE_OBJECTS(O) \
  O(cusparseCreateMatDescr, cusparseDestroyMatDescr, cusparseMatDescr_t) \
  __SPARSE_STATE(O, cusparseSpGEMM) __SPARSE_INFO(O, Csru2csr, csru2csr) __SPARSE_SOLVER_OBJECTS(O)
/* clang-format on */

#endif
