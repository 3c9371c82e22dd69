// Repairs of launches, inline PTX, pragmas, declarations and statements.
#include <cctype>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

bool startsThree(Token token, std::string_view angle) {
  return token == angle && token.next() == angle && token.next().next() == angle;
}

// Some editors format a launch as k<< <grid, block>> >(x), and nvcc accepts that.
void joinChevrons(const SourceDiagnostic& diagnostic) {
  for (Token token = startOfStatement(diagnostic.token); token && token != ";"; token = token.nextSibling()) {
    if (!startsThree(token, "<") || token.previous() == "operator") continue;
    Token close = token;
    while (close && close != ";" && !(startsThree(close, ">") && close.next().next().next() != ">"))
      close = close.nextSibling();
    if (close != ">") return;
    token.replaceThrough(token.next().next(), "<<<");
    close.replaceThrough(close.next().next(), ">>>");
  }
}

void joinChevronsIfUnclosed(const SourceDiagnostic& diagnostic) {
  if (diagnostic.message.mentions(">>>")) joinChevrons(diagnostic);
}

// nvcc takes a register with one percent sign, as in "mov.u32 %0, %laneid;". Clang needs two.
void doublePercentSigns(const SourceDiagnostic& diagnostic) {
  Token token = diagnostic.token;
  while (token.previous().isString()) token = token.previous();
  for (; token.isString(); token = token.next()) {
    const std::string_view text = token.text();
    std::string escaped;
    for (size_t i = 0; i < text.size(); ++i) {
      escaped += text[i];
      if (text[i] != '%') continue;
      const auto following = static_cast<unsigned char>(text[i + 1]);
      if (following == '%') ++i;
      if (following == '%' || following == '_' || std::isalpha(following)) escaped += '%';
    }
    token.replace(escaped);
  }
}

// "C"(text) splices a constant string into the PTX. The translator does that for the constraint "X".
void passStringOperand(const SourceDiagnostic& diagnostic) {
  if (diagnostic.token != "\"C\"" || diagnostic.token.next() != "(") return;
  diagnostic.token.replace("\"X\"((const char*)");
  diagnostic.token.next().partner().insertBefore(")");
}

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

Token findSpecifier(Token inDeclaration, std::string_view specifier) {
  Token token = startOfStatement(inDeclaration);
  while (token && token != ";" && token != specifier) token = token.nextSibling();
  return token == specifier ? token : Token();
}

// To nvcc, an extern __shared__ array with a size is a definition.
void defineExternShared(const SourceDiagnostic& diagnostic) { findSpecifier(diagnostic.token, "extern").replace(""); }

// The templates texture and surface are in a namespace, so that programs can use those names for other things.
void qualifyTextureOrSurface(const SourceDiagnostic& diagnostic) {
  const Token name = diagnostic.token == "::" ? diagnostic.token.next() : diagnostic.token;
  if (name.isAnyOf({"texture", "surface"})) name.insertBefore("__cocl::");
}

// To nvcc, a local variable that is __device__ or __constant__ is implicitly static.
void makeLocalStatic(const SourceDiagnostic& diagnostic) { startOfStatement(diagnostic.token).insertBefore("static "); }

// nvcc runs no constructor or destructor for a __shared__ object. So
//   __shared__ T s[4];
// becomes a union that runs none either, and a reference that is a constant, so that lambdas need not capture it:
//   typedef T s_type[4]; union U { s_type value; U() {} ~U() {} }; __shared__ U u; constexpr s_type& s = u.value;
void leaveSharedUninitialized(const SourceDiagnostic& diagnostic) {
  const Token shared = findSpecifier(diagnostic.token, "__shared__");
  if (!shared || !diagnostic.token.isName() || diagnostic.token.previous() == ",") return;
  // In a macro, the declaration may lack its semicolon.
  Token last = diagnostic.token;
  while (last.nextSibling() && !last.nextSibling().isAnyOf({";", "="})) last = last.nextSibling();
  const Token end = last.nextSibling();
  if (end == "=") return;

  std::string definitions;
  for (Token token = diagnostic.token; token != end; token = token.nextSibling()) {
    const bool isDeclared = token == diagnostic.token || (token.isName() && token.previous().isAnyOf({",", "*"}));
    if (!isDeclared) continue;
    const std::string name(token.text());
    const std::string stem = name + (token.isInDirective() ? "##_cocl_" : "_cocl_");
    const std::string type = stem + "type";
    const std::string storage = stem + "storage";
    token.replace(type);
    for (const std::string_view piece : std::initializer_list<std::string_view>{"; union ",
                                                                                storage,
                                                                                " { ",
                                                                                type,
                                                                                " value; __device__ ",
                                                                                storage,
                                                                                "() {} __device__ ~",
                                                                                storage,
                                                                                "() {} };",
                                                                                " static __shared__ ",
                                                                                storage,
                                                                                " ",
                                                                                stem,
                                                                                "object;",
                                                                                " static constexpr ",
                                                                                type,
                                                                                "& ",
                                                                                name,
                                                                                " = ",
                                                                                stem,
                                                                                "object.value"}) {
      definitions += piece;
    }
  }
  for (const char* specifier : {"static", "__device__"}) findSpecifier(diagnostic.token, specifier).replace("");
  shared.replace("typedef");
  last.partner().insertAfter(definitions);
}

// gcc can initialise a variable-length array, as in int a[n] = {1, 2}, and clang cannot. The elements are assigned in
// the initialiser of a dummy variable in the same declaration, since a new statement is not allowed everywhere.
void initializeVariableLengthArray(const SourceDiagnostic& diagnostic) {
  Token name = startOfStatement(diagnostic.token);
  Token open;
  for (Token token = name; token && token != ";" && !open; token = token.nextSibling()) {
    if (token.isName() && token.next() == "[") name = token;
    const bool isPast = token.text().data() >= diagnostic.token.text().data();
    if (token == "{" && isPast) open = token;
  }
  const Token close = open.partner();
  if (!close) return;

  const std::string array(name.text());
  std::string steps = "__is_trivially_constructible(__remove_all_extents(__typeof__(" + array +
                      "))) && __builtin_memset((void*)" + array + ", 0, sizeof " + array + ")";
  Token significant = open;
  while (significant != close && significant.isAnyOf({"{", "}", ",", "0", "0.0", "0.0f", "0.f", "false"})) {
    significant = significant.next();
  }
  Token first = open.next();
  for (int index = 0; significant != close && first != close; ++index) {
    Token end = first;
    while (end != close && end != ",") end = end.nextSibling();
    steps.append(", ")
        .append(array)
        .append("[")
        .append(std::to_string(index))
        .append("] = ")
        .append(first.textThrough(end.previous()));
    first = end == close ? close : end.next();
  }
  (open.previous() == "=" ? open.previous() : open)
      .replaceThrough(close, ", *" + array + "_cocl_filled __attribute__((unused)) = ((void)(" + steps + "), nullptr)");
}

// nvcc accepts a constant outside the range of its enumeration. Clang does only if the underlying type is fixed.
void fixEnumerationType(const SourceDiagnostic& diagnostic) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    if (note.message.id != note_constexpr_unscoped_enum_out_of_range) continue;
    const std::string& name = note.message.name(3);
    for (Token token = note.token; token; token = token.previousInFile()) {
      if (token == name && token.previous() == "enum" && token.next() == "{")
        return token.next().insertBefore(": int ");
    }
  }
}

// In device code nvcc only warns when a switch jumps past an initialiser, as in case 0: int i = 1; break; case 1: ...
// Braces end the variable's scope before the next label.
void scopeCaseVariable(const SourceDiagnostic& diagnostic) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    if (note.message.id != note_protected_by_variable_init) continue;
    const Token first = startOfStatement(note.token);
    const Token following = lastTokenOfCase(first).next();
    if (!following) continue;
    // Identical edits are applied only once, so the variable's name keeps the braces of two variables apart.
    const std::string mark = " /*" + std::string(note.token.text()) + "*/ ";
    first.insertBefore("{" + mark);
    following.insertBefore("}" + mark);
  }
}

// nvcc accepts pointer > 0. Clang orders a pointer only against another pointer.
void compareWithNullPointer(const SourceDiagnostic& diagnostic) {
  const Token right = diagnostic.token.next() == "=" ? diagnostic.token.next().next() : diagnostic.token.next();
  for (const Token operand : {right, diagnostic.token.previous()}) {
    if (operand.isAnyOf({"0", "NULL"})) operand.replace("(const volatile void*)0");
  }
}

// nvcc takes as an array's size whatever it can fold, such as a product of const floats.
void foldArraySize(const SourceDiagnostic& diagnostic) {
  Token open = diagnostic.expansionToken;
  while (open && !open.isAnyOf({"[", ";", "{"})) open = open.previousSibling();
  if (open != "[" || !open.partner() || open.next() == "__builtin_constant_p") return;
  const std::string size = open.next().textThrough(open.partner().previous());
  open.replaceThrough(open.partner(), "[__builtin_constant_p(0) ? (" + size + ") : 0]");
}

// gcc and nvcc accept a main without a return type.
void returnIntFromMain(const SourceDiagnostic& diagnostic) {
  if (diagnostic.token == "main") diagnostic.token.insertBefore("int ");
}

constexpr Repair kRepairs[] = {
    {err_expected_expression, joinChevrons},
    {err_unexpected_namespace, joinChevrons},
    {err_unexpected_typedef, joinChevrons},
    {err_expected, joinChevronsIfUnclosed},
    {err_asm_invalid_escape, doublePercentSigns},
    {err_asm_invalid_operand_number, doublePercentSigns},
    {err_asm_invalid_input_constraint, passStringOperand},
    {err_requires_positive_value, removeUnrollPragma},
    {err_integer_literal_too_large, removeUnrollPragma},
    {err_pragma_loop_compatibility, removeUnrollPragma},
    {err_pragma_loop_precedes_nonloop, removeUnrollBeforeStatement},
    {err_expected_statement, removeUnrollPragma},
    {err_expr_not_ice, removeUnrollPragma},
    {err_pragma_loop_invalid_argument_type, removeUnrollPragma},
    {err_cuda_extern_shared, defineExternShared},
    {err_no_template, qualifyTextureOrSurface},
    {err_no_template_suggest, qualifyTextureOrSurface},
    {err_no_member_template, qualifyTextureOrSurface},
    {err_no_member_template_suggest, qualifyTextureOrSurface},
    {err_cuda_nonstatic_constdev, makeLocalStatic},
    {err_shared_var_init, leaveSharedUninitialized},
    {err_ovl_no_viable_function_in_init, leaveSharedUninitialized},
    {err_switch_into_protected_scope, scopeCaseVariable},
    {err_typecheck_ordered_comparison_of_pointer_and_zero, compareWithNullPointer},
    {err_missing_type_specifier, returnIntFromMain},
    {err_cuda_vla, foldArraySize},
    {err_variable_object_no_init, initializeVariableLengthArray},
    {std::nullopt, fixEnumerationType},
};

}  // namespace

std::span<const Repair> syntaxRepairs() { return kRepairs; }

}  // namespace cocl::driver
