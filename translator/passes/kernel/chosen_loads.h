// A step of lower-parameters.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// The optimiser turns `pointer ? *pointer : parameter.field` into one load from a chosen address. That would keep the
// struct in memory, and every thread would copy all of it there. This gives each field a load of its own again. The
// kernel must not write its struct parameters.
void splitChosenLoads(Function& kernel);

}  // namespace cocl
