// Repairs of #pragma.
#include "image/escaped.h"
#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

// nvcc ignores a #pragma unroll that it cannot use.
void removeUnrollPragma(const SourceDiagnostic& diagnostic) {
  Token token = diagnostic.token;
  if (!token.isInDirective() || token.previous() == ")") token = token.previousInFile();
  if (token == ")" && token.partner().previous() == "_Pragma") {
    if (token.previous().text().find("unroll") != std::string_view::npos)
      token.partner().previous().replaceThrough(token, "");
    return;
  }
  if (!token.isInDirective()) return;
  Token first = token;
  while (first.previous()) first = first.previous();
  while (token.next()) token = token.next();
  if (first.next() == "pragma" && first.next().next().isAnyOf({"unroll", "nounroll"})) first.replaceThrough(token, "");
}

// Clang reports a #pragma unroll that precedes no loop at the next statement. If no directive comes before that
// statement, the pragma came from the macro that does.
void removeUnrollBeforeStatement(const SourceDiagnostic& diagnostic) {
  if (!diagnostic.message.mentions("#pragma unroll")) return;
  const Token last = diagnostic.token.previousInFile();
  const Token macro = last == ")" ? last.partner().previous() : last;
  if (last.isInDirective() || !macro.isName() || macro.isAnyOf({"if", "for", "while", "else"}))
    return removeUnrollPragma(diagnostic);
  macro.replaceThrough(last, "");
}

// Whether the token is the second # of #define NAME #pragma.
bool startsPragmaInMacro(Token token) {
  return token == "#" && token.next() == "pragma" && token.previous().previous() == "define";
}

Token lastOnLine(Token token) {
  while (token.next() && (token.isInDirective() || !token.next().startsLine())) token = token.next();
  return token;
}

std::string restOfLine(Token first) { return first.spellingThrough(lastOnLine(first)).substr(first.text().size()); }

std::string pragmaOperator(std::string_view pragma) { return "_Pragma(\"" + image::escaped(pragma, "\"\\") + "\")"; }

// nvcc compiles the preprocessor's output, and so obeys a #pragma that a macro leaves at the start of a line. The rest
// of that line is part of the pragma, but a loop there is kept, as nvcc does if the macro is from a system header.
void obeyPragmaFromMacro(const SourceDiagnostic& diagnostic) {
  if (!startsPragmaInMacro(diagnostic.token)) return;
  const Token use = diagnostic.expansionToken;
  if (use.startsLine() && lastOnLine(use) != use && !use.next().isAnyOf({"for", "while", "do"})) {
    const std::string pragma = restOfLine(diagnostic.token.next()) + restOfLine(use);
    return use.replaceThrough(lastOnLine(use), pragmaOperator(pragma));
  }
  diagnostic.token.replaceThrough(lastOnLine(diagnostic.token), pragmaOperator(restOfLine(diagnostic.token.next())));
}

constexpr Repair kRepairs[] = {
    {err_requires_positive_value, removeUnrollPragma},
    {err_integer_literal_too_large, removeUnrollPragma},
    {err_pragma_loop_compatibility, removeUnrollPragma},
    {err_pragma_loop_precedes_nonloop, removeUnrollBeforeStatement},
    {err_expected_statement, removeUnrollPragma},
    {err_expected_unqualified_id, removeUnrollPragma},
    {err_pragma_misplaced_in_decl, removeUnrollPragma},
    {err_expr_not_ice, removeUnrollPragma},
    {err_pragma_loop_invalid_argument_type, removeUnrollPragma},
    {std::nullopt, obeyPragmaFromMacro},
};

}  // namespace

std::span<const Repair> pragmaRepairs() { return kRepairs; }

}  // namespace cocl::driver
