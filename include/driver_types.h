/* The types and constants of the runtime API. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include <limits.h>

#include "cocl/api_base.h"
#include "host_defines.h"
#include "vector_types.h"

#ifndef CUDARTAPI
#define CUDARTAPI
#endif
#define CUDART_CB

/* Each part needs those before it. */
/* clang-format off */
#include "cocl/runtime/handles.h"
#include "cocl/runtime/device.h"
#include "cocl/runtime/memory.h"
#include "cocl/runtime/texture.h"
#include "cocl/runtime/copy.h"
#include "cocl/runtime/stream.h"
#include "cocl/runtime/launch.h"
#include "cocl/runtime/module.h"
#include "cocl/runtime/external.h"
#include "cocl/runtime/graph.h"
/* clang-format on */

#endif
