// The values of a loop over threads as vectors, with a lane for each thread. A pointer's lanes are 64-bit integers.
#pragma once

#include "translator/vector/lane_shapes.h"

namespace cocl::vector {

struct WideValue {
  Value* first = nullptr;        // the first lane's, if the value has a stride
  Value* holds = nullptr;        // whether the lanes follow that stride, unless it is exact
  SmallVector<Value*, 1> lanes;  // unless the stride is exact; one vector for each element of the value
};

// The lanes that run a block.
struct Mask {
  Value* lanes = nullptr;
  Value* isFull = nullptr;
};

// Whether WideValues can compute it. Accesses, phis and branches are for others.
bool canWiden(const Instruction& instruction);
// Whether OpenCL C has the built-in for vectors too, so that its lanes need not call it one by one.
bool takesVectors(const CallInst& call);

class WideValues {
 public:
  WideValues(IRBuilderBase& builder, const LaneShapes& shapes, bool hasDouble)
      : builder(builder), shapes(shapes), hasDouble_(hasDouble) {}

  void set(const Value& value, WideValue wide) { values_[&value] = std::move(wide); }
  // Emits an instruction that accesses no memory.
  void compute(Instruction& instruction, const Mask& mask);
  // Emits the instruction for the first lane alone.
  Value* computeFirst(Instruction& instruction);

  Value* firstOf(Value& value) const;
  [[nodiscard]] Value* strideHoldsFor(const Value& value) const;
  Value* lanesOf(Value& value, unsigned element = 0);

  [[nodiscard]] VectorType* wideType(Type* type) const;
  Value* spread(Value* scalar);
  Value* anyOf(Value* lanes);
  Mask maskOf(Value* lanes);

  IRBuilderBase& builder;
  const LaneShapes& shapes;

 private:
  Value* counting(Value* first, int64_t stride);
  Value* allOf(Value* lanes);
  WideValue extend(CastInst& extension);
  Value* computeLanes(Instruction& instruction, const Mask& mask);
  Value* divide(BinaryOperator& division, const Mask& mask);
  Value* call(CallInst& scalar);

  const bool hasDouble_;
  DenseMap<const Value*, WideValue> values_;
};

// Both conditions, without an instruction where one is a constant.
Value* both(IRBuilderBase& builder, Value* one, Value* other);

inline unsigned elementsOf(const Type& type) {
  return type.isVectorTy() ? cast<FixedVectorType>(type).getNumElements() : 1;
}

}  // namespace cocl::vector
