#include "runtime/program/plan.h"

#include <algorithm>
#include <bit>

#include "image/services.h"
#include "runtime/device/attributes.h"
#include "runtime/program/function.h"
#include "runtime/support/log.h"

namespace cocl::runtime {
namespace {

constexpr size_t kLeastLocalBytes = 16;
constexpr size_t kReservedLocalBytes = 192;
constexpr size_t kAssumedStackBytes = 2 * kMiB;  // of a driver's thread
constexpr size_t kDriversOwnStackBytes = 512 * kKiB;
constexpr size_t kStackPerLimit = 2;  // see COCL_STACK_BYTES in image.h
constexpr size_t kStackGranule = 32;
// Relaunched kernels of version 1 had this whatever the limit, and a program that is compiled again must not get less.
constexpr size_t kLeastSavedStackLimit = 4 * kKiB;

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
  if (need.largestArgument > 0 && device.quirks.reservesLocalMemory) need.total += kReservedLocalBytes;
  return need;
}

size_t stackBytesOf(const image::KernelCode& code, size_t limit) {
  if ((code.needs & image::kNeedsStack) == 0) return 0;
  const size_t least = (code.needs & image::kNeedsRelaunch) != 0 ? kLeastSavedStackLimit : kStackGranule;
  return roundUp(std::max(limit, least), kStackGranule);
}

size_t privateBytesOf(const image::KernelCode& code, size_t stackBytes) {
  // Version 1 does not count the stacks. A relaunched kernel keeps its own in global memory.
  const size_t stacks = std::max<size_t>(code.stacks, (code.needs & image::kNeedsRelaunch) == 0 ? 1 : 0);
  return code.threadBytes + stacks * kStackPerLimit * stackBytes;
}

// Where the driver keeps a block on a thread's stack, an overflow would end the process. If that stack's size is known
// this throws, since the kernel's other codes need as much.
bool fitsStack(const Capabilities& device, const image::KernelCode& code, const Launch& launch, size_t stackBytes) {
  if (device.stackBytes == 0 && !runsBlockInOneItem(code.profile)) return true;
  const size_t bytes = privateBytesOf(code, stackBytes) * roundUp(volumeOf(launch.block), kWarpSize);
  const size_t stack = device.stackBytes != 0 ? device.stackBytes : kAssumedStackBytes;
  // The driver adds its own frames, and the values that each thread holds across a barrier.
  const size_t room = stack - std::min(stack, std::max(kDriversOwnStackBytes, stack / 16));
  if (bytes > room && device.stackBytes != 0) {
    fail(cudaErrorLaunchOutOfResources, text("a block of kernel ", launch.function->name(), " needs ", bytes,
                                             " bytes for its threads' variables and stacks, and ", device.name, " has ",
                                             room, "; `ulimit -s` can give it more"));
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

size_t gridStateBytesOf(const image::Argument& argument, const Launch& launch, const Plan& plan) {
  const size_t frame = multiplyAdd(argument.offset, kStackPerLimit * plan.stackBytes, argument.size);
  return multiplyAdd(multiplyAdd(frame, volumeOf(launch.block)), volumeOf(launch.grid), services::kThreadFramesOffset);
}

Plan planLaunch(const Device& device, const Launch& launch, image::Profile profile, size_t stackLimit) {
  const Capabilities& capabilities = device.capabilities();
  const Function& function = *launch.function;
  LocalNeed need;
  using enum image::Profile;
  for (const image::Profile candidate : {profile, profile == Nvidia ? NvidiaSpill : fallbackOf(profile), Portable}) {
    const image::KernelCode& code = function.kernel.codeFor(candidate);
    if ((code.needs & image::kNeedsResidentGrid) != 0 && volumeOf(launch.grid) > capabilities.computeUnits) continue;
    if (needsWholeWarps(code.profile) && launch.block.x % kWarpSize != 0) continue;
    const size_t stackBytes = stackBytesOf(code, stackLimit);
    if (!fitsStack(capabilities, code, launch, stackBytes)) continue;
    need = localNeedOf(capabilities, code, launch);
    const bool fits = need.total <= capabilities.localBytes && code.profile != NvidiaSpill;
    const bool suspends = (code.needs & image::kNeedsRelaunch) != 0;
    if (fits && !(suspends && code.canSpill)) return {&code, 0, stackBytes};
    if (!code.canSpill) continue;
    if (!suspends) {
      sayOnce(text("kernel ", function.name(), " needs more local memory than the ", capabilities.localBytes,
                   " bytes of ", capabilities.name, ", so it uses global memory, which is slower"));
    }
    // Each size is a build, so there are few sizes.
    return {&code, std::bit_ceil(std::max(need.largestArgument, kKiB)), stackBytes};
  }
  fail(cudaErrorLaunchOutOfResources,
       text("kernel ", function.name(), " needs ", need.total, " bytes of local memory, and ", capabilities.name,
            " has ", capabilities.localBytes));
}

}  // namespace cocl::runtime
