// How the library's insides refuse a call. The interface turns a Failure into its result.
#pragma once

#include <curand.h>

namespace cocl::rand {

struct Failure {
  curandStatus_t status;
};

inline void require(bool condition, curandStatus_t otherwise) {
  if (!condition) throw Failure{otherwise};
}

}  // namespace cocl::rand
