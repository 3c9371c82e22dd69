/* The types of pointers to the functions of cudaEGL.h, for use with cuGetProcAddress. */
#ifndef CUDAEGLTYPEDEFS_H
#define CUDAEGLTYPEDEFS_H

#include "cudaEGL.h"

#include "cocl_api/cudaEGL_pointers.inc"

#endif
