// The names and descriptions of both APIs' status codes, from include/cocl/errors.def.
#pragma once

namespace cocl::runtime {

// Each gives null for a code that its API does not have.
const char* runtimeErrorName(int code);
const char* driverErrorName(int code);

const char* errorText(int code);

}  // namespace cocl::runtime
