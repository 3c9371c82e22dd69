/* cuFFT's plans with explicit element types, and callbacks. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cudalibxt.h"
#include "cufft.h"

typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT,
  CUFFT_XT_FORMAT_OUTPUT,
  CUFFT_XT_FORMAT_INPLACE,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED,
  CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
  CUFFT_XT_FORMAT_DISTRIBUTED_INPUT,
  CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT,
  CUFFT_FORMAT_UNDEFINED
} cufftXtSubFormat;

typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE,
  CUFFT_COPY_DEVICE_TO_HOST,
  CUFFT_COPY_DEVICE_TO_DEVICE,
  CUFFT_COPY_UNDEFINED
} cufftXtCopyType;

typedef enum cufftXtQueryType_t { CUFFT_QUERY_1D_FACTORS, CUFFT_QUERY_UNDEFINED } cufftXtQueryType;

typedef struct cufftXt1dFactors_t {
  long long size, stringCount, stringLength, substringLength, factor1, factor2;
  long long stringMask, substringMask, factor1Mask, factor2Mask;
  int stringShift, substringShift, factor1Shift, factor2Shift;
} cufftXt1dFactors;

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

#define COCL_CUFFT_CALLBACK_PAIR(prefix, letter, Element, Offset)                               \
  typedef Element (*prefix##Load##letter)(void* data, Offset offset, void* info, void* shared); \
  typedef void (*prefix##Store##letter)(void* data, Offset offset, Element value, void* info, void* shared);
#define COCL_CUFFT_CALLBACKS(letter, Element)                      \
  COCL_CUFFT_CALLBACK_PAIR(cufftCallback, letter, Element, size_t) \
  COCL_CUFFT_CALLBACK_PAIR(cufftJITCallback, letter, Element, unsigned long long)
COCL_CUFFT_CALLBACKS(C, cufftComplex)
COCL_CUFFT_CALLBACKS(Z, cufftDoubleComplex)
COCL_CUFFT_CALLBACKS(R, cufftReal)
COCL_CUFFT_CALLBACKS(D, cufftDoubleReal)
#undef COCL_CUFFT_CALLBACK_PAIR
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

cufftResult cufftXtSetCallback(cufftHandle plan, void** routines, cufftXtCallbackType type, void** infos);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
cufftResult __cufftXtSetJITCallback_12_7(cufftHandle plan, const char* name, const void* image, size_t imageBytes,
                                         cufftXtCallbackType type, void** infos);

#define COCL_UNSUPPORTED(name, ...) cufftResult name(__VA_ARGS__);
#include "cocl/unsupported/cufftXt.def"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop

#ifndef CUFFT_NO_INLINE
static inline cufftResult cufftXtSetJITCallback(cufftHandle plan, const char* name, const void* image,
                                                size_t imageBytes, cufftXtCallbackType type, void** infos) {
  return __cufftXtSetJITCallback_12_7(plan, name, image, imageBytes, type, infos);
}
#endif

#ifdef __cplusplus
}
#endif

#endif
