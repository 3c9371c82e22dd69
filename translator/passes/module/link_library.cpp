// The optimiser runs once for all profiles. So it sees the bodies of the library functions that are the same in each,
// and only the attributes of the others. Those, and the library's intrinsics, are linked after it.
#include "translator/ir/importer.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// Clang calls every function convergent, which keeps even a sine from being moved or merged.
void markPureCalls(Module& module) {
  for (CallInst* call : collect<CallInst>(module)) {
    Function* callee = call->getCalledFunction();
    if (!call->doesNotAccessMemory() || (callee && (callee->isIntrinsic() || !callee->isDeclaration()))) continue;
    call->setNotConvergent();
    call->addFnAttr(Attribute::WillReturn);
    if (callee) callee->setNotConvergent();
  }
}

// A library function returns a struct in the form its C++ type has, and an intrinsic in a literal one.
Value* convertResult(IRBuilderBase& builder, Value* result, Type* wanted) {
  if (result->getType() == wanted) return result;
  Value* converted = PoisonValue::get(wanted);
  for (unsigned field = 0; field < wanted->getStructNumElements(); ++field) {
    converted = builder.CreateInsertValue(converted, builder.CreateExtractValue(result, field), field);
  }
  return converted;
}

bool canStandFor(const Function& definition, const Function& declaration) {
  const FunctionType* given = definition.getFunctionType();
  const FunctionType* wanted = declaration.getFunctionType();
  const auto* givenStruct = dyn_cast<StructType>(given->getReturnType());
  const auto* wantedStruct = dyn_cast<StructType>(wanted->getReturnType());
  if (!givenStruct || !wantedStruct) return given == wanted;
  return given->params() == wanted->params() && givenStruct->elements() == wantedStruct->elements();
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

// Returns whether anything was defined, in which case there may be new declarations.
bool defineWhere(Module& module, const DeviceLibrary& library, Importer& importer,
                 function_ref<bool(Function& declaration, Function& definition)> wanted) {
  SmallVector<std::pair<Function*, Function*>> matches;
  for (Function& declaration : module) {
    if (!declaration.isDeclaration() || declaration.use_empty()) continue;
    Function* definition = library.definitionOf(declaration);
    if (definition && canStandFor(*definition, declaration) && wanted(declaration, *definition)) {
      matches.emplace_back(&declaration, definition);
    }
  }
  for (const auto& [declaration, definition] : matches) define(*declaration, *definition, importer);
  return !matches.empty();
}

}  // namespace

void linkCommonLibrary(Module& module, PassContext& context) {
  Importer importer(module);
  defineWhere(module, context.library, importer, [](Function& declaration, Function& definition) {
    if (declaration.isIntrinsic()) return false;
    if (!DeviceLibrary::dependsOnProfile(definition)) return true;
    declaration.setAttributes(definition.getAttributes());
    return false;
  });
  markPureCalls(module);
}

void linkLibrary(Module& module, PassContext& context) {
  for (bool more = true; more;) {
    // An importer remembers the declarations that it has matched, and a round erases some of them.
    Importer importer(module);
    more = defineWhere(module, context.library, importer, [](Function&, Function&) { return true; });
  }
  markPureCalls(module);
}

}  // namespace cocl
