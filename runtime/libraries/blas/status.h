// How the library fails, for the files that include no cuBLAS header.
#pragma once

#include "runtime/libraries/common/status.h"

namespace cocl::blas {

using library::at;
using library::check;
using library::invalidValue;
using library::require;
using library::unsupported;

}  // namespace cocl::blas
