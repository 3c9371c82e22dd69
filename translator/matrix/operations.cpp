#include "translator/matrix/operations.h"

#include "translator/ir/conventions.h"
#include "translator/ir/inlining.h"
#include "translator/ir/ir_editing.h"
#include "translator/ir/llvm_passes.h"

namespace cocl::matrix {
namespace {

constexpr StringLiteral kLoad = "__cocl_matrix_load";
constexpr StringLiteral kStore = "__cocl_matrix_store";
constexpr StringLiteral kMultiply = "__cocl_matrix_multiply";

template <class T = int>
T constantOf(const CallInst& call, unsigned argument) {
  return static_cast<T>(cast<ConstantInt>(call.getArgOperand(argument))->getZExtValue());
}

Shape shapeAt(const CallInst& call, unsigned first) {
  return {constantOf(call, first), constantOf(call, first + 1), constantOf(call, first + 2)};
}

bool isHandled(const Operand& operand) { return bitsOf(operand.element) >= 8 && bitsOf(operand.element) <= 32; }

// Puts a call by value in the place of the library's, which takes the addresses of its fragments.
void passByValue(Operation& operation, ArrayRef<Value*> leading, ArrayRef<Value*> inputs, Value* output) {
  IRBuilder<> builder(operation.call);
  Type* word = builder.getInt32Ty();
  SmallVector<Value*> arguments(leading);
  for (const auto [operand, address] : zip(operation.inputs, inputs)) {
    for (const unsigned index : seq(cudaLayout(operand).words()))
      arguments.push_back(builder.CreateLoad(word, builder.CreateConstInBoundsGEP1_32(word, address, index)));
  }
  const unsigned results = operation.output ? cudaLayout(*operation.output).words() : 0;
  auto* type = FunctionType::get(ArrayType::get(word, results),
                                 map_to_vector(arguments, [](Value* value) { return value->getType(); }), false);
  Function* standIn = Function::Create(type, GlobalValue::ExternalLinkage, "cocl.matrix", moduleOf(builder));
  standIn->setConvergent();
  CallInst* call = builder.CreateCall(standIn, arguments);
  for (const unsigned index : seq(results))
    builder.CreateStore(builder.CreateExtractValue(call, index),
                        builder.CreateConstInBoundsGEP1_32(word, output, index));
  std::exchange(operation.call, call)->eraseFromParent();
}

std::optional<Operation> takeTransfer(CallInst& call, bool loads) {
  const Operand operand{shapeAt(call, 6), constantOf<Role>(call, 4), constantOf<Element>(call, 5)};
  if (!isHandled(operand)) return std::nullopt;
  Operation operation{.call = &call, .isColumnMajor = constantOf(call, 3) != 0};
  if (loads) {
    operation.output = operand;
  } else {
    operation.inputs = {operand};
  }
  passByValue(operation, {call.getArgOperand(1), call.getArgOperand(2)}, call.getArgOperand(0), call.getArgOperand(0));
  return operation;
}

std::optional<Operation> takeProduct(CallInst& call) {
  const auto operand = [&](Role role, unsigned argument) {
    return Operand{shapeAt(call, 8), role, constantOf<Element>(call, argument)};
  };
  Operation operation{.call = &call,
                      .inputs = {operand(Role::A, 5), operand(Role::B, 6), operand(Role::Accumulator, 7)},
                      .output = operand(Role::Accumulator, 4)};
  if (!isHandled(operation.inputs.front()) || constantOf<Arithmetic>(call, 11) != Arithmetic::Wrapping)
    return std::nullopt;
  passByValue(operation, {}, {call.getArgOperand(1), call.getArgOperand(2), call.getArgOperand(3)},
              call.getArgOperand(0));
  return operation;
}

}  // namespace

Fragment Operation::input(size_t index) const {
  unsigned first = isProduct() ? 0 : 2;
  for (const Operand& earlier : ArrayRef(inputs).take_front(index)) first += cudaLayout(earlier).words();
  return {inputs[index],
          Words(call->arg_begin() + first, call->arg_begin() + first + cudaLayout(inputs[index]).words())};
}

SmallVector<Operation> findOperations(Module& module) {
  const auto isMatrixCall = [](const Instruction& call) {
    return isCallTo(call, kLoad) || isCallTo(call, kStore) || isCallTo(call, kMultiply);
  };
  const auto callers = functionsReaching(module, isMatrixCall);
  if (callers.empty()) return {};
  inlineFunctions(module, [&](Function& function) { return callers.contains(&function); });
  EliminateUnreachableBlocks(kernelOf(module));
  SmallVector<Operation> operations;
  for (Instruction* instruction : inDominanceOrder(kernelOf(module))) {
    if (!isMatrixCall(*instruction)) continue;
    auto& call = cast<CallInst>(*instruction);
    // The optimiser may have merged calls with different constants.
    if (!all_of(drop_begin(call.args(), isCallTo(call, kMultiply) ? 4 : 3), IsaPred<ConstantInt>)) continue;
    if (auto operation = isCallTo(call, kMultiply) ? takeProduct(call) : takeTransfer(call, isCallTo(call, kLoad)))
      operations.push_back(std::move(*operation));
  }
  runLlvmPasses(module, "function(sroa<preserve-cfg>,early-cse,instsimplify)");
  return operations;
}

}  // namespace cocl::matrix
