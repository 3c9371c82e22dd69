/* Sharing with VDPAU in the driver API. Each function returns "not supported". */
#ifndef CUDAVDPAU_H
#define CUDAVDPAU_H

#include <vdpau/vdpau.h>

#include "cuda.h"

#include "cocl_api/cudaVDPAU_functions.inc"

#endif
