#include "translator/ptx/instructions/statements.h"

#include <algorithm>
#include <map>

#include "translator/ptx/instructions/native.h"
#include "translator/ptx/instructions/opcodes.h"
#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {
namespace {

// A label is visible throughout its scope, also before its definition.
class Labels {
 public:
  Labels(const std::vector<Statement>& statements, Builder& builder) {
    size_t scope = 0;
    for (const Statement& statement : statements) {
      if (std::holds_alternative<OpenScope>(statement)) {
        parents_.push_back(scope);
        scope = parents_.size() - 1;
      } else if (std::holds_alternative<CloseScope>(statement)) {
        scope = parents_[scope];
      } else if (const auto* label = std::get_if<Label>(&statement)) {
        const bool added = blocks_.try_emplace({scope, label->name}, builder.newBlock()).second;
        if (!added) throw Error("the label '" + label->name + "' is defined twice");
      }
      scopes_.push_back(scope);
    }
  }

  [[nodiscard]] Builder::Block find(size_t statement, const std::string& name) const {
    for (size_t scope = scopes_[statement];; scope = parents_[scope]) {
      if (const auto found = blocks_.find({scope, name}); found != blocks_.end()) return found->second;
      if (scope == 0) throw Error("the label '" + name + "' is not defined");
    }
  }

 private:
  std::vector<size_t> scopes_;      // of each statement
  std::vector<size_t> parents_{0};  // of each scope
  std::map<std::pair<size_t, std::string>, Builder::Block> blocks_;
};

LowerOpcode loweringOf(const Instruction& instruction) {
  for (const auto family :
       {integerOpcodes, bitOpcodes, videoOpcodes, floatOpcodes, comparisonOpcodes, conversionOpcodes, memoryOpcodes,
        asynchronousOpcodes, mbarrierOpcodes, synchronizationOpcodes, matrixOpcodes}) {
    for (const Opcode& opcode : family()) {
      if (!isListed(instruction.opcode, opcode.names)) continue;
      const auto chooses = [&](const std::string& modifier) { return isListed(modifier, opcode.onlyWith); };
      if (opcode.onlyWith.empty() || std::ranges::any_of(instruction.modifiers, chooses)) return opcode.lower;
    }
  }
  return nullptr;
}

class StatementLowering {
 public:
  StatementLowering(const std::vector<Statement>& statements, Builder& builder, Registers& registers,
                    const Crossings& crossings)
      : builder_(builder), registers_(registers), crossings_(crossings), labels_(statements, builder) {}

  void resumeAt(size_t position, const Label& label, uint32_t number) {
    builder_.when(builder_.load(pendingLabel(), kU32) == number, [&] {
      builder_.store(pendingLabel(), builder_.constant(kU32, 0));
      jump(labels_.find(position, label.name));
    });
  }

  void finish() {
    if (!end_) return;
    builder_.jump(end_);
    builder_.enter(end_);
  }

  void lower(const Statement& statement, size_t position) {
    position_ = position;
    std::visit([this](const auto& alternative) { lower(alternative); }, statement);
  }

 private:
  void lower(const OpenScope& /*brace*/) { registers_.openScope(); }
  void lower(const CloseScope& /*brace*/) { registers_.closeScope(); }
  void lower(const Declaration& declaration) { registers_.declare(declaration); }

  void lower(const Label& label) {
    Builder::Block block = labels_.find(position_, label.name);
    builder_.jump(block);
    builder_.enter(block);
  }

  void lower(const Instruction& instruction) {
    const LowerOpcode lowering = loweringOf(instruction);
    if (!lowering && instruction.opcode != "bra") throw Error("unknown instruction '" + instruction.mnemonic() + "'");
    try {
      Operation operation(builder_, registers_, instruction);
      const auto run = [&] { lowering ? lowerOrRunNatively(operation, lowering) : lowerBranch(operation); };
      if (instruction.guard) {
        builder_.when(operation.read(*instruction.guard, kPredicate), run);
      } else {
        run();
      }
    } catch (const Error& error) {
      throw Error("in '" + instruction.mnemonic() + "': " + error.what());
    }
  }

  void lowerBranch(Operation& operation) {
    operation.take("uni");
    const std::string& label = operation.operand(0).name;
    if (const auto distant = crossings_.branches.find(position_); distant != crossings_.branches.end()) {
      builder_.store(pendingLabel(), builder_.constant(kU32, distant->second));
      if (!end_) end_ = builder_.newBlock();
      jump(end_);
    } else {
      jump(labels_.find(position_, label));
    }
    operation.requireNothingLeft();
  }

  void jump(Builder::Block target) {
    builder_.jump(target);
    builder_.enter(builder_.newBlock());
  }

  Value pendingLabel() { return builder_.wrap(crossings_.pendingLabel); }

  // The lowering is emitted even where it will not run, so that every target accepts the same instructions.
  void lowerOrRunNatively(Operation& operation, LowerOpcode lowering) {
    Builder::Block start = builder_.currentBlock(), lowered = builder_.newBlock();
    builder_.enter(lowered);
    lowering(operation);
    operation.requireNothingLeft();
    Builder::Block done = builder_.newBlock();
    builder_.jump(done);
    builder_.enter(start);
    if (operation.native()) {
      branchToNativeForm(operation, lowered, done);
    } else {
      builder_.jump(lowered);
    }
    builder_.enter(done);
  }

  Builder& builder_;
  Registers& registers_;
  const Crossings& crossings_;
  Labels labels_;
  Builder::Block end_ = nullptr;  // null until a branch leaves the list
  size_t position_ = 0;
};

}  // namespace

void lowerStatements(const std::vector<Statement>& statements, Builder& builder, Registers& registers,
                     const Crossings& crossings) {
  StatementLowering lowering(statements, builder, registers, crossings);
  for (const auto& [position, number] : crossings.labels)
    lowering.resumeAt(position, std::get<Label>(statements[position]), number);
  for (size_t position = 0; position < statements.size(); ++position) lowering.lower(statements[position], position);
  lowering.finish();
}

}  // namespace cocl::ptx
