/* The types of pointers to the functions of cudaGL.h, for use with cuGetProcAddress. */
#ifndef CUDAGLTYPEDEFS_H
#define CUDAGLTYPEDEFS_H

#include "cudaGL.h"

#include "cocl_api/cudaGL_pointers.inc"

#endif
