#pragma once

#include "runtime/program/plan.h"

namespace cocl::runtime {

// Whether the launch has few threads and is given no large allocation, so that it will probably end soon.
bool isSmall(const Launch& launch, const image::KernelCode& code);

}  // namespace cocl::runtime
