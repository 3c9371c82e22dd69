/* What the runtime and driver headers share. */
#ifndef COCL_API_BASE_H
#define COCL_API_BASE_H

#include <stddef.h>

#ifdef __cplusplus
#define COCL_DEFAULT(value) = value
#else
#define COCL_DEFAULT(value)
#endif

/* Makes calls of `name` reach the entry point for which stream 0 is the thread's own stream. */
#define COCL_PRAGMA(words) _Pragma(#words)
#define COCL_USE_PER_THREAD_STREAM(name) COCL_PRAGMA(redefine_extname name name##_ptsz)

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

#endif
