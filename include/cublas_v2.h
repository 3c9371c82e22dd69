/* cuBLAS. The routines are listed in cocl/cublas_routines.h. */
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names to different functions, so a file can include only one of them"
#endif

#include "cublas_api.h"

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2

#ifdef __cplusplus
extern "C" {
#endif

/* cublasSgemm names the symbol cublasSgemm_v2, and so on. */
#define __BLAS_ALIAS(prefix, stem, parameters) __BLAS_PROTOTYPE(prefix##stem, parameters) __asm__(#prefix #stem "_v2");
#define __BLAS_ALIAS_64(prefix, stem, parameters) \
  __BLAS_PROTOTYPE(prefix##stem##_64, parameters) __asm__(#prefix #stem "_v2_64");
#define __BLAS_NO_ALIAS(prefix, stem, parameters)
__BLAS_WITH_64_BIT_FORMS(__BLAS_ALIAS, __BLAS_NO_ALIAS, int)
__BLAS_WITH_64_BIT_FORMS(__BLAS_ALIAS_64, __BLAS_NO_ALIAS, int64_t)
__BLAS_WITHOUT_64_BIT_FORMS(__BLAS_ALIAS, __BLAS_NO_ALIAS)

#ifdef __cplusplus
}
#endif

#endif
