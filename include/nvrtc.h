/* Compilation of CUDA source at run time. What it calls PTX or a cubin is cocl's module image. */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#define COCL_NVRTC_RESULTS(X)                          \
  X(NVRTC_SUCCESS)                                     \
  X(NVRTC_ERROR_OUT_OF_MEMORY)                         \
  X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)              \
  X(NVRTC_ERROR_INVALID_INPUT)                         \
  X(NVRTC_ERROR_INVALID_PROGRAM)                       \
  X(NVRTC_ERROR_INVALID_OPTION)                        \
  X(NVRTC_ERROR_COMPILATION)                           \
  X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)             \
  X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION) \
  X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)   \
  X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)             \
  X(NVRTC_ERROR_INTERNAL_ERROR)

#define COCL_ENUMERATOR(name) name,
typedef enum { COCL_NVRTC_RESULTS(COCL_ENUMERATOR) } nvrtcResult;
#undef COCL_ENUMERATOR

typedef struct _nvrtcProgram* nvrtcProgram;

#include "cocl_api/nvrtc_functions.inc"

#endif
