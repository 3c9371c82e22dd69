#pragma once

#include "translator/matrix/tiles.h"

namespace cocl::matrix {

// A built-in that multiplies for a whole warp, with the vectors of a CPU. It takes the array of 32 lanes for each word
// of A, B, C and D, in that order. It reads all the others before it writes D's.
Function& declareWarpProduct(Module& module, const Product& product);

}  // namespace cocl::matrix
