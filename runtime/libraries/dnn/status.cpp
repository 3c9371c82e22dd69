#include "runtime/libraries/dnn/status.h"

#include <algorithm>
#include <string>

namespace cocl::dnn {

void fail(cudnnStatus_t status) { throw library::Failure(status); }

void unsupported(const char* what) {
  throw library::Failure(CUDNN_STATUS_NOT_SUPPORTED, std::string("not supported: ") + what);
}

void check(cudaError_t error) {
  switch (error) {
    case cudaSuccess: return;
    case cudaErrorMemoryAllocation: fail(CUDNN_STATUS_ALLOC_FAILED);
    case cudaErrorNoKernelImageForDevice: fail(CUDNN_STATUS_NOT_SUPPORTED);  // The device lacks double.
    default: fail(CUDNN_STATUS_EXECUTION_FAILED);
  }
}

void tellSome(int* results, int room, const int* values, int rank) {
  require(room >= 0);
  if (results != nullptr) std::copy_n(values, std::min(room, rank), results);
}

void tellEach(std::initializer_list<int*> results, const int* values, int rank) {
  for (int d = 0; int* result : results) {
    tell(result, d < rank ? values[d] : 0);
    ++d;
  }
}

}  // namespace cocl::dnn

const char* cudnnGetErrorString(cudnnStatus_t status) {
#define NAME_OF(name) \
  case name: return #name;
  switch (status) { COCL_CUDNN_STATUSES(NAME_OF) }
#undef NAME_OF
  return "CUDNN_UNKNOWN_STATUS";
}
