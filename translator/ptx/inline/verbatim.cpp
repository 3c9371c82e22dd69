#include "translator/ptx/inline/verbatim.h"

#include <algorithm>
#include <set>

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {
namespace {

bool isOwn(const Operand& operand, const std::set<std::string>& declared) {
  if (operand.kind == Operand::Kind::Address) return false;
  if (operand.kind != Operand::Kind::Name)
    return std::ranges::all_of(operand.elements, [&](const Operand& element) { return isOwn(element, declared); });
  const bool isPlaceholder =
      operand.name.starts_with('%') && operand.name.find_first_not_of("0123456789", 1) == std::string::npos;
  return isPlaceholder || declared.contains(operand.name);
}

}  // namespace

bool isBestLeftVerbatim(const std::vector<Statement>& statements) {
  if (statements.size() < 2 || !std::holds_alternative<OpenScope>(statements.front()) ||
      !std::holds_alternative<CloseScope>(statements.back()))
    return false;
  std::set<std::string> declared;
  bool involvesWarp = false;
  bool hasGuard = false;
  for (size_t index = 1; index + 1 < statements.size(); ++index) {
    if (const auto* declaration = std::get_if<Declaration>(&statements[index]);
        declaration && declaration->space == "reg") {
      declared.insert(declaration->name);
      continue;
    }
    const auto* instruction = std::get_if<Instruction>(&statements[index]);
    if (!instruction) return false;
    const auto has = [&](const char* modifier) { return std::ranges::count(instruction->modifiers, modifier) > 0; };
    const bool isOfWarp = isListed(instruction->opcode, "shfl vote") && has("sync");
    const bool isPlain = isListed(instruction->opcode, "add and max min mov not or selp setp sub xor") && !has("cc");
    const auto own = [&](const Operand& operand) { return isOwn(operand, declared); };
    if (!(isOfWarp || isPlain) || !std::ranges::all_of(instruction->operands, own)) return false;
    if (instruction->guard && !own(*instruction->guard)) return false;
    involvesWarp |= isOfWarp;
    hasGuard |= instruction->guard.has_value();
  }
  return involvesWarp && hasGuard;
}

}  // namespace cocl::ptx
