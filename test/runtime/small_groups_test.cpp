// Stored code on an AMD GPU, as test/layer plays it. It runs 256 work-items in a group, or 512 if the kernel states its
// size, and has sub-groups of 32 in groups that can hold one.
#include "test/runtime/fixture.h"

namespace cocl::test {
namespace {

class SmallGroups : public Runtime {
 protected:
  void SetUp() override {
    Runtime::SetUp();
    load(imageWith("atomic_inc(n);"));
  }

  CUresult countThreads(unsigned threads) {
    int unused = 0;
    std::array<void*, 2> arguments{&number_, &unused};
    return cuLaunchKernel(append_, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments.data(), nullptr);
  }
};

TEST_F(SmallGroups, RunStoredCodeInTheLargestThatCanBeStated) {
  OK(countThreads(512));
  EXPECT_EQ(valueAt(number_), 512);
}

TEST_F(SmallGroups, RefuseStoredCodeForALargerBlockAndSayWhy) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(countThreads(1024), CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("runs it only in groups of 512. Stored code"));
  OK(countThreads(256));
  EXPECT_EQ(valueAt(number_), 256);
}

TEST_F(SmallGroups, RunPortableCodeWhereTheirSubGroupsAreNotAsAssumed) {
  image::Image image = imageWith("atomic_inc(n);");
  image::StoredCode onSubGroups = imageWith("atomic_add(n, 1000);").kernels[0].stored[0];
  onSubGroups.target += "+sub-group-width=32";
  onSubGroups.code.traits = image::kAssumesSubGroupWidth;
  image.kernels[0].stored.insert(image.kernels[0].stored.begin(), onSubGroups);
  load(image);
  OK(countThreads(16));
  OK(countThreads(64));
  EXPECT_EQ(valueAt(number_), 64016);
}

}  // namespace
}  // namespace cocl::test
