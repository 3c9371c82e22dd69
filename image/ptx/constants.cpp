#include "image/ptx/constants.h"

#include <algorithm>
#include <array>

namespace cocl::ptx {
namespace {

using Kind = Token::Kind;

struct BinaryOperator {
  std::string_view text;
  int precedence;
  uint64_t (*apply)(uint64_t, uint64_t);
};

int64_t asSigned(uint64_t bits) { return static_cast<int64_t>(bits); }

uint64_t divide(uint64_t a, uint64_t b) { return asSigned(b) == -1 ? -a : asSigned(a) / asSigned(b); }

constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({
    {"*", 10, [](uint64_t a, uint64_t b) { return a * b; }},
    {"/", 10, divide},
    {"%", 10, [](uint64_t a, uint64_t b) { return a % b; }},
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

uint64_t expression(Tokens& tokens, int depth);

// unary = ("+" | "-" | "!" | "~" | "(" ".s64" ")" | "(" ".u64" ")") unary | "(" expression ")" | "WARP_SZ" | integer
uint64_t unary(Tokens& tokens, int depth) {
  if (depth > kDeepestNesting) tokens.fail("a constant is nested too deeply");
  if (tokens.accept("+")) return unary(tokens, depth + 1);
  if (tokens.accept("-")) return -unary(tokens, depth + 1);
  if (tokens.accept("!")) return unary(tokens, depth + 1) == 0 ? 1 : 0;
  if (tokens.accept("~")) return ~unary(tokens, depth + 1);
  if (tokens.accept("(")) {
    const bool isCast = tokens.acceptDirective("s64") || tokens.acceptDirective("u64");
    const uint64_t value = isCast ? 0 : expression(tokens, depth + 1);
    tokens.expect(")");
    return isCast ? unary(tokens, depth + 1) : value;
  }
  if (tokens.peek().kind == Kind::Name && !tokens.seesName()) {
    tokens.take();
    return 32;
  }
  return tokens.expect(Kind::Integer, "an operand").bits;
}

// binary = unary (operator unary)*, with C's precedence
uint64_t binary(Tokens& tokens, int lowestPrecedence, int depth) {
  uint64_t value = unary(tokens, depth);
  while (!tokens.sees(",") && !tokens.sees(";")) {
    const auto* found = std::ranges::find_if(kBinaryOperators, [&](auto& entry) { return tokens.sees(entry.text); });
    if (found == kBinaryOperators.end() || found->precedence < lowestPrecedence) break;
    tokens.take();
    const uint64_t right = binary(tokens, found->precedence + 1, depth);
    if (right == 0 && (found->text == "/" || found->text == "%")) tokens.fail("division by zero in a constant");
    value = found->apply(value, right);
  }
  return value;
}

// expression = binary ("?" expression ":" expression)?
uint64_t expression(Tokens& tokens, int depth) {
  const uint64_t condition = binary(tokens, 1, depth);
  if (!tokens.accept("?")) return condition;
  const uint64_t whenTrue = expression(tokens, depth + 1);
  tokens.expect(":");
  const uint64_t whenFalse = expression(tokens, depth + 1);
  return condition != 0 ? whenTrue : whenFalse;
}

}  // namespace

uint64_t parseInteger(Tokens& tokens) { return expression(tokens, 0); }

Operand parseConstant(Tokens& tokens) {
  Operand constant;
  if (const Kind kind = tokens.peek(tokens.sees("-") ? 1 : 0).kind; kind == Kind::Single || kind == Kind::Double) {
    const uint64_t sign = tokens.accept("-") ? uint64_t{1} << (kind == Kind::Single ? 31 : 63) : 0;
    constant.kind = kind == Kind::Single ? Operand::Kind::Single : Operand::Kind::Double;
    constant.bits = tokens.take().bits ^ sign;
  } else {
    constant.kind = Operand::Kind::Integer;
    constant.bits = parseInteger(tokens);
  }
  return constant;
}

uint64_t parseDisplacement(Tokens& tokens) { return tokens.sees("+") || tokens.sees("-") ? parseInteger(tokens) : 0; }

}  // namespace cocl::ptx
