#include "translator/ptx/instructions/statements.h"

#include <algorithm>
#include <map>
#include <unordered_map>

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
        if (!added) throw Error("the label '" + label->name + "' is defined twice", label->line);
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

using OpcodesByName = std::unordered_map<std::string_view, std::vector<Opcode>>;

OpcodesByName indexOpcodes() {
  OpcodesByName opcodes;
  for (const auto family : {integerOpcodes, bitOpcodes, videoOpcodes, floatOpcodes, comparisonOpcodes,
                            eightBitFloatOpcodes, conversionOpcodes, memoryOpcodes, asynchronousOpcodes,
                            mbarrierOpcodes, synchronizationOpcodes, matrixOpcodes, textureOpcodes, surfaceOpcodes}) {
    for (const Opcode& opcode : family()) {
      for (size_t start = 0; start < opcode.names.size();) {
        const std::string_view name = opcode.names.substr(start, opcode.names.find(' ', start) - start);
        opcodes[name].push_back(opcode);
        start += name.size() + 1;
      }
    }
  }
  return opcodes;
}

LowerOpcode loweringOf(const Instruction& instruction) {
  static const OpcodesByName opcodes = indexOpcodes();
  const auto candidates = opcodes.find(instruction.opcode);
  if (candidates == opcodes.end()) return nullptr;
  for (const Opcode& opcode : candidates->second) {
    const auto chooses = [&](const std::string& modifier) { return isListed(modifier, opcode.onlyWith); };
    if (opcode.onlyWith.empty() || std::ranges::any_of(instruction.modifiers, chooses)) return opcode.lower;
  }
  return nullptr;
}

// Early PTX left out how these round. The modifier is put in, since a native instruction needs it too.
std::optional<Instruction> withImpliedRounding(const Instruction& instruction) {
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(instruction.modifiers, [&](const std::string& word) { return isListed(word, list); });
  };
  const bool isExact = isListed(instruction.opcode, "mad div rcp sqrt");
  if ((!isExact && !isListed(instruction.opcode, "rsqrt sin cos lg2 ex2")) || !has("f32 f64") ||
      has("approx full rn rz rm rp"))
    return std::nullopt;
  Instruction modern = instruction;
  modern.modifiers.insert(modern.modifiers.begin(), isExact ? "rn" : "approx");
  return modern;
}

class StatementLowering {
 public:
  StatementLowering(const std::vector<Statement>& statements, Builder& builder, Registers& registers,
                    const Crossings& crossings, Frame* frame)
      : builder_(builder), registers_(registers), crossings_(crossings), frame_(frame), labels_(statements, builder) {}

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
  void lower(const TargetList& list) { targetLists_[list.name] = &list; }

  void lower(const NoUnroll& /*pragma*/) {
    if (frame_) builder_.forbidUnrolling();
  }

  void lower(const Prototype& prototype) {
    if (frame_) frame_->declarePrototype(prototype);
  }

  void lower(const Declaration& declaration) {
    try {
      frame_&& declaration.space != "reg" ? frame_->declareVariable(declaration) : registers_.declare(declaration);
    } catch (const Error& error) {
      throw Error(error.what(), declaration.line);
    }
  }

  void lower(const Label& label) {
    Builder::Block block = labels_.find(position_, label.name);
    builder_.jump(block);
    builder_.enter(block);
  }

  void lower(const Instruction& instruction) {
    if (const std::optional<Instruction> modern = withImpliedRounding(instruction)) return lower(*modern);
    const LowerOpcode lowering = loweringOf(instruction);
    if (!lowering && !isListed(instruction.opcode, frame_ ? "bra brx call ret" : "bra brx"))
      throw Error("unknown instruction '" + instruction.mnemonic() + "'", instruction.line);
    try {
      Operation operation(builder_, registers_, instruction);
      const auto run = [&] { lowering ? lowerOrRunNatively(operation, lowering) : lowerControl(operation); };
      if (instruction.guard) {
        builder_.when(operation.read(*instruction.guard, kPredicate), run);
      } else {
        run();
      }
    } catch (const Error& error) {
      throw Error("in '" + instruction.mnemonic() + "': " + error.what(), instruction.line);
    }
  }

  void lowerControl(Operation& operation) {
    operation.take("uni");
    if (operation.opcode() == "bra") lowerBranch(operation);
    if (operation.opcode() == "brx") lowerIndexedBranch(operation);
    if (operation.opcode() == "call") frame_->call(operation);
    if (operation.opcode() == "ret") {
      frame_->leave();
      builder_.enter(builder_.newBlock());
    }
    operation.requireNothingLeft();
  }

  void lowerIndexedBranch(Operation& operation) {
    operation.requireOneOf("idx");
    const auto list = targetLists_.find(operation.operand(1).name);
    if (list == targetLists_.end() || list->second->targets.empty()) throw Error("expected a list of labels");
    std::vector<Builder::Block> targets;
    for (const std::string& label : list->second->targets) targets.push_back(labels_.find(position_, label));
    builder_.jumpByIndex(operation.read(0, kU32), targets);
    builder_.enter(builder_.newBlock());
  }

  void lowerBranch(Operation& operation) {
    const std::string& label = operation.operand(0).name;
    if (const auto distant = crossings_.branches.find(position_); distant != crossings_.branches.end()) {
      builder_.store(pendingLabel(), builder_.constant(kU32, distant->second));
      if (!end_) end_ = builder_.newBlock();
      jump(end_);
    } else {
      jump(labels_.find(position_, label));
    }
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
    if (!operation.native() || !builder_.mayHavePtx()) return builder_.append(start, lowered);
    Builder::Block done = builder_.newBlock();
    builder_.jump(done);
    builder_.enter(start);
    branchToNativeForm(operation, lowered, done);
    builder_.enter(done);
  }

  Builder& builder_;
  Registers& registers_;
  const Crossings& crossings_;
  Frame* frame_;  // null for an asm statement
  Labels labels_;
  std::map<std::string, const TargetList*> targetLists_;
  Builder::Block end_ = nullptr;  // null until a branch leaves the list
  size_t position_ = 0;
};

}  // namespace

void lowerStatements(const std::vector<Statement>& statements, Builder& builder, Registers& registers,
                     const Crossings& crossings) {
  StatementLowering lowering(statements, builder, registers, crossings, nullptr);
  for (const auto& [position, number] : crossings.labels)
    lowering.resumeAt(position, std::get<Label>(statements[position]), number);
  for (size_t position = 0; position < statements.size(); ++position) lowering.lower(statements[position], position);
  lowering.finish();
}

void lowerBody(const std::vector<Statement>& statements, Builder& builder, Registers& registers, Frame& frame) {
  const Crossings none;
  StatementLowering lowering(statements, builder, registers, none, &frame);
  for (size_t position = 0; position < statements.size(); ++position) lowering.lower(statements[position], position);
}

}  // namespace cocl::ptx
