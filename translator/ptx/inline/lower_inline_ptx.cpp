// Lowers one asm statement at a time: it copies the inputs into PTX registers, lowers the text, and reads the outputs
// back from their registers.
#include "translator/ptx/inline/lower_inline_ptx.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

#include <map>

#include "translator/ptx/inline/asm_text.h"
#include "translator/ptx/inline/distant_branches.h"
#include "translator/ptx/inline/fragments.h"
#include "translator/ptx/inline/thread_state.h"
#include "translator/ptx/inline/verbatim.h"
#include "translator/ptx/instructions/statements.h"

namespace cocl::ptx {
namespace {

using llvm::BasicBlock;
using llvm::CallInst;
using llvm::InlineAsm;

// An operand's register is as wide as its constraint says, whatever its C++ type.
Type registerType(const std::string& constraint, Type given) {
  static const std::map<std::string, int> widths = {{"c", 8},  {"h", 16}, {"r", 32}, {"f", 32},
                                                    {"l", 64}, {"d", 64}, {"q", 128}};
  if (constraint == "n" || constraint == "i" || constraint == "X") return given.isInteger() ? kS64 : given;
  const auto found = widths.find(constraint);
  if (found == widths.end()) throw Error("the constraint \"" + constraint + "\" is not supported");
  if (given.bits > found->second) {
    throw Error("a " + std::to_string(given.bits) + "-bit operand for the constraint \"" + constraint + '"');
  }
  return given.bits == found->second ? given : unsignedType(found->second);
}

class AsmStatement {
 public:
  AsmStatement(CallInst& call, Builder& builder, Registers& registers)
      : call_(call),
        assembly_(*llvm::cast<InlineAsm>(call.getCalledOperand())),
        builder_(builder),
        registers_(registers) {}

  // Gives the statement's result, or null if it has none.
  llvm::Value* lower(const Crossings& crossings) {
    bindOperands();
    const std::vector<Statement> statements = parseAsm(call_);
    registers_.setOperands(operands_);
    if (statements.empty() && clobbersMemory_) {
      builder_.ir().CreateFence(llvm::AtomicOrdering::SequentiallyConsistent, llvm::SyncScope::SingleThread);
    }
    const auto lowerEach = [&] { lowerStatements(statements, builder_, registers_, crossings); };
    if (hasOnlyRegisters_ && !clobbersMemory_ && isBestLeftVerbatim(statements)) {
      builder_.when(builder_.hasPtx(), [&] { emitVerbatim(); }, lowerEach);
    } else {
      lowerEach();
    }
    if (call_.getType()->isVoidTy()) return nullptr;
    if (!call_.getType()->isStructTy()) return readOutput(0);
    llvm::Value* results = llvm::PoisonValue::get(call_.getType());
    for (unsigned i = 0; i < call_.getType()->getStructNumElements(); ++i) {
      results = builder_.ir().CreateInsertValue(results, readOutput(i), i);
    }
    return results;
  }

 private:
  void emitVerbatim() {
    llvm::IRBuilderBase& ir = builder_.ir();
    CallInst* copy = ir.CreateCall(
        InlineAsm::get(assembly_.getFunctionType(), assembly_.getAsmString(), assembly_.getConstraintString(), true),
        llvm::SmallVector<llvm::Value*>(call_.args()));
    copy->setConvergent();
    copy->setDoesNotThrow();
    copy->setOnlyAccessesInaccessibleMemory();
    if (call_.getType()->isVoidTy()) return;
    if (!call_.getType()->isStructTy()) return operands_.front().write(builder_.wrap(copy));
    for (unsigned i = 0; i < call_.getType()->getStructNumElements(); ++i)
      operands_[i].write(builder_.wrap(ir.CreateExtractValue(copy, i)));
  }

  // For an operand whose C++ type is just what its register holds.
  void noteConstraint(const std::string& code, const llvm::Type& type) {
    const bool isInteger = (code == "r" && type.isIntegerTy(32)) || (code == "l" && type.isIntegerTy(64));
    hasOnlyRegisters_ &= isInteger || (code == "f" && type.isFloatTy()) || (code == "d" && type.isDoubleTy());
  }

  [[nodiscard]] llvm::Type* outputType(size_t index) const {
    return call_.getType()->isStructTy() ? call_.getType()->getStructElementType(index) : call_.getType();
  }

  // The PTX type that stands for an output's own.
  [[nodiscard]] Type outputModel(size_t index) const {
    return builder_.wrap(llvm::Constant::getNullValue(outputType(index))).type;
  }

  llvm::Value* readOutput(size_t index) {
    return builder_.ir().CreateBitCast(operands_[index].read(builder_, outputModel(index)).ir, outputType(index));
  }

  void bindOperands() {
    const auto* argument = call_.arg_begin();
    for (const InlineAsm::ConstraintInfo& constraint : assembly_.ParseConstraints()) {
      const std::string code = constraint.Codes.empty() ? "" : constraint.Codes.front();
      if (constraint.Type == InlineAsm::isClobber) {
        clobbersMemory_ |= code == "{memory}";
      } else if (constraint.isIndirect) {
        throw Error("an operand in memory is not supported");
      } else if (constraint.Type == InlineAsm::isOutput) {
        noteConstraint(code, *outputType(operands_.size()));
        operands_.push_back(Register::create(builder_, registerType(code, outputModel(operands_.size()))));
      } else {
        noteConstraint(code, *(*argument)->getType());
        bindInput(code, *argument++);
      }
    }
  }

  void bindInput(const std::string& code, llvm::Value* argument) {
    const Value value = builder_.wrap(argument);
    size_t tied = 0;
    const bool isTied = !llvm::StringRef(code).getAsInteger(10, tied);
    operands_.push_back(isTied ? operands_.at(tied) : Register::create(builder_, registerType(code, value.type)));
    operands_.back().write(value);
  }

  CallInst& call_;
  const InlineAsm& assembly_;
  Builder& builder_;
  Registers& registers_;
  std::vector<Register> operands_;
  bool clobbersMemory_ = false;
  bool hasOnlyRegisters_ = true;
};

// Leaves `first` empty, and removes the blocks from there to `end`.
void discardBlocks(BasicBlock* first, BasicBlock* end) {
  for (BasicBlock* block = first; block != end; block = block->getNextNode()) block->dropAllReferences();
  while (first->getNextNode() != end) first->getNextNode()->eraseFromParent();
  first->erase(first->begin(), first->end());
}

void lowerCall(CallInst& call, Registers& registers, const Crossings& crossings) {
  BasicBlock* before = call.getParent();
  BasicBlock* after = before->splitBasicBlock(&call);
  llvm::IRBuilder<> ir(call.getContext());
  ir.SetCurrentDebugLocation(call.getDebugLoc());
  Builder builder(ir, after);
  BasicBlock* first = builder.newBlock();
  before->getTerminator()->setSuccessor(0, first);
  builder.enter(first);

  llvm::Value* result = nullptr;
  try {
    result = AsmStatement(call, builder, registers).lower(crossings);
  } catch (const Error& error) {
    discardBlocks(first, after);
    builder.enter(first);
    builder.call(std::string("cocl.unsupported:inline PTX: ") + error.what(), {}, {}, Effect::Memory);
    if (!call.getType()->isVoidTy()) result = ir.CreateFreeze(llvm::PoisonValue::get(call.getType()));
  }
  builder.jump(after);
  if (result) call.replaceAllUsesWith(result);
  call.eraseFromParent();
}

}  // namespace

void lowerInlinePtx(llvm::Module& module) {
  inlineFragments(module);
  for (llvm::Function& function : module) {
    const std::vector<CallInst*> statements = asmCallsIn(function);
    const std::vector<Crossings> crossings = connectDistantBranches(statements);
    Registers registers;  // a register that one statement declares may be used by the next
    for (size_t i = 0; i < statements.size(); ++i) lowerCall(*statements[i], registers, crossings[i]);
  }
  localizeCarryFlag(module);
  resetNamedBarriers(module);
}

}  // namespace cocl::ptx
