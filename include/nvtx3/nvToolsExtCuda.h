/* NVTX names for the driver API's objects. See nvToolsExt.h. */
#ifndef NVTOOLSEXT_CUDA_V3
#define NVTOOLSEXT_CUDA_V3
#pragma GCC system_header

#include "../cuda.h"
#include "nvToolsExt.h"

#define NVTX_RESOURCE_CLASS_CUDA 4
typedef enum nvtxResourceCUDAType_t {
  NVTX_RESOURCE_TYPE_CUDA_DEVICE = NVTX_RESOURCE_MAKE_TYPE(CUDA, 1),
  NVTX_RESOURCE_TYPE_CUDA_CONTEXT,
  NVTX_RESOURCE_TYPE_CUDA_STREAM,
  NVTX_RESOURCE_TYPE_CUDA_EVENT
} nvtxResourceCUDAType_t;

COCL_NVTX_NAMING(nvtxNameCuDevice, CUdevice)
COCL_NVTX_NAMING(nvtxNameCuContext, CUcontext)
COCL_NVTX_NAMING(nvtxNameCuStream, CUstream)
COCL_NVTX_NAMING(nvtxNameCuEvent, CUevent)

#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA

#endif
