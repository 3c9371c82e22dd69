#include "translator/ir/linking.h"

#include "translator/ir/importer.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

// A library function returns a struct as its named C++ type, whereas the intrinsic that it replaces returns a literal
// struct with the same fields.
Value* convertResult(IRBuilderBase& builder, Value* result, Type* wanted) {
  if (result->getType() == wanted) return result;
  Value* converted = PoisonValue::get(wanted);
  for (unsigned field = 0; field < wanted->getStructNumElements(); ++field) {
    converted = builder.CreateInsertValue(converted, builder.CreateExtractValue(result, field), field);
  }
  return converted;
}

void define(Function& declaration, Function& definition, Importer& importer) {
  declaration.setName("");
  Function* copy = importer.import(definition);
  for (CallInst* call : callsTo(declaration)) {
    IRBuilder<> builder(call);
    CallInst* direct = builder.CreateCall(copy, SmallVector<Value*>(call->args()));
    replace(*call, convertResult(builder, direct, call->getType()));
  }
  declaration.replaceAllUsesWith(copy);
  declaration.eraseFromParent();
}

bool maySynchronize(Function* definition) {
  // Inline PTX that touches no memory only computes.
  const auto matters = [](const Instruction& one) { return one.mayReadOrWriteMemory() && synchronizes(one); };
  return any_of(DeviceLibrary::reachedFrom(*definition),
                [&](Function* function) { return any_of(instructions(*function), matters); });
}

}  // namespace

bool defineWhere(Module& module, const DeviceLibrary& library,
                 function_ref<bool(Function& declaration, Function& definition)> wanted) {
  SmallVector<std::pair<Function*, Function*>> matches;
  for (Function& declaration : module) {
    if (!declaration.isDeclaration() || declaration.use_empty()) continue;
    Function* definition = library.definitionOf(declaration);
    if (definition && wanted(declaration, *definition)) {
      matches.emplace_back(&declaration, definition);
    }
  }
  Importer importer(module);
  for (const auto& [declaration, definition] : matches) define(*declaration, *definition, importer);
  return !matches.empty();
}

void declareEffects(Function& declaration, ArrayRef<Function*> definitions) {
  MemoryEffects effects = MemoryEffects::none();
  for (const Function* definition : definitions) effects |= definition->getMemoryEffects();
  declaration.setMemoryEffects(declaration.getMemoryEffects() & effects);
  declaration.setDoesNotThrow();
  declaration.addFnAttr(Attribute::NoCallback);
  for (const Attribute::AttrKind promise :
       {Attribute::WillReturn, Attribute::NoReturn, Attribute::NoFree, Attribute::NoSync}) {
    if (all_of(definitions, [&](const Function* definition) { return definition->hasFnAttribute(promise); }))
      declaration.addFnAttr(promise);
  }
  if (none_of(definitions, maySynchronize)) {
    declaration.setNotConvergent();
    for (CallInst* call : callsTo(declaration)) call->setNotConvergent();
  }
  for (Argument& argument : declaration.args()) {
    if (!argument.getType()->isPointerTy()) continue;
    const auto always = [&](bool (Argument::*holds)() const) {
      return all_of(definitions,
                    [&](const Function* definition) { return (definition->getArg(argument.getArgNo())->*holds)(); });
    };
    if (always(&Argument::hasNoCaptureAttr))
      argument.addAttr(Attribute::getWithCaptureInfo(argument.getContext(), CaptureInfo::none()));
    if (always(&Argument::onlyReadsMemory) && !argument.hasAttribute(Attribute::ReadNone))
      argument.addAttr(Attribute::ReadOnly);
  }
}

void markPureCalls(Module& module) {
  for (CallInst* call : collect<CallInst>(module)) {
    Function* callee = call->getCalledFunction();
    if (!call->doesNotAccessMemory() || (callee && (callee->isIntrinsic() || !callee->isDeclaration()))) continue;
    call->setNotConvergent();
    call->addFnAttr(Attribute::WillReturn);
    if (callee) callee->setNotConvergent();
  }
}

bool synchronizes(const Instruction& instruction) {
  if (isa<FenceInst>(instruction)) return true;
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) return false;
  const Function* callee = call->getCalledFunction();
  if (!callee) return true;
  const IntrinsicFamily family = familyOf(callee->getIntrinsicID());
  if (family != IntrinsicFamily::None) return family == IntrinsicFamily::Fence;
  return callee->isDeclaration() && callee->isConvergent() && !callee->onlyReadsMemory();
}

}  // namespace cocl
