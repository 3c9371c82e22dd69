// A table of the host's, copied to the device for one call.
#pragma once

#include <span>

#include "runtime/libraries/dnn/handle.h"

namespace cocl::dnn {

class Uploaded {
 public:
  Uploaded(const Handle& handle, std::span<const int> values);

  [[nodiscard]] const int* data() const { return memory_.as<int>(); }

 private:
  Scratch memory_;
};

}  // namespace cocl::dnn
