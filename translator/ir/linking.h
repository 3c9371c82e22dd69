// Defining a module's declarations from the device library.
#pragma once

#include "translator/ir/device_library.h"

namespace cocl {

// Returns whether anything was defined, in which case there may be new declarations.
bool defineWhere(Module& module, const DeviceLibrary& library,
                 function_ref<bool(Function& declaration, Function& definition)> wanted);

// Tells the optimiser what a call may do, whichever of the definitions it gets.
void declareEffects(Function& declaration, ArrayRef<Function*> definitions);

// Clang calls every function convergent, which keeps even a sine from being moved or merged.
void markPureCalls(Module& module);

// Whether the instruction is a fence, or a call that may wait for other threads. It does not look into a definition.
bool synchronizes(const Instruction& instruction);

}  // namespace cocl
