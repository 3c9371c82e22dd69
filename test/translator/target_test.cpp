#include "image/target.h"

#include <gmock/gmock.h>

#include "image/launch_facts.h"

namespace cocl::image {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Target, EveryPresetSurvivesItsTextForm) {
  for (const Preset& preset : presets()) {
    const Target target = offlineTarget(preset.name);
    EXPECT_EQ(parseTarget(toText(target)), target) << preset.name;
    EXPECT_EQ(toText(parseLaunchFacts(preset.launch)), preset.launch);
  }
}

TEST(Target, ADeviceGetsTheLastPresetThatSuitsIt) {
  EXPECT_EQ(presetSuiting({"platform=Unheard of", "gpu"}).name, "portable");
  EXPECT_EQ(presetSuiting({"platform=NVIDIA CUDA", "gpu"}).name, "nvidia");
  EXPECT_EQ(presetSuiting({"platform=Portable Computing Language", "cpu"}).name, "warps");
  EXPECT_EQ(presetSuiting({"platform=Portable Computing Language", "gpu"}).name, "portable");
  EXPECT_EQ(presetSuiting({"extension=cl_intel_subgroups", "sub-group-size=16"}).name, "portable");
  EXPECT_EQ(presetSuiting({"extension=cl_intel_subgroups", "sub-group-size=32"}).name, "subgroup");
}

TEST(Target, LaterItemsOverrideEarlierOnes) {
  const Target target =
      parseTarget("warps+no-warp-loops+no-thread-vectors+no-matrix-units+compute-capability=75+traps-on-division");
  EXPECT_EQ(toText(target), "thread-loops+compute-capability=75+traps-on-division");
}

TEST(Target, NamesTheItemThatItDoesNotKnow) {
  EXPECT_THAT([] { parseTarget("cpu+fast"); }, ThrowsMessage<std::invalid_argument>(HasSubstr("'fast' is no profile")));
  EXPECT_THAT([] { parseTarget("argument-bytes=1k"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("whole number")));
}

TEST(Target, ADriverHasOnlyItsOwnQuirks) {
  EXPECT_THAT(toText({.library = "", .quirks = Quirks::of(kIntelCpu)}), HasSubstr("loses-private-addresses"));
  EXPECT_FALSE(Quirks::of(kIntelCpu).contractsAcrossStatements);
  EXPECT_TRUE(Quirks::of(kPocl).losesPrivateAddresses);
  EXPECT_FALSE(offlineTarget("nvidia").quirks.losesPrivateAddresses);
  EXPECT_FALSE(offlineTarget("portable").avoidsQuirksOf(offlineTarget("nvidia")));
}

TEST(Target, AnyDeviceRunsAStrategyButNotANativeFeature) {
  const Target plain;
  EXPECT_TRUE(plain.canRun(parseTarget("warps+no-thread-vectors")));
  EXPECT_FALSE(plain.canRun(parseTarget("subgroup")));
  EXPECT_FALSE(parseTarget("nvidia+compute-capability=75").canRun(parseTarget("nvidia+compute-capability=80")));
  EXPECT_EQ(toText(parseTarget("nvidia+double+offsets-group-id").portable()), "double+offsets-group-id");
}

TEST(LaunchFacts, SurviveTheirTextForm) {
  constexpr std::string_view kText =
      "block=16x4x1+fixes-block+spills+stack=4096+grid=7x1x1+integer=8:18446744073709551615";
  EXPECT_EQ(toText(parseLaunchFacts(kText)), kText);
  for (const char* wrong : {"block=0", "block=64x64", "stack=100", "integer=8", "quick"})
    EXPECT_THROW(parseLaunchFacts(wrong), std::invalid_argument) << wrong;
}

}  // namespace
}  // namespace cocl::image
