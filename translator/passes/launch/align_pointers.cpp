// States the alignment that the launch's pointers have, so that neighbouring accesses merge where the source's types
// could not promise it. A buffer is always aligned that far, so it is the offset that needs saying.
#include "translator/passes/passes.h"

namespace cocl {

void alignPointers(Module& module, PassContext& context) {
  Function& kernel = kernelOf(module);
  IRBuilder<> builder(&*kernel.front().getFirstNonPHIOrDbgOrAlloca());
  for (Argument& buffer : kernel.args()) {
    const std::optional<image::Argument> description = descriptionOf(buffer);
    if (!description || description->kind != image::ArgumentKind::Pointer ||
        !context.facts.alignedPointers.contains(description->offset))
      continue;
    buffer.addAttr(Attribute::getWithAlignment(module.getContext(), Align(image::kAssumedAlignment)));
    Argument* offset = kernel.getArg(buffer.getArgNo() + 1);
    Value* aligned = builder.CreateAnd(offset, -uint64_t{image::kAssumedAlignment});
    offset->replaceUsesWithIf(aligned, [&](const Use& use) { return use.getUser() != aligned; });
  }
}

}  // namespace cocl
