#include "translator/ir/conventions.h"

#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

constexpr StringLiteral kArgumentAttribute = "cocl.argument";
constexpr std::array kContextVariables = {
    kWritableData, kConstantData, kReports,    kHeap,       kDynamicShared, kScratch,           kGridState,
    kLaunchQueue,  kDeviceTable,  kKernelData, kAddressMap, kLaunchShape,   kDeclaredConstants, kPlace};

}  // namespace

const ContextVariable* findContextVariable(StringRef name) {
  for (const ContextVariable& variable : kContextVariables) {
    if (variable.name == name) return &variable;
  }
  return nullptr;
}

GlobalVariable& alignDynamicShared(Module& module, Align alignment) {
  GlobalVariable& memory = *declareContextVariable(module, kDynamicShared);
  memory.setAlignment(std::max(alignment, memory.getAlign().valueOrOne()));
  return memory;
}

Value* readLaunchShape(IRBuilderBase& builder, uint64_t offset) {
  Value* field =
      builder.CreatePtrAdd(declareContextVariable(moduleOf(builder), kLaunchShape), builder.getInt64(offset));
  return builder.CreateLoad(builder.getInt64Ty(), field);
}

void requestSize(Function& kernel, const ContextVariable& variable, uint32_t offset, uint32_t size) {
  kernel.addFnAttr((variable.name + ".offset").str(), utostr(offset));
  kernel.addFnAttr((variable.name + ".size").str(), utostr(size));
}

image::Argument describeContextVariable(const Function& kernel, const ContextVariable& variable) {
  const auto field = [&](StringRef suffix) {
    return static_cast<uint32_t>(kernel.getFnAttributeAsParsedInteger((variable.name + suffix).str()));
  };
  return {.kind = variable.kind, .offset = field(".offset"), .size = field(".size")};
}

std::optional<std::array<Intrinsic::ID, 3>> registersOfBuiltinVariable(StringRef name) {
  using namespace Intrinsic;  // NOLINT(google-build-using-namespace)
  using Registers = std::array<ID, 3>;
  if (name == "threadIdx")
    return Registers{nvvm_read_ptx_sreg_tid_x, nvvm_read_ptx_sreg_tid_y, nvvm_read_ptx_sreg_tid_z};
  if (name == "blockDim")
    return Registers{nvvm_read_ptx_sreg_ntid_x, nvvm_read_ptx_sreg_ntid_y, nvvm_read_ptx_sreg_ntid_z};
  if (name == "blockIdx")
    return Registers{nvvm_read_ptx_sreg_ctaid_x, nvvm_read_ptx_sreg_ctaid_y, nvvm_read_ptx_sreg_ctaid_z};
  if (name == "gridDim")
    return Registers{nvvm_read_ptx_sreg_nctaid_x, nvvm_read_ptx_sreg_nctaid_y, nvvm_read_ptx_sreg_nctaid_z};
  return std::nullopt;
}

bool isKernel(const Function& function) {
  return function.getCallingConv() == CallingConv::PTX_Kernel && !function.isDeclaration();
}

Function& kernelOf(Module& module) {
  if (count_if(module, isKernel) != 1) internalError("this pass needs a module with exactly one kernel");
  return *find_if(module, isKernel);
}

void describeArgument(Argument& argument, const image::Argument& description) {
  const std::string text = formatv("{0} {1} {2}", unsigned(description.kind), description.offset, description.size);
  argument.addAttr(Attribute::get(argument.getContext(), kArgumentAttribute, text));
}

std::optional<image::Argument> descriptionOf(const Argument& argument) {
  const Attribute attribute =
      argument.getParent()->getAttributes().getParamAttr(argument.getArgNo(), kArgumentAttribute);
  if (!attribute.isValid()) return std::nullopt;
  StringRef text = attribute.getValueAsString();
  std::array<uint32_t, 3> numbers{};
  for (uint32_t& number : numbers) {
    if (text.consumeInteger(10, number)) internalError("malformed argument description", &argument);
    text = text.ltrim();
  }
  return image::Argument{
      .kind = static_cast<image::ArgumentKind>(numbers[0]), .offset = numbers[1], .size = numbers[2]};
}

std::array<Type*, 2> addressArgumentTypes(LLVMContext& context) {
  return {PointerType::get(context, kGlobalSpace), Type::getInt64Ty(context)};
}

Value* receiveAddress(IRBuilderBase& builder, Argument& buffer, const image::Argument& description) {
  describeArgument(buffer, description);
  return builder.CreatePtrAdd(&buffer, buffer.getParent()->getArg(buffer.getArgNo() + 1));
}

bool isScalarType(const Type* type) {
  if (type->isIntegerTy()) return is_contained({1U, 8U, 16U, 32U, 64U}, type->getIntegerBitWidth());
  return type->isFloatTy() || type->isDoubleTy() || type->isPointerTy();
}

bool isThreadVectorType(const Type* type) {
  const auto* vector = dyn_cast<FixedVectorType>(type);
  return vector && vector->getNumElements() == kThreadsInVector && isScalarType(vector->getElementType()) &&
         !vector->getElementType()->isPointerTy();
}

bool isAccessVectorType(const Type* type) {
  const auto* vector = dyn_cast<FixedVectorType>(type);
  if (!vector || !is_contained({32U, 64U}, vector->getScalarSizeInBits())) return false;
  return vector->getNumElements() > 1 && is_contained({64U, 128U}, vector->getPrimitiveSizeInBits().getFixedValue());
}

}  // namespace cocl
