// Defines the functions that the library lacks.
#include "runtime/libraries/sparse/api/entry.h"

#define COCL_UNSUPPORTED(name, ...) COCL_DEFINE_UNSUPPORTED(cusparseStatus_t, name, __VA_ARGS__)
#include "cocl/unsupported/cusparse.def"
