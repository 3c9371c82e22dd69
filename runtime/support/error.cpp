#include "runtime/support/error.h"

namespace cocl::runtime {

void fail(cudaError_t code, const std::string& explanation) { throw Error(code, explanation); }

void unsupported(const std::string& what) { fail(cudaErrorNotSupported, what + " is not supported"); }

}  // namespace cocl::runtime
