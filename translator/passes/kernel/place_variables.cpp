// Each of the program's variables becomes an offset into the segment that lay-out-variables chose. The constants that
// came with the library are not in the image, so they go into a segment that belongs to this kernel's code.
#include "translator/ir/initializers.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

void replaceVariable(GlobalVariable& variable, const ContextVariable& memory, uint64_t offset) {
  LLVMContext& context = variable.getContext();
  Constant* address =
      ConstantExpr::getGetElementPtr(Type::getInt8Ty(context), declareContextVariable(*variable.getParent(), memory),
                                     ConstantInt::get(Type::getInt64Ty(context), offset));
  variable.replaceAllUsesWith(ConstantExpr::getPointerBitCastOrAddrSpaceCast(address, variable.getType()));
  variable.eraseFromParent();
}

// Returns the offset of the constant in `data`.
uint64_t appendConstant(GlobalVariable& variable, std::vector<uint8_t>& data) {
  image::Variable contents;
  if (!variable.isConstant() || !writeInitializer(variable, {}, contents))
    internalError("a variable of the library is not a constant without pointers", &variable);
  const uint64_t offset = alignTo(data.size(), std::max(Align(kWidestAccess), variable.getAlign().valueOrOne()));
  data.resize(offset);
  append_range(data, contents.initializer);
  data.resize(offset + std::max<uint64_t>(bytesOf(*variable.getParent(), variable.getValueType()), 1));
  return offset;
}

}  // namespace

void placeVariables(Module& module, PassContext& context) {
  SmallVector<std::tuple<GlobalVariable*, const ContextVariable*, uint64_t>> replacements;
  for (GlobalVariable& variable : module.globals()) {
    const auto offsetIn = [&](StringRef attribute) {
      uint64_t offset = 0;
      if (variable.getAttribute(attribute).getValueAsString().getAsInteger(10, offset))
        internalError("a malformed offset", &variable);
      return offset;
    };
    if (variable.hasAttribute(kWritableOffset)) {
      replacements.emplace_back(&variable, &kWritableData, offsetIn(kWritableOffset));
      context.image.variables.push_back(
          {.offset = offsetIn(kWritableOffset), .size = bytesOf(module, variable.getValueType())});
    } else if (variable.hasAttribute(kConstantOffset)) {
      const uint64_t offset = offsetIn(kConstantOffset);
      const bool isCached = context.target.constantCache && variable.getAddressSpace() == kConstantSpace &&
                            offset + bytesOf(module, variable.getValueType()) <= image::kConstantBankBytes;
      replacements.emplace_back(&variable, isCached ? &kDeclaredConstants : &kConstantData, offset);
    } else if (!variable.isDeclaration() && variable.getAddressSpace() != kSharedSpace) {
      replacements.emplace_back(&variable, &kKernelData, appendConstant(variable, context.code.data));
    }
  }
  for (const auto& [variable, memory, offset] : replacements) replaceVariable(*variable, *memory, offset);
}

}  // namespace cocl
