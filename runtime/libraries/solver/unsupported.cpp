// The functions that answer "not supported".
#include <cusolverDn.h>
#include <cusolverMg.h>
#include <cusolverRf.h>
#include <cusolverSp.h>
#include <cusolverSp_LOWLEVEL_PREVIEW.h>

#include "runtime/libraries/solver/status.h"

#define COCL_UNSUPPORTED(name, ...) COCL_DEFINE_UNSUPPORTED(cusolverStatus_t, name, __VA_ARGS__)
#include "cocl/unsupported/cusolverDn.def"
#include "cocl/unsupported/cusolverMg.def"
#include "cocl/unsupported/cusolverRf.def"
#include "cocl/unsupported/cusolverSp.def"
#include "cocl/unsupported/cusolverSp_LOWLEVEL_PREVIEW.def"
