/* cuBLASXt: products of matrices that may be in host memory. */
#ifndef CUBLAS_XT_H_
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext* cublasXtHandle_t;
typedef enum { CUBLASXT_PINNING_DISABLED, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;
typedef enum { CUBLASXT_FLOAT, CUBLASXT_DOUBLE, CUBLASXT_COMPLEX, CUBLASXT_DOUBLECOMPLEX } cublasXtOpType_t;
typedef enum {
  CUBLASXT_GEMM,
  CUBLASXT_SYRK,
  CUBLASXT_HERK,
  CUBLASXT_SYMM,
  CUBLASXT_HEMM,
  CUBLASXT_TRSM,
  CUBLASXT_SYR2K,
  CUBLASXT_HER2K,
  CUBLASXT_SPMM,
  CUBLASXT_SYRKX,
  CUBLASXT_HERKX,
  CUBLASXT_TRMM,
  CUBLASXT_ROUTINE_MAX
} cublasXtBlasOp_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int size);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* size);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode);
cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t* mode);

#define __BLAS_XT_GEMM(T) __BLAS_GEMM(size_t, T, __BLAS_MATRIX, const T, T)
cublasStatus_t cublasXtSgemm(cublasXtHandle_t __BLAS_TYPES(__BLAS_XT_GEMM(float)));
cublasStatus_t cublasXtDgemm(cublasXtHandle_t __BLAS_TYPES(__BLAS_XT_GEMM(double)));
cublasStatus_t cublasXtCgemm(cublasXtHandle_t __BLAS_TYPES(__BLAS_XT_GEMM(cuComplex)));
cublasStatus_t cublasXtZgemm(cublasXtHandle_t __BLAS_TYPES(__BLAS_XT_GEMM(cuDoubleComplex)));

#define COCL_UNSUPPORTED(name, ...) cublasStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cublasXt.def"
#undef COCL_UNSUPPORTED

#ifdef __cplusplus
}
#endif

#endif
