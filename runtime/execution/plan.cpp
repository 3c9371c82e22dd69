#include "runtime/execution/plan.h"

#include <algorithm>
#include <bit>

#include "runtime/device/attributes.h"
#include "runtime/execution/function.h"

namespace cocl::runtime {
namespace {

constexpr size_t kLeastLocalBytes = 16;
constexpr size_t kLeastStackBytes = 2 * kMiB;  // of a driver's thread
constexpr size_t kDriversOwnStackBytes = 512 * kKiB;

struct LocalNeed {
  size_t total = 0;
  size_t largestArgument = 0;
};

LocalNeed localNeedOf(const Capabilities& device, const image::KernelCode& code, const Launch& launch) {
  LocalNeed need{code.arrayBytes};
  for (const image::Argument& argument : code.arguments) {
    const size_t bytes = localBytesOf(argument, launch);
    need.total += bytes;
    need.largestArgument = std::max(need.largestArgument, bytes);
  }
  if (need.largestArgument > 0) need.total += device.quirks.hiddenLocalBytes;
  return need;
}

// Throws where the portable code, which needs as much, would overflow the stack too.
bool fitsStack(const Capabilities& device, const image::KernelCode& code, const Launch& launch) {
  const size_t bytes = code.threadBytes * volumeOf(launch.block);
  const size_t room = std::max(device.stackBytes, kLeastStackBytes) - kDriversOwnStackBytes;
  if (bytes > room && device.stackBytes != 0) {
    fail(cudaErrorLaunchOutOfResources,
         text("a block of kernel ", launch.function->name(), " needs ", bytes,
              " bytes for its threads' variables, and ", device.name, " has ", room, "; `ulimit -s` can give it more"));
  }
  return bytes <= room;
}

}  // namespace

size_t localBytesOf(const image::Argument& argument, const Launch& launch) {
  switch (argument.kind) {
    case image::ArgumentKind::DynamicShared: return std::max(kLeastLocalBytes, argument.offset + launch.sharedBytes);
    case image::ArgumentKind::Scratch:
      return std::max(kLeastLocalBytes, argument.offset + argument.size * roundUp(volumeOf(launch.block), kWarpSize));
    default: return 0;
  }
}

Plan planLaunch(const Device& device, const Launch& launch, image::Profile profile) {
  const Capabilities& capabilities = device.capabilities();
  const Function& function = *launch.function;
  LocalNeed need;
  using enum image::Profile;
  for (const image::Profile candidate : {profile, profile == Nvidia ? NvidiaSpill : fallbackOf(profile), Portable}) {
    const image::KernelCode& code = function.kernel.codeFor(candidate);
    if ((code.needs & image::kNeedsResidentGrid) != 0 && volumeOf(launch.grid) > capabilities.computeUnits) continue;
    if (needsWholeWarps(code.profile) && launch.block.x % kWarpSize != 0) continue;
    if (!fitsStack(capabilities, code, launch)) continue;
    need = localNeedOf(capabilities, code, launch);
    const bool fits = need.total <= capabilities.localBytes && code.profile != NvidiaSpill;
    const bool suspends = (code.needs & image::kNeedsRelaunch) != 0;
    if (fits && !(suspends && code.canSpill)) return {&code, 0};
    if (!code.canSpill) continue;
    if (!suspends) {
      sayOnce(text("kernel ", function.name(), " needs more local memory than the ", capabilities.localBytes,
                   " bytes of ", capabilities.name, ", so it uses global memory, which is slower"));
    }
    // Each size is a build, so there are few sizes.
    return {&code, std::bit_ceil(std::max(need.largestArgument, kKiB))};
  }
  fail(cudaErrorLaunchOutOfResources,
       text("kernel ", function.name(), " needs ", need.total, " bytes of local memory, and ", capabilities.name,
            " has ", capabilities.localBytes));
}

}  // namespace cocl::runtime
