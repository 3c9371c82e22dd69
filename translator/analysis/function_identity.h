// A number for a function that is the same in every file which holds that function, and differs for any other function.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

struct FunctionIdentity {
  uint64_t hash = 0;
  bool isOwnedByModule = false;  // it uses the module's variables, so no other module's copy can stand for it
};

// The module must not be optimised yet, since the same source is optimised differently among other code.
class FunctionIdentities {
 public:
  explicit FunctionIdentities(const Module& module) : module_(module) {}
  FunctionIdentity of(const Function& function);

 private:
  // The hash of one function or variable alone, and the symbols that it refers to.
  struct Summary {
    uint64_t hash = 0;
    SmallVector<const GlobalValue*> references;
  };

  const Summary& summaryOf(const GlobalValue& symbol);
  uint64_t moduleHash();

  const Module& module_;
  std::map<const GlobalValue*, Summary> summaries_;
  std::optional<uint64_t> moduleHash_;
};

}  // namespace cocl
