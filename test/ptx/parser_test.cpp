#include "image/ptx/parser.h"

#include <gmock/gmock.h>

#include <bit>

namespace cocl::ptx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Kind = Operand::Kind;

Instruction parseInstruction(const std::string& text) { return std::get<Instruction>(parseStatements(text).at(0)); }
Operand parseOperand(const std::string& text) { return parseInstruction("op " + text + ";").operands.at(0); }

TEST(PtxParser, SplitsAnInstruction) {
  const Instruction parsed = parseInstruction("@!%p1 ld.shared::cta .v2.u32 {a, _}, [%rd1 + -4];");
  EXPECT_EQ(parsed.guard->name, "%p1");
  EXPECT_TRUE(parsed.guard->negated);
  EXPECT_EQ(parsed.opcode, "ld");
  EXPECT_THAT(parsed.modifiers, ElementsAre("shared::cta", "v2", "u32"));
  ASSERT_EQ(parsed.operands.size(), 2);
  EXPECT_EQ(parsed.operands[0].elements.at(1).kind, Kind::Sink);
  EXPECT_EQ(parsed.operands[1].name, "%rd1");
  EXPECT_EQ(parsed.operands[1].bits, -uint64_t{4});
}

TEST(PtxParser, ReadsPairsAndSelectors) {
  EXPECT_EQ(parseOperand("d|p").elements.at(1).name, "p");
  EXPECT_EQ(parseOperand("%tid.x").selector, "x");
  EXPECT_EQ(parseOperand("-a.b3210").selector, "b3210");
}

TEST(PtxParser, EvaluatesIntegers) {
  const std::vector<std::pair<std::string, int64_t>> cases = {{"0x1eU", 30},
                                                              {"017", 15},
                                                              {"0b101", 5},
                                                              {"0xE-1", 13},
                                                              {"-7 / 2", -3},
                                                              {"1 + 2 * 3", 7},
                                                              {"1 << 2 + 1", 8},
                                                              {"~0 & 0xF0 | 1", 241},
                                                              {"WARP_SZ - 1", 31},
                                                              {"7 % 4", 3},
                                                              {"8 - 2 - 1", 5},
                                                              {"1 < 2 ? 4 : 5", 4},
                                                              {"0xFFFFFFFFFFFFFFFF", -1},
                                                              {"(1 << 63) / -1", INT64_MIN}};
  for (const auto& [text, value] : cases) EXPECT_EQ(static_cast<int64_t>(parseOperand(text).bits), value) << text;
}

TEST(PtxParser, ReadsFloats) {
  EXPECT_EQ(parseOperand("0F3f800000").kind, Kind::Single);
  EXPECT_EQ(parseOperand("-0f3F800000").bits, 0xBF800000);
  EXPECT_EQ(std::bit_cast<double>(parseOperand("0d4004000000000000").bits), 2.5);
  EXPECT_EQ(std::bit_cast<double>(parseOperand("-1.5e-3").bits), -1.5e-3);
  EXPECT_EQ(std::bit_cast<double>(parseOperand("2E+2").bits), 200);
}

TEST(PtxParser, ReadsDeclarationsLabelsAndBraces) {
  const auto statements = parseStatements(R"({ .reg .v2.b32 a, r<4>; .pragma "nounroll"; $L_1: /* } */ // }
                                             .shared .align 8 .b8 tile[4][16]; })");
  ASSERT_EQ(statements.size(), 7);
  EXPECT_TRUE(std::holds_alternative<OpenScope>(statements[0]));
  EXPECT_EQ(std::get<Declaration>(statements[1]).lanes, 2);
  EXPECT_EQ(std::get<Declaration>(statements[2]).range, 4);
  EXPECT_TRUE(std::holds_alternative<NoUnroll>(statements[3]));
  EXPECT_EQ(std::get<Label>(statements[4]).name, "$L_1");
  EXPECT_EQ(std::get<Declaration>(statements[5]).alignment, 8);
  EXPECT_THAT(std::get<Declaration>(statements[5]).dimensions, ElementsAre(4, 16));
  EXPECT_TRUE(std::holds_alternative<CloseScope>(statements[6]));
}

TEST(PtxParser, SaysWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"mov.u32 a, b", "expected ';' before the end"},
      {"mov.u32 a, ;", "expected an operand before ';'"},
      {"ld.u32 a, [b;", "expected ']' before ';'"},
      {"mov.u32 a, 09;", "bad number '09'"},
      {"mov.u64 a, 0x10000000000000000;", "bad number"},
      {"mov.u32 a, 1 / 0;", "division by zero"},
      {"mov.u32 a, " + std::string(100000, '(') + "1;", "nested too deeply"},
      {".entry kernel()", "unknown directive '.entry'"},
      {"/* open", "unterminated comment"},
      {"mov.u32 a, #1;", "unexpected character '#'"},
      {"\xC3\xA9", "unexpected byte 195"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { parseStatements(entry.first); }, ThrowsMessage<Error>(HasSubstr(entry.second)));
  }
}

}  // namespace
}  // namespace cocl::ptx
