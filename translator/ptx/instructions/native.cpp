#include "translator/ptx/instructions/native.h"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

namespace cocl::ptx {
namespace {

using Kind = Operand::Kind;

// Prints one instruction as inline assembly. Predicates cannot be its operands, so they pass as 32-bit numbers.
class NativeInstruction {
 public:
  NativeInstruction(const Operation& operation, Values addresses)
      : operation_(operation), builder_(operation.builder()), addresses_(std::move(addresses)) {}

  void emit(const Instruction& instruction, Effect effect) {
    std::string text = instruction.mnemonic();
    const std::vector<Operand>& operands = instruction.operands;
    for (size_t i = 0; i < operands.size(); ++i) {
      text += (i == 0 ? " " : ", ") + print(operands[i], i == 0 && operation_.wroteRegister());
    }
    text = before_.empty() ? text + ";" : "{ " + before_ + text + ";" + after_ + " }";

    std::vector<Type> types;
    types.reserve(outputs_.size());
    for (const Register& output : outputs_) types.push_back(passedType(output.type));
    const Values results = builder_.assembly(text, types, inputs_, effect);
    for (size_t i = 0; i < results.size(); ++i) {
      const Type held = outputs_[i].type;
      outputs_[i].write(held == kPredicate ? results[i] != 0 : results[i].part(held, 0));
    }
  }

 private:
  static Type passedType(Type held) {
    if (held == kPredicate) return kU32;
    return held.kind == Type::Kind::Float ? held : unsignedType(std::max(held.bits, 16));
  }

  // Outputs are numbered first, and are all in the first operand.
  [[nodiscard]] std::string nextPlaceholder() const { return '$' + std::to_string(outputs_.size() + inputs_.size()); }

  std::string print(const Operand& operand, bool written) {
    switch (operand.kind) {
      case Kind::Name: return printName(operand, written);
      case Kind::Sink: return "_";
      case Kind::Integer: return std::to_string(static_cast<int64_t>(operand.bits));
      case Kind::Single: return "0f" + hexadecimal(operand.bits, 8);
      case Kind::Double: return "0d" + hexadecimal(operand.bits, 16);
      case Kind::Vector: return '{' + printElements(operand, ", ", written) + '}';
      case Kind::Pair: return printElements(operand, "|", written);
      case Kind::Element:
      case Kind::List: throw Error("expected a register or a constant");
      case Kind::Address: break;
    }
    const std::string text = '[' + nextPlaceholder() + ']';
    inputs_.push_back(addresses_.at(addressesPrinted_++));
    return text;
  }

  static std::string hexadecimal(uint64_t bits, int digits) {
    std::ostringstream text;
    text << std::hex << std::setfill('0') << std::setw(digits) << bits;
    return text.str();
  }

  std::string printElements(const Operand& group, const std::string& separator, bool written) {
    std::string text;
    for (const Operand& element : group.elements) text += (text.empty() ? "" : separator) + print(element, written);
    return text;
  }

  std::string printName(const Operand& operand, bool written) {
    const int lanes = operation_.registers().lanesOf(operand.name);
    const std::string selector = operand.selector.empty() ? "" : '.' + operand.selector;
    if (lanes == 0) return operand.name + selector;  // a special register
    if (lanes > 1 && selector.empty()) return print(lanesOf(operand, lanes), written);

    Operand whole = operand;
    if (lanes == 1) whole.selector.clear();
    const Register found = operation_.registers().find(builder_, whole).value();
    const std::string placeholder = nextPlaceholder();
    if (written) {
      outputs_.push_back(found);
    } else {
      const Type type =
          found.type.kind == Type::Kind::Float || found.type == kPredicate ? found.type : unsignedType(found.type.bits);
      inputs_.push_back(found.read(builder_, type).to(passedType(found.type)));
    }
    if (found.type != kPredicate) return (operand.negated ? "-" : "") + placeholder + (lanes == 1 ? selector : "");

    const std::string predicate = "cocl_p" + placeholder.substr(1);
    before_ += ".reg .pred " + predicate + "; ";
    if (written) {
      after_ += " selp.u32 " + placeholder + ", 1, 0, " + predicate + ";";
    } else {
      before_ += "setp.ne.u32 " + predicate + ", " + placeholder + ", 0; ";
    }
    return (operand.negated ? "!" : "") + predicate;
  }

  const Operation& operation_;
  Builder& builder_;
  Values addresses_;
  size_t addressesPrinted_ = 0;
  std::vector<Register> outputs_;
  Values inputs_;
  std::string before_;
  std::string after_;
};

// OpenCL C has no generic pointers, so an instruction must say which memory it means.
Instruction inSpace(Instruction instruction, const std::string& space) {
  std::erase_if(instruction.modifiers, [](const std::string& word) { return isListed(word, "shared shared::cta"); });
  const auto followsSpace = [](const std::string& word) {
    return typeNamed(word) || isListed(word, "v2 v4 tf32 s4 u4 b1 L1 L2") || word.find("::") != std::string::npos;
  };
  instruction.modifiers.insert(std::ranges::find_if(instruction.modifiers, followsSpace), space);
  return instruction;
}

// For an instruction with one address, which may be in shared memory.
void emitInEitherSpace(const Operation& operation, const NativeForm& form, Space space, const Value& pointer) {
  Builder& builder = operation.builder();
  const Instruction& instruction = operation.instruction();
  const bool isGeneric = space == Space::Generic;
  const auto inShared = [&] {
    if (isGeneric && !form.inShared) return;
    NativeInstruction(operation, {builder.genericToShared(pointer)})
        .emit(isGeneric ? inSpace(instruction, "shared") : instruction, form.effect);
  };
  if (!form.inGlobal) return inShared();
  const Value spills = builder.spills();
  const auto inGlobal = [&] {
    const Value address = select(spills, builder.spilledAddress(pointer), pointer.as(kU64));
    NativeInstruction(operation, {address}).emit(inSpace(instruction, "global"), form.effect);
  };
  builder.when(isGeneric ? builder.intrinsic("nvvm.isspacep.shared", kPredicate, {pointer}) & ~spills : ~spills,
               inShared, inGlobal);
}

void emitNative(const Operation& operation, const NativeForm& form) {
  Builder& builder = operation.builder();
  const Instruction& instruction = operation.instruction();
  Operation reader(builder, operation.registers(), instruction);
  Values addresses;
  for (size_t i = 0; i < instruction.operands.size(); ++i) {
    if (instruction.operands[i].kind != Kind::Address) continue;
    const Space space = reader.takeSpace();
    const Value pointer = reader.readPointer(i, space);
    if (space == Space::Generic || (space == Space::Shared && form.inGlobal))
      return emitInEitherSpace(operation, form, space, pointer);
    addresses.push_back(space == Space::Shared ? builder.genericToShared(pointer) : pointer.as(kU64));
  }
  NativeInstruction(operation, addresses).emit(instruction, form.effect);
}

}  // namespace

void branchToNativeForm(const Operation& operation, Builder::Block lowered, Builder::Block done) {
  Builder& builder = operation.builder();
  Builder::Block native = builder.newBlock();
  const NativeForm form = operation.native().value();
  builder.branch(form.inGlobal ? builder.hasPtx() : builder.hasPtx() & ~builder.spills(), native, lowered);
  builder.enter(native);
  emitNative(operation, form);
  builder.jump(done);
}

}  // namespace cocl::ptx
