#include "translator/ptx/syntax/parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "translator/ptx/syntax/lexer.h"

namespace cocl::ptx {
namespace {

using Kind = Token::Kind;

constexpr int kDeepestNesting = 64;
constexpr std::array<std::string_view, 6> kStateSpaces = {"reg", "local", "shared", "global", "const", "param"};

struct BinaryOperator {
  std::string_view text;
  int precedence;
  uint64_t (*apply)(uint64_t, uint64_t);
};

int64_t asSigned(uint64_t bits) { return static_cast<int64_t>(bits); }

uint64_t divisor(uint64_t value) {
  if (value == 0) throw Error("division by zero in a constant");
  return value;
}

uint64_t divide(uint64_t a, uint64_t b) { return asSigned(b) == -1 ? -a : asSigned(a) / asSigned(divisor(b)); }

constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({
    {"*", 10, [](uint64_t a, uint64_t b) { return a * b; }},
    {"/", 10, divide},
    {"%", 10, [](uint64_t a, uint64_t b) { return a % divisor(b); }},
    {"+", 9, [](uint64_t a, uint64_t b) { return a + b; }},
    {"-", 9, [](uint64_t a, uint64_t b) { return a - b; }},
    {"<<", 8, [](uint64_t a, uint64_t b) { return b < 64 ? a << b : 0; }},
    {">>", 8, [](uint64_t a, uint64_t b) -> uint64_t { return asSigned(a) >> std::min<uint64_t>(b, 63); }},
    {"<", 7, [](uint64_t a, uint64_t b) -> uint64_t { return asSigned(a) < asSigned(b); }},
    {">", 7, [](uint64_t a, uint64_t b) -> uint64_t { return asSigned(a) > asSigned(b); }},
    {"<=", 7, [](uint64_t a, uint64_t b) -> uint64_t { return asSigned(a) <= asSigned(b); }},
    {">=", 7, [](uint64_t a, uint64_t b) -> uint64_t { return asSigned(a) >= asSigned(b); }},
    {"==", 6, [](uint64_t a, uint64_t b) -> uint64_t { return a == b; }},
    {"!=", 6, [](uint64_t a, uint64_t b) -> uint64_t { return a != b; }},
    {"&", 5, [](uint64_t a, uint64_t b) { return a & b; }},
    {"^", 4, [](uint64_t a, uint64_t b) { return a ^ b; }},
    {"|", 3, [](uint64_t a, uint64_t b) { return a | b; }},
    {"&&", 2, [](uint64_t a, uint64_t b) -> uint64_t { return a != 0 && b != 0; }},
    {"||", 1, [](uint64_t a, uint64_t b) -> uint64_t { return a != 0 || b != 0; }},
});

class Parser {
 public:
  explicit Parser(std::string_view source) : tokens_(tokenize(source)) {}

  // statements = statement*
  std::vector<Statement> statements() {
    while (peek().kind != Kind::End) statement();
    return std::move(statements_);
  }

 private:
  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }

  [[nodiscard]] bool sees(std::string_view punctuation, size_t ahead = 0) const {
    return peek(ahead).kind == Kind::Punctuation && peek(ahead).text == punctuation;
  }

  [[nodiscard]] bool seesName(size_t ahead = 0) const {
    return peek(ahead).kind == Kind::Name && peek(ahead).text != "WARP_SZ";
  }

  bool accept(std::string_view punctuation) {
    const bool seen = sees(punctuation);
    if (seen) ++position_;
    return seen;
  }

  [[noreturn]] void failExpecting(const std::string& what) const {
    const std::string found = (peek().kind == Kind::DotWord ? "'." : "'") + std::string(peek().text) + "'";
    throw Error("expected " + what + " before " + (peek().kind == Kind::End ? "the end" : found));
  }

  void expect(std::string_view punctuation) {
    if (!accept(punctuation)) failExpecting("'" + std::string(punctuation) + "'");
  }

  const Token& expect(Kind kind, const std::string& what) {
    if (peek().kind != kind) failExpecting(what);
    return tokens_[position_++];
  }

  std::string dotWord() { return std::string(expect(Kind::DotWord, "a type").text); }
  uint64_t count() { return expect(Kind::Integer, "a number").bits; }

  // statement = ";" | "{" | "}" | name ":" | directive | instruction
  void statement() {
    if (accept(";")) return;
    if (accept("{")) {
      statements_.emplace_back(OpenScope{});
    } else if (accept("}")) {
      statements_.emplace_back(CloseScope{});
    } else if (seesName() && sees(":", 1)) {
      statements_.emplace_back(Label{std::string(peek().text)});
      position_ += 2;
    } else if (peek().kind == Kind::DotWord) {
      directive();
    } else {
      statements_.emplace_back(instruction());
    }
  }

  // directive = ".pragma" string ("," string)* ";" | declaration
  void directive() {
    const std::string word = dotWord();
    if (word == "pragma") {
      do {
        expect(Kind::String, "a string");
      } while (accept(","));
      expect(";");
    } else if (std::ranges::count(kStateSpaces, word) != 0) {
      declaration(word);
    } else {
      throw Error("unknown directive '." + word + "'");
    }
  }

  // declaration = space (".align" integer | ".v2" | ".v4")* type declarator ("," declarator)* ";"
  // declarator = name ("<" integer ">")? ("[" integer "]")*
  void declaration(const std::string& space) {
    Declaration common;
    common.space = space;
    while (common.type.empty()) {
      const std::string word = dotWord();
      if (word == "align") {
        common.alignment = count();
      } else if (word == "v2" || word == "v4") {
        common.lanes = word[1] - '0';
      } else {
        common.type = word;
      }
    }
    do {
      Declaration declared = common;
      declared.name = expect(Kind::Name, "a name").text;
      if (accept("<")) {
        declared.range = count();
        expect(">");
      }
      while (accept("[")) {
        declared.dimensions.push_back(count());
        expect("]");
      }
      statements_.emplace_back(std::move(declared));
    } while (accept(","));
    expect(";");
  }

  // instruction = ("@" name)? opcode modifier* (operand ("," operand)*)? ";"
  Instruction instruction() {
    Instruction parsed;
    if (accept("@")) parsed.guard = name();
    parsed.opcode = expect(Kind::Name, "an opcode").text;
    while (peek().kind == Kind::DotWord) parsed.modifiers.push_back(dotWord());
    if (accept(";")) return parsed;
    if (peek().kind == Kind::End) failExpecting("';'");
    // These have operands of other forms, and would otherwise be reported as bad syntax.
    for (const char* opcode : {"call", "tex", "tld4", "suld", "sust", "sured"}) {
      if (parsed.opcode == opcode) throw Error("unknown instruction '" + parsed.mnemonic() + "'");
    }
    do {
      parsed.operands.push_back(operand());
    } while (accept(","));
    expect(";");
    return parsed;
  }

  // operand = "[" address "]" | "{" scalar ("," scalar)* "}" | scalar ("|" name)?
  Operand operand() {
    if (accept("[")) return address();
    Operand group;
    if (accept("{")) {
      group.kind = Operand::Kind::Vector;
      do {
        group.elements.push_back(scalar());
      } while (accept(","));
      expect("}");
      return group;
    }
    Operand first = scalar();
    if (!accept("|")) return first;
    group.kind = Operand::Kind::Pair;
    group.elements = {std::move(first), name()};
    return group;
  }

  // address = name (("+" | "-") expression)? | expression
  Operand address() {
    Operand parsed;
    parsed.kind = Operand::Kind::Address;
    if (seesName()) parsed.name = tokens_[position_++].text;
    if (parsed.name.empty() || sees("+") || sees("-")) parsed.bits = expression(0);
    expect("]");
    return parsed;
  }

  // scalar = name | "-"? float | expression
  Operand scalar() {
    const size_t afterSign = sees("-") || sees("!") ? 1 : 0;
    if (seesName(afterSign)) return name();
    Operand constant;
    if (const Kind kind = peek(afterSign).kind; kind == Kind::Single || kind == Kind::Double) {
      const uint64_t sign = accept("-") ? uint64_t{1} << (kind == Kind::Single ? 31 : 63) : 0;
      constant.kind = kind == Kind::Single ? Operand::Kind::Single : Operand::Kind::Double;
      constant.bits = expect(kind, "a number").bits ^ sign;
    } else {
      constant.kind = Operand::Kind::Integer;
      constant.bits = expression(0);
    }
    return constant;
  }

  // name = ("!" | "-")? identifier selector?
  Operand name() {
    Operand parsed;
    parsed.negated = accept("!") || accept("-");
    parsed.name = expect(Kind::Name, "a name").text;
    if (parsed.name == "_") parsed.kind = Operand::Kind::Sink;
    if (peek().kind == Kind::DotWord) parsed.selector = dotWord();
    return parsed;
  }

  // expression = binary ("?" expression ":" expression)?
  uint64_t expression(int depth) {
    const uint64_t condition = binary(1, depth);
    if (!accept("?")) return condition;
    const uint64_t whenTrue = expression(depth + 1);
    expect(":");
    const uint64_t whenFalse = expression(depth + 1);
    return condition != 0 ? whenTrue : whenFalse;
  }

  // binary = unary (operator unary)*, with C's precedence
  uint64_t binary(int lowestPrecedence, int depth) {
    uint64_t value = unary(depth);
    while (true) {
      const auto* found =
          std::ranges::find_if(kBinaryOperators, [this](const auto& entry) { return sees(entry.text); });
      if (found == kBinaryOperators.end() || found->precedence < lowestPrecedence) return value;
      ++position_;
      value = found->apply(value, binary(found->precedence + 1, depth));
    }
  }

  // unary = ("+" | "-" | "!" | "~") unary | "(" expression ")" | "WARP_SZ" | integer
  uint64_t unary(int depth) {
    if (depth > kDeepestNesting) throw Error("a constant is nested too deeply");
    if (accept("+")) return unary(depth + 1);
    if (accept("-")) return -unary(depth + 1);
    if (accept("!")) return unary(depth + 1) == 0 ? 1 : 0;
    if (accept("~")) return ~unary(depth + 1);
    if (accept("(")) {
      const uint64_t value = expression(depth + 1);
      expect(")");
      return value;
    }
    if (peek().kind == Kind::Name && !seesName()) {
      ++position_;
      return 32;
    }
    return expect(Kind::Integer, "an operand").bits;
  }

  std::vector<Token> tokens_;
  size_t position_ = 0;
  std::vector<Statement> statements_;
};

}  // namespace

std::vector<Statement> parseStatements(std::string_view source) { return Parser(source).statements(); }

}  // namespace cocl::ptx
