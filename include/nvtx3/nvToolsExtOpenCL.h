/* NVTX names for OpenCL's objects. See nvToolsExt.h. */
#ifndef NVTOOLSEXT_OPENCL_V3
#define NVTOOLSEXT_OPENCL_V3
#pragma GCC system_header

#include <CL/cl.h>

#include "nvToolsExt.h"

#define NVTX_RESOURCE_CLASS_OPENCL 6
typedef enum nvtxResourceOpenCLType_t {
  NVTX_RESOURCE_TYPE_OPENCL_DEVICE = NVTX_RESOURCE_MAKE_TYPE(OPENCL, 1),
  NVTX_RESOURCE_TYPE_OPENCL_CONTEXT,
  NVTX_RESOURCE_TYPE_OPENCL_COMMANDQUEUE,
  NVTX_RESOURCE_TYPE_OPENCL_MEMOBJECT,
  NVTX_RESOURCE_TYPE_OPENCL_SAMPLER,
  NVTX_RESOURCE_TYPE_OPENCL_PROGRAM,
  NVTX_RESOURCE_TYPE_OPENCL_EVENT
} nvtxResourceOpenCLType_t;

COCL_NVTX_NAMING(nvtxNameClDevice, cl_device_id)
COCL_NVTX_NAMING(nvtxNameClContext, cl_context)
COCL_NVTX_NAMING(nvtxNameClCommandQueue, cl_command_queue)
COCL_NVTX_NAMING(nvtxNameClMemObject, cl_mem)
COCL_NVTX_NAMING(nvtxNameClSampler, cl_sampler)
COCL_NVTX_NAMING(nvtxNameClProgram, cl_program)
COCL_NVTX_NAMING(nvtxNameClEvent, cl_event)

#define nvtxNameClDevice nvtxNameClDeviceA
#define nvtxNameClContext nvtxNameClContextA
#define nvtxNameClCommandQueue nvtxNameClCommandQueueA
#define nvtxNameClMemObject nvtxNameClMemObjectA
#define nvtxNameClSampler nvtxNameClSamplerA
#define nvtxNameClProgram nvtxNameClProgramA
#define nvtxNameClEvent nvtxNameClEventA

#endif
