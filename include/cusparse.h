/* cuSPARSE. This file has the functions for handles and descriptors, and cocl/cusparse_routines.h those that compute.
 */
#ifndef CUSPARSE_H_
#define CUSPARSE_H_

#include <stdint.h>
#include <stdio.h>

#include "cocl/cusparse_routines.h"
#include "cocl/cusparse_types.h"
#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "library_types.h"
#ifdef __cplusplus
#include "cuda_fp16.h"
#endif

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 5
#define CUSPARSE_VER_PATCH 8
#define CUSPARSE_VER_BUILD 93
#define CUSPARSE_VERSION (CUSPARSE_VER_MAJOR * 1000 + CUSPARSE_VER_MINOR * 100 + CUSPARSE_VER_PATCH)

#ifndef CUSPARSEAPI
#define CUSPARSEAPI
#endif

#ifdef __cplusplus
extern "C" {
#endif

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int* version);
cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int* value);
const char* cusparseGetErrorName(cusparseStatus_t status);
const char* cusparseGetErrorString(cusparseStatus_t status);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t* stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t* mode);

/* The descriptor of the routines that are named by type */

cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t descriptor, cusparseMatrixType_t type);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t descriptor, cusparseFillMode_t mode);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t descriptor, cusparseDiagType_t type);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t descriptor, cusparseIndexBase_t base);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t descriptor);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t descriptor);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t descriptor);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t descriptor);

/* The descriptors of the generic API. Each function of this macro has a form for constant data too. */

#define __SPARSE_DESCRIPTORS(Const, Void)                                                                             \
  cusparseStatus_t cusparseCreate##Const##SpVec(cusparse##Const##SpVecDescr_t* vector, int64_t size, int64_t nnz,     \
                                                Void* indices, Void* values, cusparseIndexType_t indexType,           \
                                                cusparseIndexBase_t base, cudaDataType type);                         \
  cusparseStatus_t cusparse##Const##SpVecGet(cusparse##Const##SpVecDescr_t vector, int64_t* size, int64_t* nnz,       \
                                             Void** indices, Void** values, cusparseIndexType_t* indexType,           \
                                             cusparseIndexBase_t* base, cudaDataType* type);                          \
  cusparseStatus_t cusparse##Const##SpVecGetValues(cusparse##Const##SpVecDescr_t vector, Void** values);              \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t* vector, int64_t size, Void* values,    \
                                                cudaDataType type);                                                   \
  cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t vector, int64_t* size, Void** values,      \
                                             cudaDataType* type);                                                     \
  cusparseStatus_t cusparse##Const##DnVecGetValues(cusparse##Const##DnVecDescr_t vector, Void** values);              \
  cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t* matrix, int64_t rows, int64_t columns, \
                                                int64_t ld, Void* values, cudaDataType type, cusparseOrder_t order);  \
  cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t matrix, int64_t* rows, int64_t* columns,   \
                                             int64_t* ld, Void** values, cudaDataType* type, cusparseOrder_t* order); \
  cusparseStatus_t cusparse##Const##DnMatGetValues(cusparse##Const##DnMatDescr_t matrix, Void** values);              \
  cusparseStatus_t cusparse##Const##SpMatGetValues(cusparse##Const##SpMatDescr_t matrix, Void** values);              \
  __SPARSE_COMPRESSED(Const, Void, Csr)                                                                               \
  __SPARSE_COMPRESSED(Const, Void, Csc)                                                                               \
  cusparseStatus_t cusparseCreate##Const##Coo(                                                                        \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t nnz, Void* rowIndices,            \
      Void* columnIndices, Void* values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type); \
  cusparseStatus_t cusparse##Const##CooGet(cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns,     \
                                           int64_t* nnz, Void** rowIndices, Void** columnIndices, Void** values,      \
                                           cusparseIndexType_t* indexType, cusparseIndexBase_t* base,                 \
                                           cudaDataType* type);                                                       \
  cusparseStatus_t cusparseCreate##Const##Bsr(cusparse##Const##SpMatDescr_t* matrix, int64_t blockRows,               \
                                              int64_t blockColumns, int64_t blocks, int64_t blockHeight,              \
                                              int64_t blockWidth, Void* offsets, Void* indices, Void* values,         \
                                              cusparseIndexType_t offsetType, cusparseIndexType_t indexType,          \
                                              cusparseIndexBase_t base, cudaDataType type, cusparseOrder_t order);    \
  cusparseStatus_t cusparseCreate##Const##BlockedEll(                                                                 \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t blockSize, int64_t ellColumns,    \
      Void* indices, Void* values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);       \
  cusparseStatus_t cusparse##Const##BlockedEllGet(                                                                    \
      cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* blockSize, int64_t* ellColumns, \
      Void** indices, Void** values, cusparseIndexType_t* indexType, cusparseIndexBase_t* base, cudaDataType* type);  \
  cusparseStatus_t cusparseCreate##Const##SlicedEll(                                                                  \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t nnz, int64_t storedValues,        \
      int64_t sliceSize, Void* offsets, Void* indices, Void* values, cusparseIndexType_t offsetType,                  \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
#define __SPARSE_COMPRESSED(Const, Void, Format)                                                                       \
  cusparseStatus_t cusparseCreate##Const##Format(cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, \
                                                 int64_t nnz, Void* offsets, Void* indices, Void* values,              \
                                                 cusparseIndexType_t offsetType, cusparseIndexType_t indexType,        \
                                                 cusparseIndexBase_t base, cudaDataType type);                         \
  cusparseStatus_t cusparse##Const##Format##Get(cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, \
                                                int64_t* nnz, Void** offsets, Void** indices, Void** values,           \
                                                cusparseIndexType_t* offsetType, cusparseIndexType_t* indexType,       \
                                                cusparseIndexBase_t* base, cudaDataType* type);
__SPARSE_DESCRIPTORS(, void)
__SPARSE_DESCRIPTORS(Const, const void)

cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector);
cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector, cusparseIndexBase_t* base);
cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t vector, void* values);

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void* values);

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void* values);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count, int64_t stride);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* count, int64_t* stride);

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t* format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix, cusparseIndexBase_t* base);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* nnz);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void* values);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute,
                                           void* data, size_t bytes);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void* data,
                                           size_t bytes);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* rows, void* columns, void* values);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* count);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride,
                                            int64_t entryStride);
cusparseStatus_t cusparseBsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride,
                                            int64_t indexStride, int64_t valueStride);

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t descriptor, int64_t* products);

#define __SPARSE_DECLARE_OBJECT(create, destroy, Object) \
  cusparseStatus_t create(Object* object);               \
  cusparseStatus_t destroy(Object object);
__SPARSE_OBJECTS(__SPARSE_DECLARE_OBJECT)

#define __SPARSE_DECLARE(name, function, parameters) cusparseStatus_t name(cusparseHandle_t __BLAS_TYPES(parameters));
__SPARSE_ROUTINES(__SPARSE_DECLARE)

#define COCL_UNSUPPORTED(name, ...) cusparseStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cusparse.def"
#undef COCL_UNSUPPORTED

#ifdef __cplusplus
}
#endif

#endif
