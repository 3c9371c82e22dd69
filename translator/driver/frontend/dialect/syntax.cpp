// Repairs of inline PTX, declarations and statements.
#include <cctype>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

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

// gcc and nvcc accept a main without a return type.
void returnIntFromMain(const SourceDiagnostic& diagnostic) {
  if (diagnostic.token == "main") diagnostic.token.insertBefore("int ");
}

// gcc only warns of a main with other parameters than the standard's. Clang does not check one in a namespace, which
// can be given the same symbol, but no longer returns 0 by itself.
void hideMainFromChecks(const SourceDiagnostic& diagnostic) {
  const Token name = diagnostic.token;
  if (name != "main" || name.previous() != "int" || startOfStatement(name) != name.previous()) return;
  const Token close = name.next().partner();
  const Token body = bodyAfter(close);
  const Token last = body ? body.partner() : endOfStatement(name);
  if (!last) return;
  name.previous().insertBefore("namespace __cocl_main { int " + name.spellingThrough(close) + " __asm__(\"main\"); ");
  last.replace(body ? "return 0; } }" : "; }");
}

// To nvcc a parameter is not in scope in its own default argument, so in f(int n = n) the second n is an outer one. The
// parameter gets another name, and the body a reference with the old one.
void renameShadowingParameter(const SourceDiagnostic& diagnostic) {
  const std::string name(diagnostic.token.text());
  const std::string renamed = name + (diagnostic.token.isInDirective() ? "##_cocl" : "_cocl");
  const auto isDeclared = [&](Token token) {
    return token == name && token.next() == "=" && token.next().next() != "=";
  };
  Token parameter = diagnostic.token;
  while (parameter && !parameter.isAnyOf({";", "{", "}"}) && !isDeclared(parameter)) parameter = parameter.previous();
  if (!isDeclared(parameter)) return;
  const Token close = enclosingBracket(parameter).partner();
  // If a later parameter's default names it, that is a mistake for nvcc too.
  for (Token token = parameter; token && token != close; token = token.nextSibling()) {
    if (token == "," && token.text().data() < diagnostic.token.text().data()) return;
  }
  parameter.replace(renamed);
  const Token body = bodyAfter(close);
  if (!body) return;
  for (Token token = close; token != body; token = token.next()) {
    const bool isInitializedMember = enclosingBracket(token) == enclosingBracket(body);
    if (token == name && !isMemberName(token) && !isInitializedMember) token.replace(renamed);
  }
  body.insertAfter(" __attribute__((unused)) auto& " + name + " = " + renamed + ";");
}

// gcc ignores an alignas that asks for less than the type has. The attribute is allowed to.
void weakenAlignas(const SourceDiagnostic& diagnostic) {
  const Token open = diagnostic.token.next();
  if (diagnostic.token != "alignas" || !open.partner()) return;
  diagnostic.token.replace("__attribute__((aligned");
  open.partner().insertAfter("))");
}

// In device code nvcc only warns of a return without its value.
void returnSomeValue(const SourceDiagnostic& diagnostic) {
  const Token space = findSpecifierAround(diagnostic.expansionToken, {"__device__"});
  if (space && !findSpecifier(space, "__host__") && diagnostic.token == "return" && diagnostic.token.next() == ";")
    diagnostic.token.insertAfter(" {}");
}

constexpr Repair kRepairs[] = {
    {warn_return_missing_expr, returnSomeValue},
    {err_alignas_underaligned, weakenAlignas},
    {err_asm_invalid_escape, doublePercentSigns},
    {err_asm_invalid_operand_number, doublePercentSigns},
    {err_asm_invalid_input_constraint, passStringOperand},
    {err_cuda_extern_shared, defineExternShared},
    {err_no_template, qualifyTextureOrSurface},
    {err_no_template_suggest, qualifyTextureOrSurface},
    {err_no_member_template, qualifyTextureOrSurface},
    {err_no_member_template_suggest, qualifyTextureOrSurface},
    {err_cuda_nonstatic_constdev, makeLocalStatic},
    {err_shared_var_init, leaveSharedUninitialized},
    {err_ovl_no_viable_function_in_init, leaveSharedUninitialized},
    {err_switch_into_protected_scope, scopeCaseVariable},
    {err_missing_type_specifier, returnIntFromMain},
    {err_main_arg_wrong, hideMainFromChecks},
    {err_main_surplus_args, hideMainFromChecks},
    {err_param_default_argument_references_param, renameShadowingParameter},
    {err_variable_object_no_init, initializeVariableLengthArray},
};

}  // namespace

std::span<const Repair> syntaxRepairs() { return kRepairs; }

}  // namespace cocl::driver
