/* cuFFT's plans with explicit element types, for one device. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cuda_runtime.h"
#include "cufft.h"

typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL,
  CUFFT_WORKAREA_USER,
  CUFFT_WORKAREA_PERFORMANCE
} cufftXtWorkAreaPolicy;

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

#define COCL_CUFFT_CALLBACKS(letter, Element)                                                        \
  typedef Element (*cufftCallbackLoad##letter)(void* data, size_t offset, void* info, void* shared); \
  typedef void (*cufftCallbackStore##letter)(void* data, size_t offset, Element value, void* info, void* shared);
COCL_CUFFT_CALLBACKS(C, cufftComplex)
COCL_CUFFT_CALLBACKS(Z, cufftDoubleComplex)
COCL_CUFFT_CALLBACKS(R, cufftReal)
COCL_CUFFT_CALLBACKS(D, cufftDoubleReal)
#undef COCL_CUFFT_CALLBACKS

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                long long idist, cudaDataType inputType, long long* onembed, long long ostride,
                                long long odist, cudaDataType outputType, long long batch, size_t* workSize,
                                cudaDataType executionType);
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                               long long idist, cudaDataType inputType, long long* onembed, long long ostride,
                               long long odist, cudaDataType outputType, long long batch, size_t* workSize,
                               cudaDataType executionType);
cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction);
cufftResult cufftXtSetWorkArea(cufftHandle plan, void** workAreas);

/* These return CUFFT_NOT_SUPPORTED. */
cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int* devices);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy, size_t* workSize);
cufftResult cufftXtSetCallback(cufftHandle plan, void** routines, cufftXtCallbackType type, void** infos);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
