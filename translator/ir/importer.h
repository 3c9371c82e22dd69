// Copies a function into another module of the same context, with all that it refers to and nothing else. The cost
// depends only on what is copied, so extracting one kernel does not get slower with the number of kernels in its file.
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
