/* NVTX names for the runtime API's objects. See nvToolsExt.h. */
#ifndef NVTOOLSEXT_CUDART_V3
#define NVTOOLSEXT_CUDART_V3

#include "../driver_types.h"
#include "nvToolsExt.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static __inline__ void nvtxNameCudaDeviceA(int device, const char* name) {}
static __inline__ void nvtxNameCudaDeviceW(int device, const wchar_t* name) {}
static __inline__ void nvtxNameCudaStreamA(cudaStream_t stream, const char* name) {}
static __inline__ void nvtxNameCudaStreamW(cudaStream_t stream, const wchar_t* name) {}
static __inline__ void nvtxNameCudaEventA(cudaEvent_t event, const char* name) {}
static __inline__ void nvtxNameCudaEventW(cudaEvent_t event, const wchar_t* name) {}

#pragma GCC diagnostic pop

#endif
