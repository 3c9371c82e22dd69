#include "runtime/libraries/dnn/status.h"

#include <algorithm>

namespace cocl::dnn {

void fail(cudnnStatus_t status) { throw library::Failure(status); }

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
