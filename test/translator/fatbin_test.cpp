#include "image/fatbin.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "test/translator/make_fatbin.h"

namespace cocl::image {
namespace {

using test::bytesOf;
using test::FatbinEntry;
using test::makeFatbin;
using enum FatbinEntry::Flags;

constexpr size_t kLimit = 1 << 20;
constexpr std::array kMethods{Plain, Lz4, Zstandard};

// Offsets in a fatbin, of its own fields and of those of its first entry.
constexpr size_t kVersionAt = 4;
constexpr size_t kHeaderBytesAt = 6;
constexpr size_t kLengthAt = 8;
constexpr size_t kEntryHeaderBytesAt = 20;
constexpr size_t kPayloadBytesAt = 24;
constexpr size_t kPackedBytesAt = 32;
constexpr size_t kUnpackedBytesAt = 72;
constexpr size_t kPayloadAt = 96;

std::string ptx() {
  std::string text = ".version 8.7\n.target sm_80\n";
  for (int line = 0; line < 100; ++line) text += "// " + std::to_string(line) + " is a number\n";
  return text;
}

std::string patched(FatbinEntry::Flags method, size_t offset, auto value) {
  return makeFatbin({{.content = ptx(), .flags = method}}).replace(offset, sizeof value, bytesOf(value));
}

void expectRefused(const std::string& fatbin, const std::string& cause, size_t limit = kLimit) {
  EXPECT_THAT([&] { ptxOfFatbin(fatbin, limit); }, testing::ThrowsMessage<FormatError>(testing::HasSubstr(cause)));
}

std::optional<std::string> choiceAmong(std::initializer_list<uint32_t> architectures) {
  std::vector<FatbinEntry> entries;
  for (const uint32_t architecture : architectures) entries.push_back({std::to_string(architecture), architecture});
  return ptxOfFatbin(makeFatbin(entries), kLimit);
}

TEST(Fatbin, IsKnownByFourBytes) {
  EXPECT_TRUE(isFatbin("\x50\xED\x55\xBA"));
  EXPECT_FALSE(isFatbin("\x50\xED\x55"));
  EXPECT_FALSE(isFatbin(ptx()));
  expectRefused(ptx(), "does not start as one");
}

TEST(Fatbin, GivesItsPtxHoweverCompressed) {
  for (const auto method : kMethods) {
    EXPECT_EQ(ptxOfFatbin(makeFatbin({{.content = ptx(), .flags = method}}), kLimit), ptx()) << method;
  }
}

TEST(Fatbin, HasTheLengthThatItsHeaderSays) {
  const std::string fatbin = makeFatbin({{.content = ptx()}});
  const std::string unaligned = " " + fatbin + makeFatbin({{.content = "the next"}});
  EXPECT_EQ(fatbinAt(unaligned.data() + 1), fatbin);
  EXPECT_EQ(ptxOfFatbin(std::string_view(unaligned).substr(1), kLimit), ptx());
  EXPECT_THROW(fatbinAt(patched(Plain, kLengthAt, ~uint64_t{0}).data()), FormatError);
}

TEST(Fatbin, PrefersTheArchitectureThatCoclKnowsBest) {
  EXPECT_EQ(choiceAmong({52, 90, 80, 75}), "80");
  EXPECT_EQ(choiceAmong({86, 52, 70, 60}), "70");
  EXPECT_EQ(choiceAmong({120, 86, 90}), "86");
  EXPECT_EQ(ptxOfFatbin(makeFatbin({{"90a", 90, ForOneArchitecture}, {"90", 90}}), kLimit), "90");
}

TEST(Fatbin, PassesOverMachineCodeAndLtoIr) {
  std::vector<FatbinEntry> entries{{.content = "ELF", .kind = FatbinEntry::MachineCode},
                                   {.content = "IR", .flags = Zstandard, .kind = FatbinEntry::LtoIr}};
  EXPECT_EQ(ptxOfFatbin(makeFatbin({}), kLimit), std::nullopt);
  EXPECT_EQ(ptxOfFatbin(makeFatbin(entries), kLimit), std::nullopt);
  entries.push_back({"120", 120});
  EXPECT_EQ(ptxOfFatbin(makeFatbin(entries), kLimit), "120");
}

TEST(Fatbin, IsRefusedWhereverItIsCut) {
  const std::string fatbin = makeFatbin({{.content = "first"}, {.content = "second", .architecture = 90}});
  for (size_t size = 4; size < fatbin.size(); ++size) expectRefused(fatbin.substr(0, size), "cut short");
}

TEST(Fatbin, NamesWhatIsDamaged) {
  expectRefused(patched(Plain, kVersionAt, uint16_t{2}), "has version 2");
  expectRefused(patched(Plain, kHeaderBytesAt, uint16_t{8}), "its header is too short");
  expectRefused(patched(Plain, kEntryHeaderBytesAt, uint32_t{0}), "an entry's header is too short");
  expectRefused(patched(Plain, kPayloadBytesAt, ~uint64_t{0}), "cut short");
  expectRefused(patched(Plain, kPackedBytesAt, uint32_t{8}), "unknown method");
  for (const auto method : {Lz4, Zstandard}) {
    expectRefused(patched(method, kPackedBytesAt, uint32_t{1} << 20), "longer than its entry");
    expectRefused(patched(method, kPayloadAt, ~uint64_t{0}), "cannot be decompressed");
    expectRefused(patched(method, kUnpackedBytesAt, uint64_t{ptx().size()}), "cannot be decompressed");
    expectRefused(patched(method, kUnpackedBytesAt, uint64_t{ptx().size() + 2}), "cannot be decompressed");
  }
}

TEST(Fatbin, IsRefusedAboveTheLimit) {
  for (const auto method : kMethods) {
    expectRefused(makeFatbin({{.content = ptx(), .flags = method}}), "the limit is 100", 100);
  }
  expectRefused(patched(Zstandard, kUnpackedBytesAt, uint64_t{1} << 60), "has 1152921504606846976 bytes");
}

}  // namespace
}  // namespace cocl::image
