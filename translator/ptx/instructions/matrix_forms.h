// The forms of mma whose fragments the library does not know, and what they share with lower_matrix.cpp.
#pragma once

#include <vector>

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

void takeWarpWide(Operation& operation);
// What another lane of the warp holds in a 32-bit value.
Value shuffle(Operation& operation, const Value& value, const Value& lane);

// The words that a lane gives to a dense m16n8 product which is 256 bits deep.
struct DenseFactors {
  Values a;
  Values b;
};

// Reads the factors and the metadata of mma.sp. The dense products add up to the sparse one.
std::vector<DenseFactors> expandSparseFactors(Operation& operation, int elementBits, int depth);

// Volta's mma.m8n8k4 on halves.
void multiplyInQuadPairs(Operation& operation);

}  // namespace cocl::ptx
