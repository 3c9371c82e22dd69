#include "translator/ptx/module/signatures.h"

#include <llvm/IR/LLVMContext.h>

#include <algorithm>

#include "image/kernel_code.h"

namespace cocl::ptx {
namespace {

llvm::Type* parameterTypeOf(const Declaration& parameter, bool isKernel, llvm::LLVMContext& context) {
  llvm::Type* value = valueTypeOf(parameter, context);
  if (isInMemory(parameter) || (isKernel && parameter.isPointer && parameter.bytes == sizeof(uint64_t)))
    return llvm::PointerType::getUnqual(context);
  if (isKernel && parameter.type == "f32") return llvm::Type::getFloatTy(context);
  if (isKernel && parameter.type == "f64") return llvm::Type::getDoubleTy(context);
  return value;
}

}  // namespace

bool isInMemory(const Declaration& parameter) {
  return !parameter.dimensions.empty() || parameter.lanes > 1 || parameter.alignment != parameter.bytes;
}

llvm::Type* valueTypeOf(const Declaration& parameter, llvm::LLVMContext& context) {
  if (parameter.bytes > image::kMostThreadBytes) throw Error("'" + parameter.name + "' is too large", parameter.line);
  if (parameter.range || (parameter.space == "reg" && isInMemory(parameter)))
    throw Error("the parameter '" + parameter.name + "' is not one scalar register", parameter.line);
  if (parameter.type == "pred" && parameter.space == "reg") return llvm::Type::getInt1Ty(context);
  if (!isInMemory(parameter)) return llvm::Type::getIntNTy(context, 8 * parameter.bytes);
  const uint64_t word = llvm::MinAlign(llvm::MinAlign(parameter.alignment, sizeof(uint64_t)), parameter.bytes);
  return llvm::ArrayType::get(llvm::Type::getIntNTy(context, 8 * word), parameter.bytes / word);
}

llvm::FunctionType* functionTypeOf(const Signature& signature, bool isKernel, llvm::LLVMContext& context) {
  llvm::SmallVector<llvm::Type*> results, parameters;
  for (const Declaration& result : signature.results) results.push_back(valueTypeOf(result, context));
  for (const Declaration& parameter : signature.parameters)
    parameters.push_back(parameterTypeOf(parameter, isKernel, context));
  llvm::Type* result = results.empty() ? llvm::Type::getVoidTy(context) : results.front();
  if (results.size() > 1) result = llvm::StructType::get(context, results);
  return llvm::FunctionType::get(result, parameters, false);
}

llvm::AttributeList attributesOf(const Signature& signature, llvm::LLVMContext& context) {
  llvm::AttributeList attributes = llvm::AttributeList::get(context, llvm::AttributeList::FunctionIndex,
                                                            {llvm::Attribute::Convergent, llvm::Attribute::NoUnwind});
  for (const auto& [index, parameter] : llvm::enumerate(signature.parameters)) {
    // An array without a size holds variadic arguments, which stay where the caller put them.
    if (!isInMemory(parameter) || parameter.bytes == 0) continue;
    llvm::AttrBuilder inMemory(context);
    inMemory.addByValAttr(valueTypeOf(parameter, context)).addAlignmentAttr(parameter.alignment);
    attributes = attributes.addParamAttributes(context, index, inMemory);
  }
  return attributes;
}

}  // namespace cocl::ptx
