// A built-in is a declaration that stands for an OpenCL C expression. Analyses read its properties, never its spelling.
//
// A target's folder of the device library may also declare an expression that the table does not list. That counts as
// divergent, unless it has arguments and accesses no memory.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

enum BuiltinProperty : uint8_t {
  kPure = 0,                  // the result depends only on the arguments
  kDivergent = 1U << 0,       // threads may get different results from the same arguments
  kCheap = 1U << 1,           // calling it again costs less than keeping its result
  kHasEffects = 1U << 2,      // it reads or writes memory, or synchronises
  kNeedsAtomics64 = 1U << 3,  // cl_khr_int64_base_atomics
  kNeedsOpenClC2 = 1U << 4,
};

enum class Builtin : uint8_t {
#define BUILTIN(name, spelling, properties) name,
#include "translator/ir/builtins.def"
#undef BUILTIN
  Unlisted,
};

// Returns nothing unless the value is a built-in, or a call to one.
std::optional<Builtin> builtinOf(const Value& value);
bool isBuiltinWith(BuiltinProperty property, const Value& value);
StringRef spellingOf(const Function& builtin);

// Declares an unlisted built-in that has effects.
Function& declareUnlisted(Module& module, FunctionType* type, const Twine& spelling);
// The text that an unlisted built-in needs before the kernel, if any.
void defineInOpenClC(Function& builtin, StringRef text);
StringRef openClDefinitionOf(const Function& builtin);

// Makes a call of an unlisted built-in fit the address spaces that its arguments now have.
void redeclareForArguments(CallInst& call);

// What an unlisted built-in, or a call to one, needs of the driver: extensions to enable, and perhaps kOpenClC2.
SmallVector<StringRef> requirementsOf(const Value& value);
inline constexpr StringLiteral kOpenClC2 = "opencl_c_2";

// For a call of a built-in that takes a dimension, such as LocalId: that dimension, if it is a constant.
std::optional<uint64_t> dimensionOf(const Value& value, Builtin query);

CallInst* callBuiltin(IRBuilderBase& builder, Builtin builtin, Type* result, ArrayRef<Value*> arguments);
CallInst* callForDimension(IRBuilderBase& builder, Builtin query, uint32_t dimension);
SmallVector<CallInst*> callsTo(Module& module, Builtin builtin);
// Replaces each existing call of a built-in that takes a dimension. Calls that `answer` itself emits are left alone.
void replaceQueries(Module& module, Builtin query, function_ref<Value*(IRBuilderBase&, uint32_t dimension)> answer);

enum class Effects : uint8_t { None, Any };
CallInst* callPtx(IRBuilderBase& builder, Type* result, const Twine& text, StringRef constraints,
                  ArrayRef<Value*> arguments, Effects effects = Effects::None);

}  // namespace cocl
