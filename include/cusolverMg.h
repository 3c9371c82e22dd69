/* cuSOLVER for matrices that are spread over several devices. Nothing of it is supported. */
#ifndef CUSOLVERMG_H_
#define CUSOLVERMG_H_

#include <stdint.h>

#include "cusolverDn.h"

typedef struct cusolverMgContext* cusolverMgHandle_t;
typedef void* cudaLibMgGrid_t;
typedef void* cudaLibMgMatrixDesc_t;
typedef enum { CUDALIBMG_GRID_MAPPING_COL_MAJOR, CUDALIBMG_GRID_MAPPING_ROW_MAJOR } cusolverMgGridMapping_t;

#ifdef __cplusplus
extern "C" {
#endif

#define COCL_UNSUPPORTED(name, ...) cusolverStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cusolverMg.def"
#undef COCL_UNSUPPORTED

#ifdef __cplusplus
}
#endif

#endif
