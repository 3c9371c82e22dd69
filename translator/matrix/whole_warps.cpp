#include "translator/matrix/whole_warps.h"

#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"
#include "translator/matrix/operations.h"
#include "translator/matrix/warp_product.h"
#include "translator/sync/sync_calls.h"

namespace cocl::matrix {
namespace {

constexpr unsigned kLines = 8;
constexpr unsigned kLanesPerLine = 4;
constexpr unsigned kTransferArguments = 2;  // the address and the stride

std::string standInPrefix() { return (kAcrossLanesPrefix + "whole_warp.").str(); }

class Transfer {
 public:
  explicit Transfer(const Operation& operation)
      : operand_(operation.anyOperand()),
        layout_(cudaLayout(operand_)),
        loads_(operation.output.has_value()),
        linesAreDense_(operation.isColumnMajor == (operand_.role == Role::B)),
        builder_(operation.call->getContext()) {}

  Function& functionIn(Module& module) {
    const std::string name = formatv("{0}_matrix_{1}_{2}_{3}_{4}", loads_ ? "load" : "store", operand_.extent(),
                                     static_cast<int>(operand_.role), bitsOf(operand_.element), linesAreDense_);
    if (Function* known = module.getFunction("__cocl_" + name)) return *known;
    SmallVector<Type*> parameters{builder_.getPtrTy(), builder_.getInt32Ty()};
    parameters.append(layout_.words(), builder_.getPtrTy());
    function_ = Function::Create(FunctionType::get(builder_.getVoidTy(), parameters, false),
                                 GlobalValue::InternalLinkage, "__cocl_" + name, module);
    function_->addFnAttr(Attribute::NoInline);
    builder_.SetInsertPoint(BasicBlock::Create(module.getContext(), "", function_));
    builder_.SetInsertPoint(builder_.CreateRetVoid());
    emitCountedLoop(builder_, builder_.getInt64(kLines), [&](Value* line) {
      for (const unsigned word : seq(layout_.words())) moveLine(word, line);
    });
    return *function_;
  }

 private:
  // The four lanes of a line are all read before any is written, so that the driver may move them at once.
  void moveLine(unsigned word, Value* line) {
    const auto slot = [&](unsigned member) {
      Value* start = builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt32Ty(), kLanesPerLine),
                                                function_->getArg(kTransferArguments + word), line);
      return builder_.CreateConstInBoundsGEP1_32(builder_.getInt32Ty(), start, member);
    };
    const unsigned pieces = linesAreDense_ ? 1 : layout_.perWord;
    IntegerType* piece = builder_.getIntNTy(32 / pieces);
    std::array<Value*, kLanesPerLine> words{};
    for (const unsigned member : seq(kLanesPerLine)) {
      words[member] =
          loads_ ? static_cast<Value*>(builder_.getInt32(0)) : builder_.CreateLoad(builder_.getInt32Ty(), slot(member));
      for (const unsigned index : seq(loads_ ? pieces : 0)) {
        Value* part = builder_.CreateLoad(piece, addressOf(word, index, line, member));
        part = builder_.CreateShl(builder_.CreateZExt(part, builder_.getInt32Ty()), index * piece->getBitWidth());
        words[member] = builder_.CreateOr(part, words[member]);
      }
    }
    for (const unsigned member : seq(kLanesPerLine)) {
      if (loads_) builder_.CreateStore(words[member], slot(member));
      for (const unsigned index : seq(loads_ ? 0 : pieces)) {
        Value* part = builder_.CreateTrunc(builder_.CreateLShr(words[member], index * piece->getBitWidth()), piece);
        builder_.CreateStore(part, addressOf(word, index, line, member));
      }
    }
  }

  Value* addressOf(unsigned word, unsigned element, Value* group, unsigned member) {
    const Position position = layout_.positionOf((word * layout_.perWord) + element) | (member * layout_.lanes.front());
    Value* line = builder_.CreateAdd(group, builder_.getInt64(position & kAllLines));
    Value* inLine = builder_.getInt64(position / along(0));
    Value* stride = builder_.CreateZExt(function_->getArg(1), builder_.getInt64Ty());
    Type* type = builder_.getIntNTy(bitsOf(operand_.element));
    Value* start = builder_.CreateInBoundsGEP(type, function_->getArg(0),
                                              builder_.CreateMul(linesAreDense_ ? line : inLine, stride));
    return builder_.CreateInBoundsGEP(type, start, linesAreDense_ ? inLine : line);
  }

  const Operand operand_;
  const Layout layout_;
  const bool loads_;
  const bool linesAreDense_;  // the elements of a line are neighbours in memory
  IRBuilder<> builder_;
  Function* function_ = nullptr;
};

}  // namespace

std::optional<StandIn> StandIn::of(Value& value) {
  auto* call = dyn_cast<CallInst>(&value);
  if (!call || !call->getCalledFunction() || !call->getCalledFunction()->getName().starts_with(standInPrefix()))
    return std::nullopt;
  const MutableArrayRef<Use> arguments(call->arg_begin() + 1, call->arg_end());
  const unsigned common = arguments.front()->getType()->isPointerTy() ? kTransferArguments : 0;
  return StandIn{call, cast<Function>(call->getArgOperand(0)), arguments.take_front(common),
                 arguments.drop_front(common)};
}

bool callForWholeWarps(Module& module) {
  const SmallVector<Operation> operations = findOperations(module);
  for (const Operation& operation : operations) {
    Function& function = operation.isProduct() ? declareWarpProduct(module, {operation.inputs[0], operation.inputs[1],
                                                                             operation.inputs[2], *operation.output})
                                               : Transfer(operation).functionIn(module);
    SmallVector<Value*> arguments{&function};
    append_range(arguments, operation.call->args());
    auto* type = FunctionType::get(operation.call->getType(),
                                   map_to_vector(arguments, [](Value* value) { return value->getType(); }), false);
    FunctionCallee standIn = module.getOrInsertFunction(standInPrefix() + toText(*type), type);
    cast<Function>(standIn.getCallee())->setConvergent();
    // The sync point has the form prove that the lanes are convergent here.
    IRBuilder<> builder(operation.call);
    callSync(builder, SyncOperation::WarpSync, ~0U, builder.getInt32(0));
    replace(*operation.call, builder.CreateCall(standIn, arguments));
  }
  return !operations.empty();
}

}  // namespace cocl::matrix
