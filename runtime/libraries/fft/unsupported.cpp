#include <cufftXt.h>

#include "runtime/libraries/fft/failure.h"

#define COCL_UNSUPPORTED(name, ...) COCL_DEFINE_UNSUPPORTED(cufftResult, name, __VA_ARGS__)
#include <cocl/unsupported/cufftXt.def>
