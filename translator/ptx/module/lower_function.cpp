// Registers and parameters are all variables in memory at first, so instructions can be lowered one at a time.
#include "translator/ptx/module/lower_function.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include "image/kernel_code.h"
#include "translator/ptx/instructions/statements.h"
#include "translator/ptx/module/limit_fusing.h"
#include "translator/ptx/module/narrow_fetches.h"
#include "translator/ptx/module/promote_registers.h"
#include "translator/ptx/module/signatures.h"

namespace cocl::ptx {
namespace {

Type bitsOf(const llvm::Type& integer) {
  return integer.isIntegerTy(1) ? kPredicate : unsignedType(static_cast<int>(integer.getIntegerBitWidth()));
}

Operand operandNamed(const std::string& name) {
  Operand operand;
  operand.name = name;
  return operand;
}

class FunctionLowering final : public Frame {
 public:
  FunctionLowering(const DeclaredSymbol& declared, const std::vector<DeclaredSymbol>& module,
                   std::optional<bool> hasPtx)
      : function_(*llvm::cast<llvm::Function>(declared.object)),
        signature_(declared.signature),
        ir_(llvm::BasicBlock::Create(function_.getContext(), "", &function_)),
        exit_(llvm::BasicBlock::Create(function_.getContext(), "", &function_)),
        builder_(ir_, exit_, hasPtx) {
    for (const Reference& reference : declared.symbol.references) {
      const DeclaredSymbol& used = module[reference.symbol];
      registers_.declare(reference.name,
                         {used.object, used.symbol.bytes, used.symbol.alignment, used.symbol.elementBytes});
      if (used.symbol.kind == SymbolKind::Function) signatures_[used.object] = &used.signature;
    }
  }

  void lower(const std::vector<Statement>& body) {
    registers_.openScope();
    for (const Declaration& result : signature_.results) declareParameter(result);
    for (auto [parameter, argument] : llvm::zip(signature_.parameters, function_.args())) receive(parameter, argument);
    lowerBody(body, builder_, registers_, *this);
    leave();
    builder_.enter(exit_);
    returnResults();
  }

  void declareVariable(const Declaration& declaration) override {
    if (isStatic(declaration)) {
      const Variable variable = *registers_.findVariable(nameOfStaticVariable(staticVariables_++));
      return registers_.declare(declaration.name, variable);
    }
    if (declaration.range) throw Error("a range of variables in ." + declaration.space + " memory");
    if (declaration.bytes > image::kMostThreadBytes) throw Error("'" + declaration.name + "' takes more than 512 KiB");
    llvm::IRBuilder<> entry(&function_.getEntryBlock(), function_.getEntryBlock().begin());
    llvm::AllocaInst* memory = entry.CreateAlloca(llvm::ArrayType::get(ir_.getInt8Ty(), declaration.bytes));
    memory->setAlignment(llvm::Align(declaration.alignment));
    bind(declaration, memory);
  }

  void declarePrototype(const Prototype& prototype) override { prototypes_[prototype.name] = &prototype.signature; }
  void leave() override { builder_.jump(exit_); }

  // call (results), callee, (arguments), prototype; where all but the callee may be missing.
  void call(Operation& operation) override {
    size_t next = 0;
    const auto takeList = [&] {
      const bool isThere = next < operation.operandCount() && operation.operand(next).kind == Operand::Kind::List;
      return isThere ? operation.operand(next++).elements : std::vector<Operand>();
    };
    const std::vector<Operand> results = takeList();
    const Operand& target = operation.operand(next++);
    const std::vector<Operand> arguments = takeList();
    const Variable* direct = registers_.findVariable(target.name);
    if (direct && !signatures_.contains(direct->address)) throw Error("'" + target.name + "' is no device function");
    const Signature signature =
        direct ? *signatures_[direct->address] : signatureOfIndirectCall(operation.operand(next), results, arguments);
    // A caller may leave out the variadic arguments, and ignore the results.
    const bool omitsVariadic =
        arguments.size() + 1 == signature.parameters.size() && signature.parameters.back().bytes == 0;
    if ((arguments.size() != signature.parameters.size() && !omitsVariadic) ||
        (results.size() != signature.results.size() && !results.empty()))
      throw Error("the call does not match the declaration of '" + target.name + "'");

    llvm::FunctionType* type = functionTypeOf(signature, false, ir_.getContext());
    llvm::SmallVector<llvm::Value*> values;
    for (const auto& [argument, parameter] : llvm::zip(arguments, signature.parameters))
      values.push_back(pass(operation, argument, parameter));
    if (omitsVariadic) values.push_back(llvm::Constant::getNullValue(ir_.getPtrTy()));
    llvm::Value* callee = direct ? direct->address : operation.read(target, kPointer).ir;
    llvm::CallInst* made = ir_.CreateCall(type, callee, values);
    made->setAttributes(attributesOf(signature, ir_.getContext()));
    for (const auto& [index, result] : llvm::enumerate(results))
      keep(operation, result, signature.results[index],
           results.size() == 1 ? made : ir_.CreateExtractValue(made, index));
  }

 private:
  void bind(const Declaration& declaration, llvm::Value* address) {
    registers_.declare(declaration.name, {address, declaration.bytes, declaration.alignment, declaration.elementBytes});
  }

  void declareParameter(const Declaration& parameter) {
    parameter.space == "reg" ? registers_.declare(parameter) : declareVariable(parameter);
  }

  Register registerNamed(const std::string& name) { return registers_.find(builder_, operandNamed(name)).value(); }

  void receive(const Declaration& parameter, llvm::Argument& argument) {
    if (isInMemory(parameter)) return bind(parameter, &argument);
    declareParameter(parameter);
    Value value = builder_.wrap(&argument);
    value = value.as(value.type.bits == 1 ? kPredicate : unsignedType(value.type.bits));
    if (parameter.space == "reg") return registerNamed(parameter.name).write(value);
    builder_.store(builder_.wrap(registers_.findVariable(parameter.name)->address), value);
  }

  void returnResults() {
    llvm::SmallVector<llvm::Value*> values;
    for (const Declaration& result : signature_.results) {
      Instruction none;
      Operation reader(builder_, registers_, none);
      values.push_back(read(reader, operandNamed(result.name), result));
    }
    if (values.size() > 1) {
      ir_.CreateAggregateRet(values.data(), values.size());
    } else {
      ir_.CreateRet(values.empty() ? nullptr : values.front());
    }
  }

  // Null if the operand is a register or a constant.
  const Variable* variableFor(const Operand& operand, const Declaration& parameter) {
    const Variable* variable = registers_.findVariable(operand.name);
    if (variable && llvm::isa<llvm::GlobalObject>(variable->address)) variable = nullptr;
    if (variable ? variable->bytes < parameter.bytes : isInMemory(parameter))
      throw Error("'" + operand.name + "' does not match the parameter '" + parameter.name + "'");
    return variable;
  }

  llvm::Value* read(Operation& operation, const Operand& operand, const Declaration& parameter) {
    llvm::Type* type = valueTypeOf(parameter, ir_.getContext());
    if (const Variable* variable = variableFor(operand, parameter))
      return ir_.CreateAlignedLoad(type, variable->address, llvm::Align(variable->alignment));
    const bool isFloat = parameter.type == "f32" || parameter.type == "f64";
    return operation.read(operand, isFloat ? typeNamed(parameter.type).value() : bitsOf(*type)).as(bitsOf(*type)).ir;
  }

  llvm::Value* pass(Operation& operation, const Operand& argument, const Declaration& parameter) {
    if (!isInMemory(parameter)) return read(operation, argument, parameter);
    llvm::Value* address = variableFor(argument, parameter)->address;
    if (auto* memory = llvm::dyn_cast<llvm::AllocaInst>(address))
      memory->setAlignment(std::max(memory->getAlign(), llvm::Align(parameter.alignment)));
    return address;
  }

  void keep(Operation& operation, const Operand& destination, const Declaration& result, llvm::Value* value) {
    if (const Variable* variable = variableFor(destination, result)) {
      ir_.CreateAlignedStore(value, variable->address, llvm::Align(variable->alignment));
    } else {
      operation.write(destination, {&builder_, value, bitsOf(*value->getType())});
    }
  }

  // A call that names a list of functions in place of a prototype shows their signature by its own operands.
  Signature signatureOfIndirectCall(const Operand& prototype, const std::vector<Operand>& results,
                                    const std::vector<Operand>& arguments) {
    if (const auto found = prototypes_.find(prototype.name); found != prototypes_.end()) return *found->second;
    Signature signature;
    for (const Operand& result : results) signature.results.push_back(parameterLike(result));
    for (const Operand& argument : arguments) signature.parameters.push_back(parameterLike(argument));
    return signature;
  }

  Declaration parameterLike(const Operand& operand) {
    Declaration parameter;
    parameter.name = operand.name;
    if (const Variable* variable = registers_.findVariable(operand.name)) {
      parameter.bytes = variable->bytes;
      parameter.alignment = variable->alignment;
      if (variable->elementBytes != 0) parameter.dimensions = {variable->bytes};
    } else if (const std::optional<Register> held = registers_.find(builder_, operand); held && held->type.bits > 1) {
      parameter.bytes = parameter.alignment = held->type.bytes();
    } else {
      throw Error("this operand needs a .callprototype");
    }
    return parameter;
  }

  llvm::Function& function_;
  const Signature& signature_;
  llvm::IRBuilder<> ir_;
  llvm::BasicBlock* exit_;
  Builder builder_;
  Registers registers_;
  std::map<const llvm::Value*, const Signature*> signatures_;
  std::map<std::string, const Signature*> prototypes_;
  size_t staticVariables_ = 0;
};

// The pragma stands in the first block of its loop, or before the function's body for all its loops.
void markLoopsNotToUnroll(llvm::Function& function, bool all) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  const auto mark = [&](const llvm::Loop* loop) {
    llvm::LLVMContext& context = function.getContext();
    llvm::MDNode* property = llvm::MDNode::get(context, llvm::MDString::get(context, "llvm.loop.unroll.disable"));
    loop->setLoopID(llvm::makePostTransformationMetadata(context, nullptr, {}, {property}));
  };
  if (all) llvm::for_each(loops.getLoopsInPreorder(), mark);
  llvm::Function* marker = function.getParent()->getFunction(kNoUnrollMarker);
  if (!marker) return;
  for (llvm::User* user : llvm::make_early_inc_range(marker->users())) {
    auto* pragma = llvm::cast<llvm::Instruction>(user);
    if (const llvm::Loop* loop = loops.getLoopFor(pragma->getParent())) mark(loop);
    pragma->eraseFromParent();
  }
  marker->eraseFromParent();
}

}  // namespace

void lowerFunction(const DeclaredSymbol& function, const std::vector<DeclaredSymbol>& module,
                   std::optional<bool> hasPtx) {
  Tokens tokens(function.symbol.text, function.symbol.line);
  const FunctionHeader header = parseFunctionHeader(tokens);
  if (!header.unsupportedDirective.empty())
    throw Error("'." + header.unsupportedDirective + "' is not supported", function.symbol.line);
  std::vector<Statement> body;
  parseFunctionBody(tokens, [&](Statement statement) { body.push_back(std::move(statement)); });
  FunctionLowering(function, module, hasPtx).lower(body);

  auto& lowered = *llvm::cast<llvm::Function>(function.object);
  llvm::removeUnreachableBlocks(lowered);
  markLoopsNotToUnroll(lowered, header.forbidsUnrolling);
  promoteRegisters(lowered);
  narrowFetches(lowered);
  limitFusing(lowered, function.symbol.mayFuse);
}

}  // namespace cocl::ptx
