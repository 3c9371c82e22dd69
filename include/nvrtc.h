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

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

const char* nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int* major, int* minor);
nvrtcResult nvrtcGetNumSupportedArchs(int* count);
nvrtcResult nvrtcGetSupportedArchs(int* architectures);
nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int headerCount,
                               const char* const* headers, const char* const* headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char* const* options);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name);
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
