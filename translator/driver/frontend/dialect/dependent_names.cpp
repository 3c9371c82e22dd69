// Repairs of a missing `typename`, `template` or `this->`. nvcc parses a template again for each instantiation, when it
// knows what every name means, so it needs none of them where the tokens also read as an expression.
#include <algorithm>

#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

// The name after the next ::, given one name of a qualified name.
Token nextComponent(Token name) {
  const Token last = name.next() == "<" ? closingAngle(name.next()) : name;
  if (last.next() != "::") return {};
  const Token following = last.next().next();
  return following == "template" ? following.next() : following;
}

void insertTypename(Token start) {
  if (start.previous() != "typename") start.insertBefore("typename ");
}

void addTypenameBeforeScope(const SourceDiagnostic& diagnostic) {
  const auto startsQualifiedName = [](Token token) {
    return token == "::" || (token == "decltype" ? token.next().partner().next() == "::" : bool(nextComponent(token)));
  };
  const auto start = std::ranges::find_if(diagnostic.places, startsQualifiedName);
  if (start != diagnostic.places.end()) insertTypename(*start);
}

void addTypenameForName(const SourceDiagnostic& diagnostic) {
  for (const Token name : diagnostic.places) {
    if (name.previous() != "::") continue;
    Token start = startOfQualifiedName(name);
    while (start == "::" && start.previous() == ")") start = start.previous().partner().previous();
    // In a::template b<T>::c the search above stops at b.
    while (start.previous() == "template") start = startOfQualifiedName(start.previous());
    if (!start.previous().isAnyOf({".", "->"})) return insertTypename(start);
  }
}

// In a macro, a name may be pasted together.
Token afterName(Token name) {
  while (name.next() == "#" && name.next().next() == "#") name = name.next().next().next();
  return name.next();
}

bool lacksTemplate(Token name) { return isMemberName(name) && (afterName(name) == "<" || name == "operator"); }

// Clang points at the name, or at the start of its scope.
void addTemplate(const SourceDiagnostic& diagnostic) {
  const auto name = std::ranges::find_if(diagnostic.places, lacksTemplate);
  if (name != diagnostic.places.end()) return name->insertBefore("template ");
  for (const Token place : diagnostic.places) {
    for (Token token = place; token && token != ";"; token = token.nextSibling()) {
      const bool isMeant = token == "operator" || diagnostic.message.mentions(std::string(token.text()));
      if (isMeant && lacksTemplate(token)) return token.insertBefore("template ");
    }
  }
}

// As in Outer<T::Inner>, where Inner is a template.
void addTemplateToArgument(const SourceDiagnostic& diagnostic) {
  for (Token name : diagnostic.places) {
    while (nextComponent(name)) name = nextComponent(name);
    if (name.previous() == "::" && name.next().isAnyOf({",", ">"})) return name.insertBefore("template ");
  }
}

// Read as comparisons, a.f<1>(2) is nonsense, but g(a.f<1, b>(2)) is not. That needs a variable named f, though.
void addTemplateToCall(const SourceDiagnostic& diagnostic) {
  const auto name = std::ranges::find_if(diagnostic.places, lacksTemplate);
  if (name == diagnostic.places.end()) return;
  Token open = afterName(*name);
  if (*name == "operator") open = open.nextSibling();
  const Token close = open == "<" ? closingAngle(open) : Token();
  if (close.next() != "(") return;
  const bool mayBeVariable = diagnostic.message.id == found_member_template && diagnostic.message.number(0) != 0;
  for (Token token = open; mayBeVariable && token != close; token = token.nextSibling()) {
    if (token.isAnyOf({",", "&", "|", "^", "?", ":", "=", "and", "or"})) return;
  }
  name->insertBefore("template ");
}

// nvcc finds a function of a dependent base class if the arguments depend on the template's too.
void qualifyInheritedFunction(const SourceDiagnostic& diagnostic) {
  const auto name =
      std::ranges::find_if(diagnostic.places, [](Token place) { return place.next().isAnyOf({"(", "<"}); });
  if (name == diagnostic.places.end() || isMemberName(*name)) return;
  const Token specifier = findSpecifierAround(diagnostic.expansionToken, {"static", "class", "struct"});
  if (specifier != "static") return name->insertBefore("this->");
  const Token type = findSpecifierAround(specifier, {"class", "struct"}).next();
  if (type.isName()) name->insertBefore(std::string(type.text()) + "::");
}

constexpr Repair kRepairs[] = {
    {err_found_in_dependent_base, qualifyInheritedFunction},
    {err_bound_member_function, addTemplateToCall},
    {err_ovl_unresolvable, addTemplateToCall},
    {err_typename_missing, addTypenameBeforeScope},
    {err_typename_missing_template, addTypenameBeforeScope},
    {err_typecheck_member_reference_type, addTypenameForName},
    {found_member_type, addTypenameForName},
    {err_missing_dependent_template_keyword, addTemplate},
    {err_template_kw_missing, addTemplate},
    {err_template_missing_args, addTemplate},
    {err_template_arg_must_be_template, addTemplateToArgument},
    {err_template_missing_args, addTemplateToArgument},
    {found_member_template, addTemplateToCall},
};

}  // namespace

std::span<const Repair> dependentNameRepairs() { return kRepairs; }

}  // namespace cocl::driver
