// OpenCL C takes every access to be aligned to its size, so an access with less alignment is split into narrower ones.
#include "translator/ir/byte_access.h"
#include "translator/passes/passes.h"

namespace cocl {

void splitMisalignedAccesses(Module& module, PassContext& /*context*/) {
  for (Instruction* access : collect(module)) splitIfMisaligned(*access);
}

}  // namespace cocl
