#include "translator/ptx/inline/asm_text.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <map>

#include "image/ptx/parser.h"
#include "translator/ir/conventions.h"

namespace cocl::ptx {
namespace {

using llvm::InlineAsm;

const InlineAsm& assemblyOf(const llvm::CallInst& call) { return *llvm::cast<InlineAsm>(call.getCalledOperand()); }

// The text of an operand that is a constant, or nothing. "X" stands for nvcc's "C", which clang lacks.
std::optional<std::string> constantText(const std::string& constraint, llvm::Value* operand) {
  if (constraint == "X") {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(operand); load && llvm::isa<llvm::Constant>(load->getOperand(0))) {
      auto* address = llvm::cast<llvm::Constant>(load->getOperand(0));
      operand = llvm::ConstantFoldLoadFromConstPtr(address, load->getType(), load->getDataLayout());
    }
    llvm::StringRef text;
    if (!operand || !operand->getType()->isPointerTy() ||
        !llvm::getConstantStringInfo(operand->stripPointerCasts(), text)) {
      throw Error("the operand for the constraint \"C\" is not a constant string");
    }
    return text.str();
  }
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(operand);
  if (!number || number->getBitWidth() > 64 || (constraint != "n" && constraint != "i")) return std::nullopt;
  return number->getBitWidth() == 1 ? std::to_string(number->getZExtValue()) : std::to_string(number->getSExtValue());
}

std::map<size_t, std::string> constantOperands(const llvm::CallInst& call) {
  std::map<size_t, std::string> constants;
  const auto* argument = call.arg_begin();
  size_t index = 0;
  for (const InlineAsm::ConstraintInfo& constraint : assemblyOf(call).ParseConstraints()) {
    if (constraint.hasArg()) {
      const std::string code = constraint.Codes.empty() ? "" : constraint.Codes.front();
      if (std::optional<std::string> text = constantText(code, *argument++)) constants[index] = std::move(*text);
    }
    ++index;
  }
  return constants;
}

// Undoes clang's escapes. A constant is pasted as text, since it may be part of an opcode or of a name.
std::string expandText(const llvm::CallInst& call) {
  const std::map<size_t, std::string> constants = constantOperands(call);
  std::string text;
  for (llvm::StringRef rest = assemblyOf(call).getAsmString(); !rest.empty();) {
    size_t index = 0;
    if (!rest.consume_front("$")) {
      text += rest.front();
      rest = rest.drop_front();
    } else if (rest.consume_front("$")) {
      text += '$';
    } else if (rest.consume_front("{:uid}")) {
      text += '0';  // a branch prefers the labels of its own statement
    } else if (const bool braced = rest.consume_front("{"); !rest.consumeInteger(10, index)) {
      const auto constant = constants.find(index);
      if (braced && rest.consume_front(":")) {
        // Clang takes the register %r1 for operand 1 with the modifier r.
        text += '%' + rest.take_until([](char c) { return c == '}'; }).str() + std::to_string(index);
      } else {
        text += constant != constants.end() ? constant->second : '%' + std::to_string(index);
      }
      if (braced) rest = rest.split('}').second;
    } else {
      throw Error("an unknown '%' escape");
    }
  }
  return text;
}

}  // namespace

std::vector<llvm::CallInst*> asmCallsIn(llvm::Function& function) {
  // The assembly of a function that was PTX is the result of lowering it.
  if (function.hasFnAttribute(kFromPtx)) return {};
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call && call->isInlineAsm()) calls.push_back(call);
  }
  return calls;
}

std::vector<Statement> parseAsm(const llvm::CallInst& call) { return parseStatements(expandText(call)); }

std::vector<Statement> parseAsmOrNothing(const llvm::CallInst& call) {
  try {
    return parseAsm(call);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace cocl::ptx
