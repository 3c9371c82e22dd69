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
  X(NVRTC_ERROR_INTERNAL_ERROR)                        \
  X(NVRTC_ERROR_TIME_FILE_WRITE_FAILED)                \
  X(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED)               \
  X(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED)             \
  X(NVRTC_ERROR_PCH_CREATE)                            \
  X(NVRTC_ERROR_CANCELLED)

#define COCL_ENUMERATOR(name) name,
typedef enum { COCL_NVRTC_RESULTS(COCL_ENUMERATOR) } nvrtcResult;
#undef COCL_ENUMERATOR

typedef struct _nvrtcProgram* nvrtcProgram;

#include "cocl_api/nvrtc_functions.inc"

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>

#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info& type, std::string* name) {
  char* demangled = abi::__cxa_demangle(type.name(), 0, 0, 0);
  if (!demangled) return NVRTC_ERROR_INTERNAL_ERROR;
  *name = demangled;
  free(demangled);
  return NVRTC_SUCCESS;
}

/* typeid drops the qualifiers and the reference of a type, but not those of a template's argument. */
template <class T>
struct __cocl_type_holder {};

template <class T>
nvrtcResult nvrtcGetTypeName(std::string* name) {
  std::string holder;
  const nvrtcResult result = nvrtcGetTypeName(typeid(__cocl_type_holder<T>), &holder);
  if (result != NVRTC_SUCCESS) return result;
  const size_t start = holder.find('<') + 1;
  *name = holder.substr(start, holder.rfind('>') - start);
  return NVRTC_SUCCESS;
}
#endif

#endif
