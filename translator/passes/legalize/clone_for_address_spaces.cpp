// A function that is called with a shared pointer here and a global one there would need tagged pointers. It gets a
// copy for each mix of address spaces instead. Each iteration finishes at least one more level of the call graph, which
// has no cycle, so the pass ends.
#include "translator/analysis/address_spaces.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// Beyond this many functions, tags cost less than the driver's time to compile more copies.
constexpr size_t kMostFunctions = 1000;

using Mix = SmallVector<unsigned>;

Mix mixOf(const CallInst& call, const AddressSpaces& spaces) {
  Mix mix;
  for (const Value* argument : call.args()) {
    if (argument->getType()->isPointerTy()) mix.push_back(AddressSpaces::representationOf(spaces.of(*argument)));
  }
  return mix;
}

bool cloneOnce(Module& module) {
  const AddressSpaces spaces(module);
  SmallVector<std::pair<CallInst*, Mix>> calls;
  for (CallInst* call : collect<CallInst>(module)) {
    const Function* callee = call->getCalledFunction();
    if (callee && !callee->isDeclaration()) calls.emplace_back(call, mixOf(*call, spaces));
  }
  SmallPtrSet<Function*, 8> taken;
  std::map<std::pair<Function*, Mix>, Function*> versions;
  bool cloned = false;
  for (const auto& [call, mix] : calls) {
    Function* callee = call->getCalledFunction();
    Function*& version = versions[{callee, mix}];
    if (!version) {
      ValueToValueMapTy copies;
      version = taken.insert(callee).second ? callee : CloneFunction(callee, copies);
    }
    call->setCalledFunction(version);
    cloned |= version != callee;
  }
  return cloned;
}

}  // namespace

void cloneForAddressSpaces(Module& module, PassContext& /*context*/) {
  for (size_t functions = definitions(module).size();
       functions > 1 && functions < kMostFunctions && cloneOnce(module);) {
    functions = definitions(module).size();
  }
}

}  // namespace cocl
