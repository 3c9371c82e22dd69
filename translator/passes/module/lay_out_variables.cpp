// OpenCL C 1.2 has no writable program-scope variables, and a `constant` address cannot be stored as a pointer. So
// every variable and literal gets an offset in one of two segments that the runtime allocates, and its initializer goes
// into the image.
#include <llvm/Demangle/Demangle.h>

#include "translator/ir/initializers.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// A variable is aligned for the widest access that fits it, as in CUDA, where code relies on that when it casts.
Align placementAlignment(const GlobalVariable& variable, uint64_t bytes) {
  const Align natural(PowerOf2Ceil(std::clamp<uint64_t>(bytes, 1, kWidestAccess)));
  return std::max(natural, variable.getDataLayout().getPreferredAlign(&variable));
}

image::Variable allocate(const GlobalVariable& variable, image::Image& image) {
  const bool constant = variable.isConstant() || variable.getAddressSpace() == kConstantSpace;
  uint64_t& end = constant ? image.constantBytes : image.writableBytes;
  image::Variable placed;
  if (!variable.hasLocalLinkage()) placed.name = variable.getName();
  placed.segment = constant ? image::Segment::Constant : image::Segment::Writable;
  placed.size = bytesOf(*variable.getParent(), variable.getValueType());
  const Align alignment = placementAlignment(variable, placed.size);
  placed.offset = alignTo(end, alignment);
  image.segmentAlignment = std::max<uint64_t>(image.segmentAlignment, alignment.value());
  placed.managed = variable.hasAttribute(kManaged);
  end = placed.offset + std::max<uint64_t>(placed.size, 1);
  return placed;
}

// The variable stays in the IR until the kernel is lowered, so that reads of a small constant can still be folded.
void markPlaced(GlobalVariable& variable, const image::Variable& placed) {
  constexpr uint64_t kLargestFolded = 4096;
  variable.setAlignment(placementAlignment(variable, placed.size));
  variable.addAttribute(placed.segment == image::Segment::Constant ? kConstantOffset : kWritableOffset,
                        utostr(placed.offset));
  if (variable.isConstant() && variable.hasDefinitiveInitializer() && placed.size <= kLargestFolded) {
    variable.setLinkage(GlobalValue::AvailableExternallyLinkage);
  } else {
    variable.setInitializer(nullptr);
    variable.setLinkage(GlobalValue::ExternalLinkage);
  }
  if (!variable.hasName()) variable.setName("literal");
}

// All variables are in global memory from here on. The `__constant__` ones are recognised by their address, as they
// take up the first `bytes` of the constant segment.
void answerSpaceTests(Module& module, uint64_t bytes) {
  for (IntrinsicInst* test : collect<IntrinsicInst>(module)) {
    const Intrinsic::ID id = test->getIntrinsicID();
    if (id != Intrinsic::nvvm_isspacep_const && id != Intrinsic::nvvm_isspacep_global) continue;
    IRBuilder<> builder(test);
    Value* segment = builder.CreateAddrSpaceCast(declareContextVariable(module, kConstantData), builder.getPtrTy());
    Value* offset = builder.CreatePtrDiff(builder.getInt8Ty(), test->getArgOperand(0), segment);
    Value* isConstant = builder.CreateICmpULT(offset, builder.getInt64(bytes));
    replace(*test, id == Intrinsic::nvvm_isspacep_const
                       ? isConstant
                       : builder.CreateAnd(builder.Insert(test->clone()), builder.CreateNot(isConstant)));
  }
}

}  // namespace

void layOutVariables(Module& module, PassContext& context) {
  Placements placements;
  const auto placeAll = [&](bool declaredConstant) {
    for (GlobalVariable& variable : module.globals()) {
      if (variable.hasAppendingLinkage() || variable.isDeclaration() || variable.getAddressSpace() == kSharedSpace)
        continue;
      if ((variable.getAddressSpace() == kConstantSpace) == declaredConstant)
        placements[&variable] = allocate(variable, context.image);
    }
  };
  placeAll(true);
  if (context.image.constantBytes != 0) answerSpaceTests(module, context.image.constantBytes);
  placeAll(false);
  for (auto& [variable, placed] : placements) {
    if (!writeInitializer(*variable, placements, placed)) {
      context.diagnostics.error("the initializer of '" + demangle(variable->getName()) +
                                "' needs an address that is not known before a kernel runs");
    }
  }
  for (auto& [variable, placed] : placements) {
    markPlaced(*variable, placed);
    context.image.variables.push_back(std::move(placed));
  }
}

}  // namespace cocl
