// How the parameters and results of a PTX function appear in IR.
//
// Functions of one layout get one type, so that an indirect call finds them: a scalar is an integer of its size, and
// anything else is passed by address and returned as an array. A kernel's floats and declared pointers keep their
// types.
#pragma once

#include <llvm/IR/Attributes.h>
#include <llvm/IR/DerivedTypes.h>

#include "image/ptx/syntax.h"

namespace cocl::ptx {

// Whether the parameter is passed as its address.
bool isInMemory(const Declaration& parameter);

// These throw Error.
llvm::Type* valueTypeOf(const Declaration& parameter, llvm::LLVMContext& context);
llvm::FunctionType* functionTypeOf(const Signature& signature, bool isKernel, llvm::LLVMContext& context);

llvm::AttributeList attributesOf(const Signature& signature, llvm::LLVMContext& context);

}  // namespace cocl::ptx
