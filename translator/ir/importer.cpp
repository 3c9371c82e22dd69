#include "translator/ir/importer.h"

#include "translator/ir/diagnostics.h"

namespace cocl {

Function* Importer::import(Function& source) {
  auto* copy = cast<Function>(MapValue(&source, copies_, RF_None, nullptr, this));
  while (!undefined_.empty()) {
    const auto [from, to] = undefined_.pop_back_val();
    if (auto* function = dyn_cast<Function>(from)) {
      copyBody(*function, *cast<Function>(to));
    } else {
      Constant* initializer = cast<GlobalVariable>(from)->getInitializer();
      cast<GlobalVariable>(to)->setInitializer(MapValue(initializer, copies_, RF_None, nullptr, this));
    }
    // A variable that lay-out-variables has given an offset keeps its linkage, which lets the optimiser fold reads of
    // it but not split or realign it.
    const bool isPlaced = isa<GlobalVariable>(from) && from->hasAvailableExternallyLinkage();
    to->setLinkage(isPlaced ? GlobalValue::AvailableExternallyLinkage : GlobalValue::InternalLinkage);
  }
  return copy;
}

Value* Importer::materialize(Value* value) {
  auto* source = dyn_cast<GlobalObject>(value);
  if (!source) return nullptr;
  if (source->isDeclaration()) {
    if (GlobalValue* known = destination_.getNamedValue(source->getName())) return known;
  }
  GlobalObject* copy = nullptr;
  if (auto* function = dyn_cast<Function>(source)) {
    copy = declare(*function);
  } else {
    copy = declare(*cast<GlobalVariable>(source));
  }
  if (!source->isDeclaration()) undefined_.emplace_back(source, copy);
  return copy;
}

Function* Importer::declare(Function& source) {
  Function* copy =
      Function::Create(source.getFunctionType(), GlobalValue::ExternalLinkage, source.getName(), destination_);
  copy->copyAttributesFrom(&source);
  return copy;
}

GlobalVariable* Importer::declare(GlobalVariable& source) {
  auto* copy =
      new GlobalVariable(destination_, source.getValueType(), source.isConstant(), GlobalValue::ExternalLinkage,
                         nullptr, source.getName(), nullptr, GlobalValue::NotThreadLocal, source.getAddressSpace());
  copy->copyAttributesFrom(&source);
  return copy;
}

void Importer::copyBody(Function& source, Function& copy) {
  loadBody(source);
  for (auto [from, to] : zip(source.args(), copy.args())) copies_[&from] = &to;
  SmallVector<ReturnInst*> returns;
  CloneFunctionInto(&copy, &source, copies_, CloneFunctionChangeType::ClonedModule, returns, "", nullptr, nullptr,
                    this);
}

void loadBody(Function& function) {
  if (Error error = function.materialize()) {
    internalError("cannot read " + function.getName() + ": " + toString(std::move(error)));
  }
}

}  // namespace cocl
