// The bytes and relocations with which variables start.
#pragma once

#include "image/image.h"
#include "translator/ir/llvm.h"

namespace cocl {

using Placements = MapVector<GlobalVariable*, image::Variable>;

// Fills in the initializer and the relocations of `placed`. Returns false for a value that only a running kernel knows.
bool writeInitializer(GlobalVariable& variable, const Placements& placements, image::Variable& placed);

}  // namespace cocl
