/* Marks for a profiler, in the driver API. No profiler attaches to cocl, so they have no effect. */
#ifndef cuda_profiler_H
#define cuda_profiler_H

#include "cuda.h"

typedef enum CUoutput_mode_enum { CU_OUT_KEY_VALUE_PAIR = 0, CU_OUT_CSV = 1 } CUoutput_mode;

#include "cocl_api/cudaProfiler_functions.inc"

#endif
