/* NVTX names for the driver API's objects. See nvToolsExt.h. */
#ifndef NVTOOLSEXT_CUDA_V3
#define NVTOOLSEXT_CUDA_V3

#include "../cuda.h"
#include "nvToolsExt.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static __inline__ void nvtxNameCuDeviceA(CUdevice device, const char* name) {}
static __inline__ void nvtxNameCuDeviceW(CUdevice device, const wchar_t* name) {}
static __inline__ void nvtxNameCuContextA(CUcontext context, const char* name) {}
static __inline__ void nvtxNameCuContextW(CUcontext context, const wchar_t* name) {}
static __inline__ void nvtxNameCuStreamA(CUstream stream, const char* name) {}
static __inline__ void nvtxNameCuStreamW(CUstream stream, const wchar_t* name) {}
static __inline__ void nvtxNameCuEventA(CUevent event, const char* name) {}
static __inline__ void nvtxNameCuEventW(CUevent event, const wchar_t* name) {}

#pragma GCC diagnostic pop

#endif
