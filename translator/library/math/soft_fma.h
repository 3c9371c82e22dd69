// Where a device lacks fma, each one is computed with integers. Code that can do without its single rounding asks here.
#pragma once

#include "translator/library/primitives.h"

namespace cocl {

DEVICE bool hasSoftFma() TARGET_ITEM("soft-fma");

}  // namespace cocl
