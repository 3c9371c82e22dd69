/* The name that NVTX 2 had for this header, and what NVTX 3 dropped. */
#ifndef NVTOOLSEXT_H_
#define NVTOOLSEXT_H_

#include "nvtx3/nvToolsExt.h"

#define NVTX_INITIALIZATION_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxInitializationAttributes_t))

typedef enum nvtxInitializationMode_t {
  NVTX_INITIALIZATION_MODE_UNKNOWN,
  NVTX_INITIALIZATION_MODE_CALLBACK_V1,
  NVTX_INITIALIZATION_MODE_CALLBACK_V2,
  NVTX_INITIALIZATION_MODE_SIZE
} nvtxInitializationMode_t;

typedef struct nvtxInitializationAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t mode;
  void (*fnptr)(void);
} nvtxInitializationAttributes_v2, nvtxInitializationAttributes_t;

#endif
