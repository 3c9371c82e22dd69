// Defining a module's declarations from the device library.
#pragma once

#include "translator/ir/device_library.h"

namespace cocl {

// Returns whether anything was defined, in which case there may be new declarations.
bool defineWhere(Module& module, const DeviceLibrary& library,
                 function_ref<bool(Function& declaration, Function& definition)> wanted);

// Gives the declaration the attributes that hold for all of the definitions, so that the optimiser is right whichever
// is linked later.
void declareEffects(Function& declaration, ArrayRef<Function*> definitions);

// Removes `convergent` from the calls that touch no memory. Clang puts it on every function, which keeps even a sine
// from being moved or merged.
void markPureCalls(Module& module);

// Whether the instruction is a fence, or a call that may wait for other threads. It does not look into a definition.
bool synchronizes(const Instruction& instruction);

}  // namespace cocl
