// Which passes run, in what order, and the switches that show what each did.
#pragma once

#include <chrono>

#include "translator/passes/passes.h"

namespace cocl {

struct Pass {
  void (*run)(Module&, PassContext&);
  StringLiteral name;
  StringLiteral purpose;
};

ArrayRef<Pass> allPasses();

class Pipeline {
 public:
  // Each returns false once an error has been reported. The first two run at compile time, over the whole module.
  bool optimizeModule(Module& module, PassContext& context);
  bool finishModule(Module& module, PassContext& context);
  // These three run at a first launch, over a module with one kernel.
  bool linkKernel(Module& module, PassContext& context);
  bool prepareKernel(Module& module, PassContext& context);
  bool lowerKernel(Module& module, PassContext& context);
  bool run(const Pass& pass, Module& module, PassContext& context);

  void printTimes(std::ostream& out) const;

 private:
  bool run(ArrayRef<decltype(Pass::run)> passes, Module& module, PassContext& context);

  MapVector<const Pass*, std::chrono::duration<double, std::milli>> times_;
};

}  // namespace cocl
