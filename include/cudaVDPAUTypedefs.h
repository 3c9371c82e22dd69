/* The types of pointers to the functions of cudaVDPAU.h, for use with cuGetProcAddress. */
#ifndef CUDAVDPAUTYPEDEFS_H
#define CUDAVDPAUTYPEDEFS_H

#include "cudaVDPAU.h"

#include "cocl_api/cudaVDPAU_pointers.inc"

#endif
