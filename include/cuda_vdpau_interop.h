/* Sharing with VDPAU in the runtime API. Each function returns "not supported". */
#ifndef __CUDA_VDPAU_INTEROP_H__
#define __CUDA_VDPAU_INTEROP_H__

#include <vdpau/vdpau.h>

#include "cuda_runtime_api.h"

#include "cocl_api/cuda_vdpau_interop_functions.inc"

#endif
