/* cuBLAS under the names of its symbols. Programs include cublas_v2.h; cocl/cublas_routines.h lists the routines. */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_

#include <stddef.h>
#include <stdint.h>

#include "cocl/cublas_routines.h"
#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "driver_types.h"
#include "library_types.h"

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 8
#define CUBLAS_VER_PATCH 4
#define CUBLAS_VER_BUILD 1
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

#ifndef CUBLASAPI
#define CUBLASAPI
#endif
#ifndef CUBLASWINAPI
#define CUBLASWINAPI
#endif

typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2, CUBLAS_OP_CONJG } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO0,
  CUBLAS_GEMM_ALGO1,
  CUBLAS_GEMM_ALGO2,
  CUBLAS_GEMM_ALGO3,
  CUBLAS_GEMM_ALGO4,
  CUBLAS_GEMM_ALGO5,
  CUBLAS_GEMM_ALGO6,
  CUBLAS_GEMM_ALGO7,
  CUBLAS_GEMM_ALGO8,
  CUBLAS_GEMM_ALGO9,
  CUBLAS_GEMM_ALGO10,
  CUBLAS_GEMM_ALGO11,
  CUBLAS_GEMM_ALGO12,
  CUBLAS_GEMM_ALGO13,
  CUBLAS_GEMM_ALGO14,
  CUBLAS_GEMM_ALGO15,
  CUBLAS_GEMM_ALGO16,
  CUBLAS_GEMM_ALGO17,
  CUBLAS_GEMM_ALGO18,
  CUBLAS_GEMM_ALGO19,
  CUBLAS_GEMM_ALGO20,
  CUBLAS_GEMM_ALGO21,
  CUBLAS_GEMM_ALGO22,
  CUBLAS_GEMM_ALGO23,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO0_TENSOR_OP,
  CUBLAS_GEMM_ALGO1_TENSOR_OP,
  CUBLAS_GEMM_ALGO2_TENSOR_OP,
  CUBLAS_GEMM_ALGO3_TENSOR_OP,
  CUBLAS_GEMM_ALGO4_TENSOR_OP,
  CUBLAS_GEMM_ALGO5_TENSOR_OP,
  CUBLAS_GEMM_ALGO6_TENSOR_OP,
  CUBLAS_GEMM_ALGO7_TENSOR_OP,
  CUBLAS_GEMM_ALGO8_TENSOR_OP,
  CUBLAS_GEMM_ALGO9_TENSOR_OP,
  CUBLAS_GEMM_ALGO10_TENSOR_OP,
  CUBLAS_GEMM_ALGO11_TENSOR_OP,
  CUBLAS_GEMM_ALGO12_TENSOR_OP,
  CUBLAS_GEMM_ALGO13_TENSOR_OP,
  CUBLAS_GEMM_ALGO14_TENSOR_OP,
  CUBLAS_GEMM_ALGO15_TENSOR_OP
} cublasGemmAlgo_t;

typedef enum {
  CUBLAS_DEFAULT_MATH = 0,
  CUBLAS_TENSOR_OP_MATH = 1,
  CUBLAS_PEDANTIC_MATH = 2,
  CUBLAS_TF32_TENSOR_OP_MATH = 3,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC = 65,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC = 71,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32I_PEDANTIC = 73,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

typedef cudaDataType cublasDataType_t;
typedef struct cublasContext* cublasHandle_t;
typedef void (*cublasLogCallback)(const char* message);

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int* version);
cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value);
size_t cublasGetCudartVersion(void);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void* workspace, size_t bytes);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count);
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int* count);

void cublasXerbla(const char* routine, int parameter);

#define COCL_UNSUPPORTED(name, ...) cublasStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cublas_api.def"
#undef COCL_UNSUPPORTED

/* Set copies from the host to the device, and Get copies back. */
#define __BLAS_TRANSFERS(name, suffix, Int)                                                                            \
  cublasStatus_t name##Vector##suffix(Int n, Int elemSize, const void* x, Int incx, void* y, Int incy);                \
  cublasStatus_t name##VectorAsync##suffix(Int n, Int elemSize, const void* x, Int incx, void* y, Int incy,            \
                                           cudaStream_t stream);                                                       \
  cublasStatus_t name##Matrix##suffix(Int rows, Int cols, Int elemSize, const void* a, Int lda, void* b, Int ldb);     \
  cublasStatus_t name##MatrixAsync##suffix(Int rows, Int cols, Int elemSize, const void* a, Int lda, void* b, Int ldb, \
                                           cudaStream_t stream);
__BLAS_TRANSFERS(cublasSet, , int)
__BLAS_TRANSFERS(cublasGet, , int)
__BLAS_TRANSFERS(cublasSet, _64, int64_t)
__BLAS_TRANSFERS(cublasGet, _64, int64_t)

#define __BLAS_PROTOTYPE(name, parameters) cublasStatus_t name(cublasHandle_t __BLAS_TYPES(parameters))
#define __BLAS_DECLARE(prefix, stem, parameters) __BLAS_PROTOTYPE(prefix##stem, parameters);
#define __BLAS_DECLARE_V2(prefix, stem, parameters) __BLAS_PROTOTYPE(prefix##stem##_v2, parameters);
#define __BLAS_DECLARE_64(prefix, stem, parameters) __BLAS_PROTOTYPE(prefix##stem##_64, parameters);
#define __BLAS_DECLARE_V2_64(prefix, stem, parameters) __BLAS_PROTOTYPE(prefix##stem##_v2_64, parameters);
__BLAS_WITH_64_BIT_FORMS(__BLAS_DECLARE_V2, __BLAS_DECLARE, int)
__BLAS_WITH_64_BIT_FORMS(__BLAS_DECLARE_V2_64, __BLAS_DECLARE_64, int64_t)
__BLAS_WITHOUT_64_BIT_FORMS(__BLAS_DECLARE_V2, __BLAS_DECLARE)

#ifdef __cplusplus
}

/* Before CUDA 11 a data type named the precision of the computation. C++ programs may still pass one. */
struct __cublasPrecision {
  __cublasPrecision(cudaDataType type) : __type(type) {}
  operator cublasComputeType_t() const {
    if (__type == CUDA_R_16F) return CUBLAS_COMPUTE_16F;
    if (__type == CUDA_R_32F || __type == CUDA_C_32F) return CUBLAS_COMPUTE_32F;
    if (__type == CUDA_R_64F || __type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
    return __type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : cublasComputeType_t();
  }
  cudaDataType __type;
};
#define __BLAS_NAME_CURRENT_FORM(prefix, stem, parameters) \
  typedef __BLAS_PROTOTYPE((*__##prefix##stem##_t), parameters);
#define __BLAS_OVERLOAD(prefix, stem, parameters)                                                    \
  static inline cublasStatus_t prefix##stem(cublasHandle_t __handle __BLAS_PARAMETERS(parameters)) { \
    return static_cast<__##prefix##stem##_t>(prefix##stem)(__handle __BLAS_ARGUMENTS(parameters));   \
  }
__BLAS_GEMM_EX(__BLAS_NAME_CURRENT_FORM, int, cublasComputeType_t)
__BLAS_GEMM_EX(__BLAS_OVERLOAD, int, __cublasPrecision)
#endif

#endif
