// Loads and stores of integers of any number of bytes, made of the widest accesses that the alignment allows.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// The address of some bytes in memory, with what an access to them needs to know.
struct MemoryRef {
  Value* address = nullptr;
  Align alignment;
  bool isVolatile = false;

  static MemoryRef of(LoadInst& load) { return {load.getPointerOperand(), load.getAlign(), load.isVolatile()}; }
  static MemoryRef of(StoreInst& store) { return {store.getPointerOperand(), store.getAlign(), store.isVolatile()}; }

  MemoryRef at(IRBuilderBase& builder, uint64_t offset) const;
  Value* load(IRBuilderBase& builder, Type* type) const;
  void store(IRBuilderBase& builder, Value* value) const;

  // The widest single access that starts here and stays within `bytes`.
  [[nodiscard]] uint64_t widestAccess(uint64_t bytes) const;
};

// `bytes` is at most the size of the integer, whose upper bytes are zero when loaded and ignored when stored.
Value* loadBytes(IRBuilderBase& builder, const MemoryRef& from, uint64_t bytes, IntegerType* type);
void storeBytes(IRBuilderBase& builder, const MemoryRef& to, uint64_t bytes, Value* value);

// Replaces a load or store of a scalar that is wider than its alignment by narrower ones.
void splitIfMisaligned(Instruction& access);

}  // namespace cocl
