// Repairs of expressions that are constant to nvcc and not to clang.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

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

constexpr std::string_view kChoose = "__builtin_choose_expr";

// The . and -> of an expression such as a.b[1]->c(), and its last token.
struct MemberChain {
  std::vector<Token> links;
  Token last;
};

MemberChain chainFrom(Token object) {
  MemberChain chain;
  if (!object.isName() || isMemberName(object)) return chain;
  for (chain.last = object;;) {
    const Token token = chain.last.next();
    if (token.isAnyOf({"[", "("}) && token.partner()) {
      if (chain.links.empty() && token == "(") return {};
      chain.last = token.partner();
    } else if (token.isAnyOf({".", "->"}) && token.next().isName()) {
      chain.links.push_back(token);
      const bool saysTemplate = token.next() == "template";
      chain.last = saysTemplate ? token.next().next() : token.next();
      const Token close = chain.last.next() == "<" ? closingAngle(chain.last.next()) : Token();
      if (close && (saysTemplate || close.next() == "(")) chain.last = close;
    } else {
      return chain;
    }
  }
}

// To nvcc a static member is a constant even if it is named through an object that is not, as in this->size. Clang
// agrees if the object is at a null pointer. The expression as written remains for when that is not constant either, so
// the edit never changes what a program means.
bool reachMemberThroughNull(Token object) {
  const MemberChain chain = chainFrom(object);
  const Token function = enclosingBracket(object).previous();
  if (chain.links.empty() || function == kChoose || function == "decltype") return false;
  std::string choices;
  for (const Token link : llvm::reverse(chain.links)) {
    const std::string owner = (link == "->" ? "*" : "") + object.spellingThrough(link.previous());
    const std::string member =
        "((__remove_reference_t(decltype((" + owner + ")))*)0)->" + link.next().spellingThrough(chain.last);
    choices.append(kChoose).append("(__builtin_constant_p(").append(member).append("), ").append(member).append(", ");
  }
  object.insertBefore(choices);
  chain.last.insertAfter(std::string(chain.links.size(), ')'));
  return true;
}

// Edits the expression that starts at `first`, and returns whether it names any member.
bool reachMembersThroughNull(Token first) {
  bool changed = false;
  for (Token token = first; token && !token.isAnyOf({";", ",", ")", "]", "}"}); token = token.nextSibling()) {
    changed |= reachMemberThroughNull(token);
    if (token == "(" && !token.previous().isName()) changed |= reachMembersThroughNull(token.next());
  }
  return changed;
}

// A failed condition hides the errors in its branches, so the file's other uses of the same member are edited at once.
void reachMemberInAllConditions(Token object) {
  const std::string written = object.spellingThrough(chainFrom(object).last);
  for (const Token token : object.file()) {
    if (token != object.text() || enclosingBracket(token).previous() != "constexpr") continue;
    const MemberChain chain = chainFrom(token);
    if (!chain.links.empty() && token.spellingThrough(chain.last) == written) reachMemberThroughNull(token);
  }
}

void reachStaticMember(const SourceDiagnostic& diagnostic) {
  constexpr DiagnosticId kUnknownObject[] = {note_constexpr_function_param_value_unknown,
                                             note_constexpr_ltor_non_constexpr, note_constexpr_this,
                                             note_constexpr_var_init_non_constant};
  bool needsInitializer = false;
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    // As in const int n = this->size, where n is then used as a constant.
    if (needsInitializer && note.message.id == note_declared_at && note.token.next().isAnyOf({"=", "(", "{"}))
      reachMembersThroughNull(note.token.next().next());
    if (std::ranges::count(kUnknownObject, note.message.id) == 0) continue;
    const auto object = std::ranges::find_if(note.places, reachMemberThroughNull);
    if (object != note.places.end()) reachMemberInAllConditions(*object);
    needsInitializer = object == note.places.end() && note.message.id == note_constexpr_var_init_non_constant;
  }
}

// nvcc takes as an array's size whatever it can fold, such as a product of const floats.
void foldArraySize(const SourceDiagnostic& diagnostic) {
  Token open = diagnostic.expansionToken;
  while (open && !open.isAnyOf({"[", ";", "{"})) open = open.previousSibling();
  if (open != "[" || !open.partner() || open.next() == "__builtin_constant_p" || reachMembersThroughNull(open.next()))
    return;
  open.insertAfter("__builtin_constant_p(0) ? (");
  open.partner().insertBefore(") : 0");
}

void reachMembersInSizes(const SourceDiagnostic& diagnostic) {
  for (const Token name : diagnostic.places) {
    for (Token open = name.next(); open == "["; open = open.nextSibling()) reachMembersThroughNull(open.next());
  }
}

// nvcc reads a const float in a constant expression, if it is initialised with numbers or with macros for them.
void makeLiteralConstexpr(const SourceDiagnostic& diagnostic) {
  if (std::ranges::none_of(diagnostic.notes, [](const SourceDiagnostic::Note& note) {
        return note.message.id == note_constexpr_ltor_non_constexpr;
      }))
    return;
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    const Token name = note.token;
    if (note.message.id != note_declared_at || name.next() != "=" || !name.previous().isName()) continue;
    const auto isVariable = [](Token token) {
      return token.isName() && token.text() != llvm::StringRef(token.text()).upper();
    };
    Token token = name.next();
    while (token && !token.isAnyOf({";", ","}) && !isVariable(token)) token = token.next();
    if (token == ";") findSpecifier(name, "const").replace("constexpr");
  }
}

// A constexpr function that has no execution space runs on both sides.
void dropConstexpr(Token keyword) {
  const bool hasSpace = findSpecifier(keyword, "__host__") || findSpecifier(keyword, "__device__");
  const std::string spaces = hasSpace ? "" : " __host__ __device__";
  keyword.replace((findSpecifier(keyword, "inline") ? "" : "inline") + spaces + " __COCL_WAS_CONSTEXPR");
}

// In a template, nvcc takes constexpr as a wish, which a variable of a type such as std::vector overrules.
void dropConstexprAroundVariable(const SourceDiagnostic& diagnostic) {
  if (isInTemplate(diagnostic.expansionToken))
    dropConstexpr(findSpecifierAround(diagnostic.expansionToken, {"constexpr"}));
}

void dropConstexprFromOtherDeclaration(const SourceDiagnostic& diagnostic) {
  for (const SourceDiagnostic::Note& note : diagnostic.notes) {
    for (const auto& [one, other] :
         {std::pair(diagnostic.token, note.token), std::pair(note.token, diagnostic.token)}) {
      if (findSpecifier(one, "__COCL_WAS_CONSTEXPR")) dropConstexpr(findSpecifier(other, "constexpr"));
    }
  }
}

constexpr Repair kRepairs[] = {
    {err_constexpr_local_var_non_literal_type, dropConstexprAroundVariable},
    {err_constexpr_redecl_mismatch, dropConstexprFromOtherDeclaration},
    {std::nullopt, makeLiteralConstexpr},
    {err_vla_decl_has_static_storage, reachMembersInSizes},
    {err_cuda_vla, foldArraySize},
    {std::nullopt, fixEnumerationType},
    {std::nullopt, reachStaticMember},
};

}  // namespace

std::span<const Repair> constantRepairs() { return kRepairs; }

}  // namespace cocl::driver
