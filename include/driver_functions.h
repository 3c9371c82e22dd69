/* Constructors for the structures that describe a copy. */
#ifndef __DRIVER_FUNCTIONS_H__
#define __DRIVER_FUNCTIONS_H__

#include "driver_types.h"

static __inline__ struct cudaPitchedPtr make_cudaPitchedPtr(void* ptr, size_t pitch, size_t xsize, size_t ysize) {
  const struct cudaPitchedPtr made = {ptr, pitch, xsize, ysize};
  return made;
}

static __inline__ struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  const struct cudaPos made = {x, y, z};
  return made;
}

static __inline__ struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  const struct cudaExtent made = {width, height, depth};
  return made;
}

#endif
