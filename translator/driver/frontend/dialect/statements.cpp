// As much of C++'s grammar as the repairs need.
#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

bool isDefinedMacroName(Token token) { return token.isInDirective() && token.previous() == "define"; }

// Whether a statement can start right after the token.
bool precedesStatement(Token token) {
  if (token.isAnyOf({";", "{", "}", "else", "do"}) || isDefinedMacroName(token)) return true;
  if (token != ")") return false;
  const Token keyword = token.partner().previous();
  return keyword.isAnyOf({"if", "for", "while", "switch", "constexpr"}) || isDefinedMacroName(keyword);
}

// The braces of struct { ... } s; belong to the declaration, and those of a function end it.
bool startsBody(Token token) { return token == "{" && token.previous().isAnyOf({")", "const", "noexcept"}); }

Token enclosingBrace(Token token) {
  for (token = token.previous(); token && token != "{";) token = token.previousSibling();
  return token;
}

}  // namespace

Token startOfStatement(Token token) {
  while (token.previous() && !precedesStatement(token.previous())) {
    token = token.previous();
    if (token.isAnyOf({")", "]"})) token = token.partner();
  }
  while (token.isAnyOf({"case", "default"})) {
    while (token && token != ":") token = token.nextSibling();
    token = token.next();
  }
  return token;
}

Token endOfStatement(Token token) {
  while (token && !token.isAnyOf({";", "}"})) token = token.nextSibling();
  return token == ";" ? token : Token();
}

Token lastTokenOfCase(Token token) {
  while (token.nextSibling() && !token.nextSibling().isAnyOf({"}", "case", "default"})) token = token.nextSibling();
  return token.partner();
}

Token openingAngle(Token token) {
  for (int depth = 0; token && !token.isAnyOf({";", "{", "}"}); token = token.previousSibling()) {
    depth += static_cast<int>(token == ">") - static_cast<int>(token == "<");
    if (depth == 0) return token;
  }
  return {};
}

Token startOfQualifiedName(Token name) {
  if (name.previous() == "~") name = name.previous();
  while (name.previous() == "::") {
    Token scope = name.previous().previous();
    if (scope == ">") scope = openingAngle(scope).previous();
    if (!scope.isName() || scope.isAnyOf({"return", "else"})) return name.previous();
    name = scope;
  }
  return name;
}

Token closingAngle(Token token) {
  for (int depth = 0; token && !token.isAnyOf({";", ")", "]", "}"}); token = token.nextSibling()) {
    depth += static_cast<int>(token == "<") - static_cast<int>(token == ">");
    if (depth == 0) return token;
  }
  return {};
}

Token enclosingBracket(Token token) {
  for (token = token.previous(); token && !token.isAnyOf({"(", "[", "{"});) token = token.previousSibling();
  return token;
}

Token findSpecifier(Token inDeclaration, std::string_view specifier) {
  Token token = startOfStatement(inDeclaration);
  while (token && !token.isAnyOf({";", specifier}) && !startsBody(token)) token = token.nextSibling();
  return token == specifier ? token : Token();
}

Token findSpecifierAround(Token token, std::initializer_list<std::string_view> specifiers) {
  for (Token brace = enclosingBrace(token); brace; brace = enclosingBrace(brace)) {
    Token found;
    for (Token head = startOfStatement(brace); head && head != brace; head = head.nextSibling()) {
      if (head.isAnyOf(specifiers) && head.previous() != "if") found = head;
    }
    if (found) return found;
  }
  return {};
}

bool isMemberName(Token token) { return token.isName() && token.previous().isAnyOf({".", "->", "::"}); }

Token bodyAfter(Token parenthesis) {
  bool isInInitializers = false;
  for (Token token = parenthesis.next(); token && !token.isAnyOf({";", "}"}); token = token.nextSibling()) {
    isInInitializers |= token == ":";
    if (token == "{" && (!isInInitializers || token.previous().isAnyOf({")", "}", "."}))) return token;
  }
  return {};
}

bool isInTemplate(Token token) {
  for (Token brace = enclosingBrace(token); brace; brace = enclosingBrace(brace)) {
    for (Token head = startOfStatement(brace); head && head != brace; head = head.next()) {
      if (head == "template" && head.next() == "<" && head.next().next() != ">") return true;
    }
  }
  return false;
}

}  // namespace cocl::driver
