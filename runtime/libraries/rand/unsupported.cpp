#include "runtime/libraries/rand/failure.h"

#define COCL_UNSUPPORTED(name, ...) COCL_DEFINE_UNSUPPORTED(curandStatus_t, name, __VA_ARGS__)
#include <cocl/unsupported/curand.def>
