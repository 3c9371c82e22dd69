// Copies a function into another module of the same context, with all that it refers to and nothing else. The cost
// follows what is copied, so a file of many kernels does not pay for each of them in every other.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

class Importer final : public ValueMaterializer {
 public:
  explicit Importer(Module& destination) : destination_(destination) {}

  // Definitions become new, internal copies. Declarations are matched by name.
  Function* import(Function& source);

 private:
  Value* materialize(Value* value) override;
  Function* declare(Function& source);
  GlobalVariable* declare(GlobalVariable& source);
  void copyBody(Function& source, Function& copy);

  Module& destination_;
  ValueToValueMapTy copies_;
  SmallVector<std::pair<GlobalObject*, GlobalObject*>> undefined_;
};

// Reads the body of a function whose module is loaded lazily.
void loadBody(Function& function);

}  // namespace cocl
