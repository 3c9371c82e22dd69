/* The separate steps of cuSOLVER's sparse factorisations. None is supported. */
#ifndef CUSOLVERSP_LOWLEVEL_PREVIEW_H_
#define CUSOLVERSP_LOWLEVEL_PREVIEW_H_

#include "cusolverSp.h"

typedef struct csrluInfoHost* csrluInfoHost_t;
typedef struct csrqrInfoHost* csrqrInfoHost_t;
typedef struct csrcholInfoHost* csrcholInfoHost_t;
typedef struct csrcholInfo* csrcholInfo_t;

#ifdef __cplusplus
extern "C" {
#endif

#define COCL_UNSUPPORTED(name, ...) cusolverStatus_t name(__VA_ARGS__);
#include "cocl/unsupported/cusolverSp_LOWLEVEL_PREVIEW.def"
#undef COCL_UNSUPPORTED

#ifdef __cplusplus
}
#endif

#endif
