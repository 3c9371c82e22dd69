#include "image/image.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "image/encoding.h"
#include "image/printed_image.h"

namespace cocl::image {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// What images of all versions have.
Image description() {
  Image image;
  image.architecture = 80;
  image.writableBytes = 16;
  image.constantBytes = 3;
  image.variables.push_back({.name = "cursor",
                             .segment = Segment::Writable,
                             .offset = 8,
                             .size = 8,
                             .managed = true,
                             .initializer = {0, 255},
                             .relocations = {{.offset = 0, .target = Segment::Constant, .addend = 1}}});
  image.kernels.push_back({.name = "_Z4filliPi",
                           .address = 16,
                           .parameters = {{.offset = 0, .size = 4}, {.offset = 8, .size = 8}},
                           .staticSharedBytes = 64,
                           .maxThreads = 256,
                           .minBlocks = 2,
                           .stored = {},
                           .printed = {}});
  return image;
}

Image example() {
  Image image = description();
  image.segmentAlignment = 1024;
  image.bitcode = {.version = 1, .digest = "d1", .unpackedBytes = 3, .packed = "QUJD"};
  KernelCode code;
  code.entry = "k_fill";
  code.source = "kernel void k_fill() {}\n";
  code.arguments = {{.kind = ArgumentKind::Pointer, .offset = 8, .size = 0}};
  code.traits = kNeedsDouble;
  code.workGroup = WorkGroup::OneItem;
  code.data = {1, 2};
  image.kernels[0].waitsForGrid = true;
  image.kernels[0].stored = {{.target = "thread-loops", .facts = "guarded", .code = code}};
  return image;
}

// Checks the kernel's code, and then takes it out.
Image withoutPrintedCode(Image image) {
  const auto printed = std::exchange(image.kernels.at(0).printed, nullptr);
  const KernelCode code = adaptPrintedCode(*printed, offlineTarget("nvidia"), {}).value_or(KernelCode());
  EXPECT_THAT(code.source, testing::EndsWith("kernel void k_fill() {}\n"));
  EXPECT_EQ(code.arguments, example().kernels[0].stored[0].code.arguments);
  EXPECT_EQ(code.traits, kNeedsDouble);
  return image;
}

std::string withHeader(const std::string& body) {
  uint64_t checksum = 0xcbf29ce484222325;
  for (const uint8_t byte : body) checksum = (checksum ^ byte) * 0x100000001b3;
  return "// cocl module image " + encode(kVersion, body.size(), checksum) + "\n" + body;
}

// Users have stored such bytes. Every later release must read them as they are.
constexpr std::string_view kVersion1 =
    "// cocl module image 1 139 7813718889646749171 \n"
    "80 16 3 1 6 cursor\n"
    "0 8 8 1 4 00ff\n"
    "1 0 1 1 1 10 _Z4filliPi\n"
    "16 2 0 4 8 8 64 256 2 1 0 6 k_fill\n"
    "24 kernel void k_fill() {}\n"
    "\n"
    "1 1 8 0 1 1 0 0 0 ";

TEST(Image, ReadsVersion1) { EXPECT_EQ(withoutPrintedCode(read(kVersion1)), description()); }

constexpr std::string_view kVersion2 =
    "// cocl module image 2 146 4717341420392093085 \n"
    "80 16 3 1 6 cursor\n"
    "0 8 8 1 4 00ff\n"
    "1 0 1 1 1 10 _Z4filliPi\n"
    "16 2 0 4 8 8 64 256 2 1 0 6 k_fill\n"
    "24 kernel void k_fill() {}\n"
    "\n"
    "1 1 8 0 1 1 0 0 0 3 1024 ";

TEST(Image, ReadsVersion2) {
  Image image = description();
  image.segmentAlignment = 1024;
  EXPECT_EQ(withoutPrintedCode(read(kVersion2)), image);
}

constexpr std::string_view kVersion3 =
    "// cocl module image 3 248 1259880249433752157 \n"
    "80 9 variables\n"
    "44 16 3 1024 1 6 cursor\n"
    "0 8 8 1 4 00ff\n"
    "1 0 1 1 \n"
    "7 kernels\n"
    "140 1 10 _Z4filliPi\n"
    "16 2 0 4 8 8 64 256 2 1 1 12 thread-loops\n"
    "7 guarded\n"
    "6 k_fill\n"
    "24 kernel void k_fill() {}\n"
    "\n"
    "1 1 8 0 1 1 0 0 0 0 \n"
    "0 0 4 0102\n"
    "0 \n"
    "\n"
    "7 bitcode\n"
    "16 1 2 d1\n"
    "3 4 QUJD\n"
    "\n";

TEST(Image, ReadsVersion3) { EXPECT_EQ(read(kVersion3), example()); }

TEST(Image, SkipsASectionThatItDoesNotKnow) {
  const std::string body(kVersion3.substr(kVersion3.find('\n') + 1));
  EXPECT_EQ(read(withHeader(body + encode(std::string("later"), std::string("1 2 x")))), example());
}

TEST(Image, SurvivesBeingACString) { EXPECT_EQ(readUnsized(write(example()).c_str()), example()); }

TEST(Image, IgnoresWhatFollowsIt) { EXPECT_EQ(read(write(example()) + "padding"), example()); }

TEST(Image, RefusesEveryTruncation) {
  const std::string whole = write(example());
  for (size_t length = 0; length < whole.size(); ++length) {
    EXPECT_THROW(readUnsized(whole.substr(0, length).c_str()), FormatError) << length;
  }
}

TEST(Image, RefusesEveryChangedByteOfItsBody) {
  const std::string whole = write(example());
  for (size_t at = whole.find('\n') + 1; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    EXPECT_THROW(read(damaged), FormatError) << at;
  }
}

TEST(Image, SaysWhenItIsFromALaterRelease) {
  EXPECT_THAT([] { read("// cocl module image 99 0 0 \n"); },
              ThrowsMessage<FormatError>(HasSubstr("format version 99")));
}

TEST(Image, RefusesAnArgumentOutsideTheParameters) {
  Image image = example();
  image.kernels[0].stored[0].code.arguments[0].offset = 12;
  EXPECT_THAT([&] { read(write(image)); }, ThrowsMessage<FormatError>(HasSubstr("out of bounds")));
}

}  // namespace
}  // namespace cocl::image
