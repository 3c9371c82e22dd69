// Repairs of what nvcc lets code do with pointers. An edit may be in a template or a macro, so it must not change what
// the same text does with other types. include/cocl/repairs.h has the helpers for that.
#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

// nvcc accepts pointer > 0. Clang orders a pointer only against another pointer.
void compareWithNullPointer(const SourceDiagnostic& diagnostic) {
  const Token right = diagnostic.token.next() == "=" ? diagnostic.token.next().next() : diagnostic.token.next();
  for (const Token operand : {right, diagnostic.token.previous()}) {
    if (operand.isAnyOf({"0", "NULL"})) operand.replace("(const volatile void*)0");
  }
}

// '\0' and false were null pointers before C++11.
void compareWithOldNullPointer(const SourceDiagnostic& diagnostic) {
  for (const Token operand : {diagnostic.token.next().next(), diagnostic.token.previous()}) {
    if (operand.isAnyOf({"'\\0'", "false"})) operand.replace("0");
  }
}

// As in gcc, a void pointer counts in bytes. The operator is doubled around a helper, so the operands need no parsing.
void countInBytes(const SourceDiagnostic& diagnostic) {
  for (const Token sign : diagnostic.places) {
    if (!sign.isAnyOf({"+", "-"}) || sign.next().text() == sign.text()) continue;
    if (sign.next() == "=") return sign.next().insertAfter(" ::__cocl::InBytes() =");
    return sign.insertBefore("+ ::__cocl::InBytes() ");
  }
}

// The last token of the operand of a cast in C's style.
Token endOfOperand(Token token) {
  const auto isInnerCast = [](Token open) {
    return open == "(" && (open.partner().previous() == "*" || open.partner().next().isName());
  };
  while (token.isAnyOf({"*", "&", "+", "-", "::"}) || isInnerCast(token)) token = token.nextSibling();
  for (token = token.partner();;) {
    const Token next = token.next();
    if (next.isAnyOf({"(", "["})) {
      token = next.partner();
    } else if (next.isAnyOf({".", "->", "::"}) || (next.isAnyOf({"+", "-"}) && next.next().text() == next.text())) {
      token = next.next();
    } else if (next == "<" && token.text().ends_with("_cast")) {
      token = closingAngle(next);
    } else {
      return token;
    }
  }
}

// nvcc only warns when a cast cuts a pointer to fewer bits.
void castThroughAddress(const SourceDiagnostic& diagnostic) {
  for (Token token : diagnostic.places) {
    if (token == "(") {
      const Token first = token.partner().next();
      const Token last = endOfOperand(first);
      if (!last) continue;
      first.insertBefore("::__cocl::addressIfPointer(");
      return last.insertAfter(")");
    }
    const Token start = token;
    while (token.isName() || token.isAnyOf({"::", "<", ">"})) token = token.next();
    if (token != "(" || !token.partner()) continue;
    if (start == "reinterpret_cast") start.replace("static_cast");
    token.insertAfter("::__cocl::addressIfPointer(");
    return token.partner().insertBefore(")");
  }
}

// To clang, no two arrays of variable length have the same type, as in float (*rows)[n] = (float (*)[n])data.
void castToOwnRowType(const SourceDiagnostic& diagnostic) {
  const Token name = diagnostic.token;
  const Token open = enclosingBracket(name);
  if (open != "(" || open.next() != "*" || name.next() != ")") return;
  Token equals = name.next().next();
  while (equals == "[") equals = equals.nextSibling();
  const Token cast = equals.next();
  if (equals != "=" || cast != "(") return;
  const auto unspaced = [](Token first, Token last) {
    std::string text = first.spellingThrough(last);
    std::erase(text, ' ');
    return text;
  };
  const std::string type = unspaced(startOfStatement(open), open) + "*" + unspaced(name.next(), equals.previous());
  if (unspaced(cast, cast.partner()) == "(" + type + ")")
    cast.replaceThrough(cast.partner(), "(__typeof__(" + std::string(name.text()) + "))");
}

void removeRestrictFromNamedTypes(Token first) {
  for (Token token = first; token && !token.isAnyOf({";", "{"}); token = token.next()) {
    Token type = token.previous();
    while (type.isAnyOf({"const", "volatile"})) type = type.previous();
    if (token.isAnyOf({"__restrict__", "__restrict"}) && (type.isName() || type == ">")) token.replace("");
  }
}

// nvcc ignores the qualifier of T __restrict__ if T turns out not to be a pointer.
void dropRestrict(const SourceDiagnostic& diagnostic) {
  if (diagnostic.message.id == err_typecheck_invalid_restrict_not_pointer && isInTemplate(diagnostic.expansionToken))
    removeRestrictFromNamedTypes(diagnostic.token);
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    if (note.message.id == note_ovl_candidate_substitution_failure) removeRestrictFromNamedTypes(note.token);
  }
}

constexpr Repair kRepairs[] = {
    {err_typecheck_ordered_comparison_of_pointer_and_zero, compareWithNullPointer},
    {err_typecheck_comparison_of_pointer_integer, compareWithOldNullPointer},
    {err_typecheck_pointer_arith_void_type, countInBytes},
    {err_bad_reinterpret_cast_small_int, castThroughAddress},
    {err_init_conversion_failed, castToOwnRowType},
    {std::nullopt, dropRestrict},
};

}  // namespace

std::span<const Repair> pointerRepairs() { return kRepairs; }

}  // namespace cocl::driver
