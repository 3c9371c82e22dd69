/* The types of pointers to the functions of cudaProfiler.h, for use with cuGetProcAddress. */
#ifndef CUDAPROFILERTYPEDEFS_H
#define CUDAPROFILERTYPEDEFS_H

#include "cudaProfiler.h"

#include "cocl_api/cudaProfiler_pointers.inc"

#endif
