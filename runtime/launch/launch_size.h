#pragma once

#include "runtime/program/plan.h"

namespace cocl::runtime {

// Whether the launch has so few threads, and is given so little memory, that it will probably take less time without
// optimisation than optimising its code would. The longer the code is, the more it may have.
bool isSmall(const Launch& launch, const image::KernelCode& code);

}  // namespace cocl::runtime
