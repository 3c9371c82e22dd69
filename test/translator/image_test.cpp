#include "image/image.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace cocl::image {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Image example() {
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
  const KernelCode code{.profile = Profile::Portable,
                        .entry = "k_fill",
                        .source = "kernel void k_fill() {}\n",
                        .arguments = {{.kind = ArgumentKind::Pointer, .offset = 8, .size = 0}},
                        .needs = kNeedsDouble,
                        .canSpill = true,
                        .arrayBytes = 0};
  image.kernels.push_back({.name = "_Z4filliPi",
                           .address = 16,
                           .parameters = {{.offset = 0, .size = 4}, {.offset = 8, .size = 8}},
                           .staticSharedBytes = 64,
                           .maxThreads = 256,
                           .minBlocks = 2,
                           .code = {code}});
  return image;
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

TEST(Image, ReadsVersion1) { EXPECT_EQ(read(kVersion1), example()); }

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
  Image image = example();
  image.kernels[0].code[0].stacks = 3;
  image.segmentAlignment = 1024;
  EXPECT_EQ(read(kVersion2), image);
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
  image.kernels[0].code[0].arguments[0].offset = 12;
  EXPECT_THAT([&] { read(write(image)); }, ThrowsMessage<FormatError>(HasSubstr("out of bounds")));
}

TEST(Image, FallsBackToPortableCode) {
  const Kernel kernel = example().kernels[0];
  EXPECT_EQ(kernel.codeFor(Profile::Nvidia).profile, Profile::Portable);
}

}  // namespace
}  // namespace cocl::image
