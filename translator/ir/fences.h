// Fences, in the strongest form that a target has for their scope.
#pragma once

#include "image/target.h"
#include "translator/ir/llvm.h"

namespace cocl {

enum class Scope : uint8_t { Thread, Block, Device, System };

bool isFence(const Instruction& instruction);
// Of a fence or an atomic access.
Scope scopeOf(const Instruction& instruction);
AtomicOrdering orderingOf(const Instruction& access);

// Whether a volatile access to global memory works between blocks.
bool isVolatileCoherent(const image::Target& target);
// Whether emitFence gives the device's scope by itself; see complete-fences.
bool hasDeviceFence(const image::Target& target);
void emitFence(IRBuilderBase& builder, Scope scope, const image::Target& target);

}  // namespace cocl
