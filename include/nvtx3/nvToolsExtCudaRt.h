/* NVTX names for the runtime API's objects. See nvToolsExt.h. */
#ifndef NVTOOLSEXT_CUDART_V3
#define NVTOOLSEXT_CUDART_V3
#pragma GCC system_header

#include "../cuda.h"
#include "../driver_types.h"
#include "nvToolsExt.h"

#define NVTX_RESOURCE_CLASS_CUDART 5
typedef enum nvtxResourceCUDARTType_t {
  NVTX_RESOURCE_TYPE_CUDART_DEVICE = NVTX_RESOURCE_MAKE_TYPE(CUDART, 0),
  NVTX_RESOURCE_TYPE_CUDART_STREAM,
  NVTX_RESOURCE_TYPE_CUDART_EVENT
} nvtxResourceCUDARTType_t;

COCL_NVTX_NAMING(nvtxNameCudaDevice, int)
COCL_NVTX_NAMING(nvtxNameCudaStream, cudaStream_t)
COCL_NVTX_NAMING(nvtxNameCudaEvent, cudaEvent_t)

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

#endif
