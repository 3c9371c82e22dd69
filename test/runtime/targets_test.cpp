// The target that each kind of device gets, and the stored code that it is given.
#include "runtime/device/targets.h"

#include <gmock/gmock.h>

#include "runtime/device/discovery.h"
#include "runtime/device/features.h"
#include "runtime/program/stored_code.h"

namespace cocl::runtime {
namespace {

using image::parseTarget;
using image::Target;

Capabilities deviceWith(image::Traits traits, std::string_view features) {
  Capabilities device = discoverDevices().at(0);
  device.traits = std::move(traits);
  device.features = parseTarget(features);
  device.nvidiaArchitecture = 0;
  return device;
}

Capabilities radeon() {
  return deviceWith({"platform=AMD Accelerated Parallel Processing", "gpu", "extension=cl_amd_device_attribute_query"},
                    "double+device-scope+half+architecture=1100+sub-group-width=32");
}

Capabilities arc() {
  return deviceWith({"gpu", "extension=cl_intel_subgroups", "extension=cl_intel_subgroup_matrix_multiply_accumulate",
                     "sub-group-size=8", "sub-group-size=16", "sub-group-size=32"},
                    "soft-double+device-scope+half+float-atomics+dot-products+matrix-width=8");
}

TEST(Targets, OfRealGpusAreThoseOfTheirPresets) {
  EXPECT_EQ(toText(bestTarget(radeon())), toText(parseTarget("amd-gfx1100")));
  EXPECT_EQ(toText(bestTarget(arc())), toText(parseTarget("intel-dg2")));
}

TEST(Targets, TakeTheWidthOfTheDevicesOwnSubGroups) {
  const Capabilities device = deviceWith({"gpu", "khronos-sub-groups"}, "sub-group-width=8");
  EXPECT_EQ(bestTarget(device), parseTarget("khronos+sub-group-width=8"));
  EXPECT_EQ(targetFor(device, "khronos"), bestTarget(device));
}

TEST(Targets, HaveNativeFeaturesUnlessThePortableProfileIsNamed) {
  const Capabilities device = deviceWith({"gpu"}, "soft-double+half");
  EXPECT_EQ(bestTarget(device), parseTarget("soft-double+half"));
  EXPECT_EQ(targetFor(device, "portable"), parseTarget("soft-double"));
  EXPECT_EQ(targetFor(radeon(), "portable"), parseTarget("double+device-scope"));
}

TEST(Targets, LeaveTheLastWordToTheProfilesItems) {
  const Target target = targetFor(arc(), "subgroup+sub-group-width=16+no-half+matrix-width=0");
  EXPECT_EQ(target.subGroupWidth, 16);
  EXPECT_EQ(target.matrixWidth, 0);
  EXPECT_TRUE(!target.hasHalf && target.floatAtomics);
  EXPECT_TRUE(canRun(arc(), target));
}

TEST(Targets, ThatTheDeviceLacksCannotRun) {
  for (const char* profile : {"subgroup+sub-group-width=64", "intel-bmg", "amd", "nvidia", "khronos"})
    EXPECT_FALSE(canRun(arc(), targetFor(arc(), profile))) << profile;
  for (const char* profile : {"amd-gfx942", "portable+dot-products", "subgroup"})
    EXPECT_FALSE(canRun(radeon(), targetFor(radeon(), profile))) << profile;
}

TEST(Targets, OfTheWarpsProfileRunOnAnyDevice) {
  for (const Capabilities& device : {arc(), radeon(), deviceWith({"gpu"}, "double")})
    EXPECT_TRUE(canRun(device, targetFor(device, "warps"))) << toText(device.features);
}

TEST(Features, NameAnAmdArchitectureByItsInstructions) {
  Capabilities device = radeon();
  const std::map<std::string, uint32_t> architectures{{"gfx1100", 1100},    {"gfx90a:sramecc+:xnack-", 910},
                                                      {"gfx942", 942},      {"gfx90c:xnack-", 900},
                                                      {"gfx11-generic", 0}, {"Fiji", 0}};
  for (const auto& [name, architecture] : architectures) {
    device.name = name;
    EXPECT_EQ(reportedFeaturesOf(device).architecture, architecture) << name;
  }
}

TEST(Features, PutIntelsMatricesInItsNarrowestSubGroups) {
  Capabilities device = arc();
  EXPECT_EQ(reportedFeaturesOf(device).matrixWidth, 8);
  device.traits.erase("sub-group-size=8");
  EXPECT_EQ(reportedFeaturesOf(device).matrixWidth, 16);
}

class StoredCode : public testing::Test {
 protected:
  void store(const char* target, const char* source, uint32_t traits) {
    image::KernelCode code;
    code.source = source;
    code.traits = traits;
    kernel_.stored.push_back({target, "", code});
  }
  [[nodiscard]] std::string sourceFor(const char* device) const {
    return findStoredCode(kernel_, parseTarget(device), {}).value_or(image::KernelCode()).source;
  }
  image::Kernel kernel_;
};

TEST_F(StoredCode, HasTheDevicesArithmetic) {
  store("soft-double", "in software", image::kEmulatesDouble);
  store("portable", "native", image::kNeedsDouble);
  store("half", "with halves", image::kNeedsDouble);
  EXPECT_EQ(sourceFor("double"), "native");
  EXPECT_EQ(sourceFor("soft-double+half"), "in software");
}

TEST_F(StoredCode, NeedsNoScopeThatTheDeviceLacks) {
  store("device-scope", "scoped", image::kNeedsOpenClC2);
  EXPECT_EQ(sourceFor("portable"), "");
  EXPECT_EQ(sourceFor("device-scope"), "scoped");
}

TEST_F(StoredCode, GetsFencesAsWideAsTheDeviceHas) {
  store("portable", "mem_fence(0);", 0);
  EXPECT_EQ(sourceFor("portable"), "mem_fence(0);");
  EXPECT_THAT(sourceFor("device-scope"), testing::HasSubstr("memory_scope_device"));
}

}  // namespace
}  // namespace cocl::runtime
