/* cuSOLVER for sparse matrices. */
#ifndef CUSOLVERSP_H_
#define CUSOLVERSP_H_

#include "cublas_v2.h"
#include "cusolver_common.h"
#include "cusparse.h"

typedef struct cusolverSpContext* cusolverSpHandle_t;
typedef struct csrqrInfo* csrqrInfo_t;

#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t* handle);
cusolverStatus_t cusolverSpDestroy(cusolverSpHandle_t handle);
cusolverStatus_t cusolverSpSetStream(cusolverSpHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverSpGetStream(cusolverSpHandle_t handle, cudaStream_t* stream);

#define __SOLVER_CSR_PARAMETERS(T) \
  int nnz, cusparseMatDescr_t descr, const T *values, const int *rowStarts, const int *columns

/* The forms whose names end in Host take all their arrays from host memory. */
#define __SOLVER_SPARSE_SOLVER(name, T, R)                                                                            \
  cusolverStatus_t name(cusolverSpHandle_t handle, int m, __SOLVER_CSR_PARAMETERS(T), const T* b, R tol, int reorder, \
                        T* x, int* singularity);
#define __SOLVER_SPARSE_EIGENVALUE(name, T, R)                                                                        \
  cusolverStatus_t name(cusolverSpHandle_t handle, int m, __SOLVER_CSR_PARAMETERS(T), T mu0, const T* x0, int maxite, \
                        R tol, T* mu, T* x);
#define __SOLVER_SPARSE(p, T, R)                                                                                      \
  __SOLVER_SPARSE_SOLVER(p##csrlsvluHost, T, R)                                                                       \
  __SOLVER_SPARSE_SOLVER(p##csrlsvqr, T, R)                                                                           \
  __SOLVER_SPARSE_SOLVER(p##csrlsvqrHost, T, R)                                                                       \
  __SOLVER_SPARSE_SOLVER(p##csrlsvchol, T, R)                                                                         \
  __SOLVER_SPARSE_SOLVER(p##csrlsvcholHost, T, R)                                                                     \
  __SOLVER_SPARSE_EIGENVALUE(p##csreigvsi, T, R)                                                                      \
  __SOLVER_SPARSE_EIGENVALUE(p##csreigvsiHost, T, R)                                                                  \
  cusolverStatus_t p##csrqrBufferInfoBatched(cusolverSpHandle_t handle, int m, int n, __SOLVER_CSR_PARAMETERS(T),     \
                                             int batchSize, csrqrInfo_t info, size_t* internalBytes,                  \
                                             size_t* workspaceBytes);                                                 \
  cusolverStatus_t p##csrqrsvBatched(cusolverSpHandle_t handle, int m, int n, __SOLVER_CSR_PARAMETERS(T), const T* b, \
                                     T* x, int batchSize, csrqrInfo_t info, void* workspace);
__SOLVER_SPARSE(cusolverSpS, float, float)
__SOLVER_SPARSE(cusolverSpD, double, double)
__SOLVER_SPARSE(cusolverSpC, cuComplex, float)
__SOLVER_SPARSE(cusolverSpZ, cuDoubleComplex, double)

cusolverStatus_t cusolverSpCreateCsrqrInfo(csrqrInfo_t* info);
cusolverStatus_t cusolverSpDestroyCsrqrInfo(csrqrInfo_t info);
cusolverStatus_t cusolverSpXcsrqrAnalysisBatched(cusolverSpHandle_t handle, int m, int n, int nnz,
                                                 cusparseMatDescr_t descr, const int* rowStarts, const int* columns,
                                                 csrqrInfo_t info);

#define COCL_UNSUPPORTED(name, ...) cusolverStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cusolverSp.def"
#undef COCL_UNSUPPORTED

#ifdef __cplusplus
}
#endif

#endif
