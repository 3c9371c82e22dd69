#include "runtime/launch/launch_outline.h"

#include "runtime/device/program.h"

namespace cocl::runtime {
namespace {

constexpr size_t kRememberedLaunches = 4;

std::string keyOf(const image::Kernel& kernel) { return "launches\n" + kernel.name; }

uint32_t mostThreadsOf(const image::Kernel& kernel) {
  return kernel.maxThreads != 0 ? std::min(kernel.maxThreads, image::kLargestBlock) : image::kLargestBlock;
}

bool allows(const image::Kernel& kernel, const image::Size& block) {
  const uint64_t threads = uint64_t{block[0]} * block[1] * block[2];
  return threads != 0 && threads <= mostThreadsOf(kernel) &&
         (kernel.requiredBlock[0] == 0 || kernel.requiredBlock == block);
}

}  // namespace

void rememberLaunch(const image::Kernel& kernel, const LaunchOutline& launch) {
  std::vector<LaunchOutline> launches = rememberedLaunches(kernel);
  if (std::ranges::find(launches, launch) != launches.end()) return;
  launches.insert(launches.begin(), launch);
  launches.resize(std::min(launches.size(), kRememberedLaunches));
  userCache().store(keyOf(kernel), image::encode(launches));
}

std::vector<LaunchOutline> rememberedLaunches(const image::Kernel& kernel) try {
  std::vector<LaunchOutline> launches;
  if (const auto value = userCache().load(keyOf(kernel))) image::decode(*value, launches);
  std::erase_if(launches, [&](const LaunchOutline& launch) { return !allows(kernel, launch.block); });
  return launches;
} catch (const image::FormatError&) {
  return {};
}

LaunchOutline guessLaunch(const image::Kernel& kernel, const LaunchOutline& usual) {
  LaunchOutline launch{.block = usual.block, .guarded = usual.guarded};
  if (kernel.maxThreads != 0) launch.block = {mostThreadsOf(kernel), 1, 1};
  if (kernel.requiredBlock[0] != 0) launch.block = kernel.requiredBlock;
  return launch;
}

}  // namespace cocl::runtime
