/* Marks for a profiler. No profiler attaches to cocl, so they have no effect. */
#ifndef __CUDA_PROFILER_API_H__
#define __CUDA_PROFILER_API_H__

#include "driver_types.h"

#include "cocl_api/cuda_profiler_api_functions.inc"

#endif
