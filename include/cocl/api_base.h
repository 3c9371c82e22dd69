/* What the runtime and driver headers share. */
#ifndef COCL_API_BASE_H
#define COCL_API_BASE_H

#include <stddef.h>

#ifdef __cplusplus
#define COCL_DEFAULT(value) = value
#else
#define COCL_DEFAULT(value)
#endif

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

#endif
