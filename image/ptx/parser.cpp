#include "image/ptx/parser.h"

#include "image/ptx/constants.h"
#include "image/ptx/declarations.h"

namespace cocl::ptx {
namespace {

using Kind = Token::Kind;

constexpr uint64_t kMostTargetsInRange = 4096;

// name = ("!" | "-")? identifier selector?
Operand parseName(Tokens& tokens) {
  Operand parsed;
  parsed.negated = tokens.accept("!") || tokens.accept("-");
  parsed.name = tokens.name();
  if (parsed.name == "_") parsed.kind = Operand::Kind::Sink;
  if (tokens.peek().kind == Kind::DotWord) parsed.selector = tokens.take().text;
  return parsed;
}

// scalar = name displacement | constant
Operand parseScalar(Tokens& tokens) {
  if (!tokens.seesName(tokens.sees("-") || tokens.sees("!") ? 1 : 0)) return parseConstant(tokens);
  Operand named = parseName(tokens);
  named.bits = parseDisplacement(tokens);
  return named;
}

// group = (scalar ("," scalar)*)? closer
Operand parseGroup(Tokens& tokens, Operand::Kind kind, std::string_view closer) {
  Operand group;
  group.kind = kind;
  if (kind == Operand::Kind::List && tokens.accept(closer)) return group;
  do {
    group.elements.push_back(parseScalar(tokens));
  } while (tokens.accept(","));
  tokens.expect(closer);
  return group;
}

// value = "{" group | scalar
Operand parseValue(Tokens& tokens) {
  return tokens.accept("{") ? parseGroup(tokens, Operand::Kind::Vector, "}") : parseScalar(tokens);
}

// address = (identifier displacement | expression) ("," value)* "]" ".unified"?
Operand parseAddress(Tokens& tokens) {
  Operand parsed;
  parsed.kind = Operand::Kind::Address;
  if (tokens.seesName()) parsed.name = tokens.name();
  parsed.bits = parsed.name.empty() ? parseInteger(tokens) : parseDisplacement(tokens);
  while (tokens.accept(",")) parsed.elements.push_back(parseValue(tokens));
  tokens.expect("]");
  tokens.acceptDirective("unified");
  return parsed;
}

// operand = "[" address | "(" group | identifier "[" scalar "]" | value ("|" name)?
Operand parseOperand(Tokens& tokens, bool isOfCall) {
  if (tokens.accept("[")) return parseAddress(tokens);
  if (isOfCall && tokens.accept("(")) return parseGroup(tokens, Operand::Kind::List, ")");
  Operand first = parseValue(tokens);
  if (first.kind == Operand::Kind::Name && tokens.accept("[")) {
    first.kind = Operand::Kind::Element;
    first.elements = {parseScalar(tokens)};
    tokens.expect("]");
  }
  if (!tokens.accept("|")) return first;
  Operand pair;
  pair.kind = Operand::Kind::Pair;
  pair.elements = {std::move(first), parseName(tokens)};
  return pair;
}

// instruction = ("@" name)? opcode modifier* (operand ("," operand)*)? ";"
Instruction parseInstruction(Tokens& tokens) {
  Instruction parsed;
  parsed.line = tokens.peek().line;
  if (tokens.accept("@")) parsed.guard = parseName(tokens);
  parsed.opcode = tokens.expect(Kind::Name, "an opcode").text;
  while (tokens.peek().kind == Kind::DotWord) parsed.modifiers.emplace_back(tokens.take().text);
  if (tokens.accept(";")) return parsed;
  if (tokens.atEnd()) tokens.failExpecting("';'");
  parsed.operands.reserve(4);
  do {
    parsed.operands.push_back(parseOperand(tokens, parsed.opcode == "call"));
  } while (tokens.accept(","));
  tokens.expect(";");
  return parsed;
}

// prototype = parameters "_" parameters (directive integer?)* ";"
Signature parsePrototype(Tokens& tokens) {
  Signature signature;
  signature.results = parseParameters(tokens);
  tokens.name();
  signature.parameters = parseParameters(tokens);
  while (tokens.peek().kind == Kind::DotWord || tokens.peek().kind == Kind::Integer) tokens.take();
  tokens.expect(";");
  return signature;
}

// targets = target ("," target)* ";"
// target = identifier ("<" integer ">")?
std::vector<std::string> parseTargets(Tokens& tokens) {
  std::vector<std::string> targets;
  do {
    const std::string name = tokens.name();
    if (tokens.accept("<")) {
      const uint64_t count = tokens.count();
      if (count > kMostTargetsInRange || targets.size() > kMostTargetsInRange) tokens.fail("too many targets");
      for (uint64_t index = 0; index < count; ++index) targets.push_back(name + std::to_string(index));
      tokens.expect(">");
    } else {
      targets.push_back(name);
    }
  } while (tokens.accept(","));
  tokens.expect(";");
  return targets;
}

// labelled = identifier ":" (".callprototype" prototype | (".branchtargets" | ".calltargets") targets)?
Statement parseLabelled(Tokens& tokens) {
  const uint32_t line = tokens.peek().line;
  std::string name = tokens.name();
  tokens.expect(":");
  if (tokens.acceptDirective("callprototype")) return Prototype{std::move(name), parsePrototype(tokens)};
  if (tokens.acceptDirective("branchtargets") || tokens.acceptDirective("calltargets"))
    return TargetList{std::move(name), parseTargets(tokens)};
  return Label{std::move(name), line};
}

}  // namespace

// pragma = string ("," string)* ";"
bool parsePragma(Tokens& tokens) {
  bool forbidsUnrolling = false;
  do {
    forbidsUnrolling |= tokens.expect(Kind::String, "a string").text == "\"nounroll\"";
  } while (tokens.accept(","));
  tokens.expect(";");
  return forbidsUnrolling;
}

// position = ".file" integer string+ ("," integer)* | ".loc" integer+ ("," attribute)*
// attribute = "function_name" label displacement | "inlined_at" integer+
bool skipSourcePosition(Tokens& tokens) {
  if (!tokens.acceptDirective("loc") && !tokens.acceptDirective("file")) return false;
  do {
    if (tokens.seesName() && tokens.name() == "function_name") {
      tokens.take();
      parseDisplacement(tokens);
    }
    while (tokens.peek().kind == Kind::Integer || tokens.peek().kind == Kind::String) tokens.take();
  } while (tokens.accept(","));
  return true;
}

// statement = ";" | "{" | "}" | labelled | instruction | declarations | ".pragma" pragma | position
void parseStatement(Tokens& tokens, const StatementSink& sink) {
  if (tokens.accept(";") || skipSourcePosition(tokens)) return;
  if (tokens.accept("{")) return sink(OpenScope{});
  if (tokens.accept("}")) return sink(CloseScope{});
  if (tokens.seesName() && tokens.sees(":", 1)) return sink(parseLabelled(tokens));
  if (tokens.peek().kind != Kind::DotWord) return sink(parseInstruction(tokens));
  if (tokens.acceptDirective("pragma")) {
    if (parsePragma(tokens)) sink(NoUnroll{});
  } else if (seesDeclaration(tokens)) {
    for (Declaration& declared : parseDeclarations(tokens)) sink(std::move(declared));
  } else {
    tokens.fail("unknown directive '." + std::string(tokens.peek().text) + "'");
  }
}

std::vector<Statement> parseStatements(std::string_view source) {
  std::vector<Statement> statements;
  const StatementSink keep = [&](Statement statement) { statements.push_back(std::move(statement)); };
  for (Tokens tokens(source); !tokens.atEnd();) parseStatement(tokens, keep);
  return statements;
}

}  // namespace cocl::ptx
