// Symbol versions, by which one name means CUDA 12's function in libcocl and CUDA 13's in libcudart.so.13.
#pragma once

#include <dlfcn.h>

// Starts the definition of CUDA 13's function of this name. The parameters and the body follow.
#define CUDA_13_FUNCTION(name)                               \
  asm(".symver in13_" #name ", " #name "@@libcudart.so.13"); \
  extern "C" cudaError_t in13_##name

// libcocl's function of this name, with the type of `model`. GNU ld writes a damaged file if a library defines one
// version of a name and refers to another, so the loader is asked.
#define IN_CUDA_12(name, model) reinterpret_cast<decltype(&(model))>(dlvsym(RTLD_DEFAULT, #name, "libcudart.so.12"))
