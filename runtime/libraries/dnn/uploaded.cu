#include <algorithm>

#include "runtime/libraries/dnn/kernels.cuh"
#include "runtime/libraries/dnn/uploaded.h"

namespace cocl::dnn {

// The values travel as kernel arguments, which a graph keeps. A captured copy would read host memory that is gone.
Uploaded::Uploaded(const Handle& handle, std::span<const int> values) : memory_(handle.stream, values.size_bytes()) {
  constexpr size_t kPerLaunch = 160;
  for (size_t first = 0; first < values.size(); first += kPerLaunch) {
    const size_t count = std::min(kPerLaunch, values.size() - first);
    int part[kPerLaunch] = {};
    std::copy_n(&values[first], count, part);
    int* copy = memory_.as<int>() + first;
    forEachIndex(handle, count, [=] __device__(unsigned i) { copy[i] = part[i]; });
  }
}

}  // namespace cocl::dnn
