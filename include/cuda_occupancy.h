/* Thrust includes this header and uses nothing in it. The occupancy functions of the runtime API are in
 * cuda_runtime.h; the stand-alone calculator, cudaOcc*, is absent. */
#ifndef __CUDA_OCCUPANCY_H__
#define __CUDA_OCCUPANCY_H__

#include "cuda_runtime.h"

#endif
