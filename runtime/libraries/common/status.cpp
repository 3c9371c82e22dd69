#include "runtime/libraries/common/status.h"

#include <new>

namespace cocl::library {

void invalidValue() { throw Failure(CommonStatus::InvalidValue); }

void unsupported(const char* what) { throw Failure(CommonStatus::NotSupported, std::string("not supported: ") + what); }

void check(cudaError_t error) {
  switch (error) {
    case cudaSuccess: return;
    case cudaErrorMemoryAllocation: throw std::bad_alloc();
    case cudaErrorNoKernelImageForDevice: throw Failure(CommonStatus::NotSupported);  // it says what the device lacks
    default: throw Failure(CommonStatus::ExecutionFailed);
  }
}

}  // namespace cocl::library
