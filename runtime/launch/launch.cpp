#include "runtime/launch/launch.h"

#include <algorithm>
#include <cstring>

#include "image/kernel_abi.h"
#include "runtime/device/attributes.h"
#include "runtime/launch/announce.h"
#include "runtime/launch/dispatch.h"
#include "runtime/launch/fast_paths.h"
#include "runtime/launch/host_atomics.h"
#include "runtime/launch/reached_memory.h"
#include "runtime/program/module.h"
#include "runtime/stream/context.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr size_t kLeastLaunchQueueBytes = 4 * kMiB;
constexpr size_t kBytesPerPendingLaunch = 256;
constexpr size_t kMostPendingLaunches = size_t{1} << 22;
constexpr uintptr_t kExtraBuffer = 1;
constexpr uintptr_t kExtraBufferSize = 2;

void checkGeometry(dim3 grid, dim3 block) {
  const std::array blocks{grid.x, grid.y, grid.z};
  const std::array threads{block.x, block.y, block.z};
  for (size_t axis = 0; axis < 3; ++axis) {
    require(blocks[axis] >= 1 && blocks[axis] <= kMaxGrid[axis] && threads[axis] >= 1 &&
                threads[axis] <= kCudaMaxBlock[axis],
            cudaErrorInvalidConfiguration);
  }
  require(volumeOf(block) <= kCudaMaxBlock[0], cudaErrorInvalidConfiguration);
}

void unpackExtra(void** extra, std::vector<char>& parameters) {
  const void* buffer = nullptr;
  const size_t* bytes = nullptr;
  for (; *extra != nullptr; extra += 2) {
    require(addressOf(extra[0]) == kExtraBuffer || addressOf(extra[0]) == kExtraBufferSize);
    if (addressOf(extra[0]) == kExtraBuffer) buffer = extra[1];
    if (addressOf(extra[0]) == kExtraBufferSize) bytes = static_cast<const size_t*>(extra[1]);
  }
  require(buffer != nullptr && at(bytes) >= parameters.size());
  std::memcpy(parameters.data(), buffer, parameters.size());
}

std::vector<Launch> takeChildren(const Block& queue, Stream& stream, Module& module, std::vector<Launch>& tails) {
  kernel_abi::Header header{};
  const std::string records = takeRecords(queue, header);
  if (header.dropped != 0) {
    fail(cudaErrorLaunchPendingCountExceeded,
         "a kernel launched more kernels than can be pending; raise cudaLimitDevRuntimePendingLaunchCount");
  }
  std::vector<Launch> children;
  forEachRecord(records, [&](uint32_t /*kind*/, std::string_view record) {
    kernel_abi::ChildLaunch child{};
    require(record.size() >= sizeof child, cudaErrorLaunchFailure);
    record.copy(reinterpret_cast<char*>(&child), sizeof child);
    if (child.kernel == 0) return;
    auto function = module.functionAt(child.kernel);
    if (!function) fail(cudaErrorInvalidPc, "a kernel launched something that is not a kernel");
    size_t bytes = record.size() - sizeof child;
    std::array extra{pointerTo(kExtraBuffer), pointerTo(addressOf(record.data()) + sizeof child),
                     pointerTo(kExtraBufferSize), static_cast<void*>(&bytes), pointerTo(0)};
    const dim3 grid(child.grid[0], child.grid[1], child.grid[2]);
    const dim3 block(child.block[0], child.block[1], child.block[2]);
    (child.isTail != 0 ? tails : children)
        .push_back(makeLaunch(stream.device, function, grid, block, child.sharedBytes, nullptr, extra.data()));
  });
  return children;
}

Plan planFor(Stream& stream, const Launch& launch, const Conditions& conditions) {
  Planner& planner = launch.function->plannerOn(stream.device);
  std::unique_lock lock(planner.mutex);
  for (;;) {
    const Plan plan = planner.plan(launch, conditions);
    if (plan.build->isTrusted) return plan;
    lock.unlock();
    announceFirstLaunch(stream.device, launch, conditions);
    const image::Target trusted = trustedTarget(stream.device, *plan.target, *launch.function, plan.code());
    lock.lock();
    plan.build->isTrusted = trusted == *plan.target;
    if (!plan.build->isTrusted) planner.retarget(trusted);
  }
}

// Call only if the launch finds some host memory at another address than the program does.
bool mustTranslateAddresses(const Stream& stream, const Launch& launch, const Plan& plan) {
  const image::KernelCode& code = revealingCodeOf(launch, plan, stream.device);
  if (code.has(image::kFollowsStoredPointers) && !code.has(image::kNeedsProgramAddresses)) {
    fail(cudaErrorNotSupported, text("kernel ", launch.function->name(), " follows stored pointers, and on ",
                                     stream.device.capabilities().name,
                                     " managed or host memory is at another address; compile it again with this cocl"));
  }
  return code.has(image::kNeedsProgramAddresses);
}

[[noreturn]] void failForResources(Stream& stream, const Launch& launch) {
  stream.waitForOwnWork();  // throws if the real cause is that an earlier kernel crashed
  fail(cudaErrorLaunchOutOfResources,
       text(stream.device.capabilities().name, " lacks the resources to run kernel ", launch.function->name(),
            " with blocks of ", spelled(launch.block), " threads"));
}

// Runs a kernel that launches others, or that suspends to wait for them or for its grid. The host does the scheduling.
std::optional<Refusal> supervise(Stream& stream, const Launch& launch, const Plan& plan, const MirroredMemory& memory) {
  LaunchBuffers buffers;
  if (plan.code().takes(image::ArgumentKind::LaunchQueue)) {
    const size_t pending = std::min(stream.context.limit(cudaLimitDevRuntimePendingLaunchCount), kMostPendingLaunches);
    buffers.children =
        createRecordBuffer(stream.device, std::max(kLeastLaunchQueueBytes, pending * kBytesPerPendingLaunch));
  }
  std::vector<Launch> tails;
  kernel_abi::GridState state{};
  do {
    if (const auto refusal = dispatch(stream, launch, plan, memory, buffers, state.suspended != 0)) {
      if (state.suspended != 0) failForResources(stream, launch);
      return refusal;
    }
    stream.waitForOwnWork();
    stream.context.collectResults();
    if (buffers.gridState) buffers.gridState->read(0, &state, sizeof state);
    const auto children = buffers.children ? takeChildren(*buffers.children, stream, launch.function->module, tails)
                                           : std::vector<Launch>();
    if (state.suspended == 0) buffers = {};
    for (const Launch& child : children) runLaunch(stream, child);
  } while (state.suspended != 0);
  for (const Launch& tail : tails) runLaunch(stream, tail);
  return std::nullopt;
}

// Changes what the next plan will be, or throws if no other could do better.
void prepareRetry(Stream& stream, const Launch& launch, const Plan& plan, const Refusal& refusal,
                  Conditions& conditions) {
  if (refusal.cause == Refusal::Cause::GridSize) {
    if (std::exchange(conditions.splitsGrid, true)) failForResources(stream, launch);
    return;
  }
  Planner& planner = launch.function->plannerOn(stream.device);
  std::unique_lock lock(planner.mutex);
  // Each further try costs a build, so first make sure that no earlier kernel has crashed.
  if (refusal.cause == Refusal::Cause::Resources && planner.fixesBlock(launch.block)) {
    lock.unlock();
    stream.waitForOwnWork();
    lock.lock();
  }
  if (planner.avoid(refusal, plan, launch.block)) return;
  planner.forgetRefusals(launch.block);
  lock.unlock();
  failForResources(stream, launch);
}

std::optional<Refusal> runAsPlanned(Stream& stream, const Launch& launch, const Plan& plan,
                                    const MirroredMemory& memory) {
  std::optional<Refusal> refusal;
  const auto run = [&] {
    const bool isSupervised =
        plan.code().has(image::kNeedsRelaunch) || plan.code().takes(image::ArgumentKind::LaunchQueue);
    refusal = isSupervised ? supervise(stream, launch, plan, memory)
                           : dispatch(stream, launch, plan, memory, stream.launchBuffers);
  };
  mustExcludeHost(stream, launch, plan) ? runExcludingHost(stream, memory, run) : run();
  return refusal;
}

}  // namespace

Launch makeLaunch(const Device& device, std::shared_ptr<Function> function, dim3 grid, dim3 block, size_t sharedBytes,
                  void** parameters, void** extra) {
  checkGeometry(grid, block);
  require(volumeOf(block) <= static_cast<size_t>(function->maxThreads()));
  if (const image::Size& required = function->kernel.requiredBlock; required[0] != 0 && required != sizeOf(block)) {
    throw InvalidKernel(cudaErrorInvalidValue,
                        text("kernel ", function->name(), " has blocks of ", spelled(block),
                             " threads, and its .reqntid says ", spelled({required[0], required[1], required[2]})));
  }
  require(sharedBytes == 0 || sharedBytes <= static_cast<size_t>(function->maxDynamicShared(device)));
  std::vector<char> packed(function->parameterBytes);
  require(parameters == nullptr || extra == nullptr);
  if (extra != nullptr && !packed.empty()) {
    unpackExtra(extra, packed);
  } else {
    for (const image::Parameter& parameter : function->kernel.parameters) {
      require(at(parameters) != nullptr);
      std::copy_n(static_cast<const char*>(*parameters++), parameter.size, packed.begin() + parameter.offset);
    }
  }
  return {std::move(function), grid, block, sharedBytes, std::move(packed), runLaunch};
}

void checkCooperative(Context& context, const Launch& launch) {
  const size_t blocks = volumeOf(launch.grid);
  const size_t multiprocessors = context.device.capabilities().computeUnits;
  // grid.sync() works for any grid, since the kernel is launched again where it waits.
  if (blocks <= multiprocessors || launch.function->kernel.waitsForGrid) return;
  const size_t most = multiprocessors * launch.function->residentBlocks(
                                            context, static_cast<int>(volumeOf(launch.block)), launch.sharedBytes);
  if (blocks <= most) return;
  sayOnce(text("a cooperative launch of kernel ", launch.function->name(), " has ", blocks, " blocks, and ",
               context.device.capabilities().name, " is sure to run only ", most, " at once"));
  fail(cudaErrorCooperativeLaunchTooLarge);
}

void runLaunch(Stream& stream, const Launch& launch) {
  Function& function = *launch.function;
  if (logging()) {
    say(text("launch ", function.name(), " grid ", spelled(launch.grid), " block ", spelled(launch.block), " shared ",
             launch.sharedBytes, " stream ", stream.id & UINT32_MAX));
  }
  stream.orderAfterOthers();
  Conditions conditions{.stackLimit = stream.context.limit(cudaLimitStackSize),
                        .guarded = !stream.reports.open().empty()};
  Plan plan = planFor(stream, launch, conditions);
  const MirroredMemory memory = mirrorsReachedBy(launch, plan, stream);
  if (memory.anyIsAtAnotherAddress() && mustTranslateAddresses(stream, launch, plan)) {
    conditions.translatesAddresses = true;
    plan = planFor(stream, launch, conditions);
  }
  memory.awaitCopies(stream);
  while (const auto refusal = runAsPlanned(stream, launch, plan, memory)) {
    prepareRetry(stream, launch, plan, *refusal, conditions);
    plan = planFor(stream, launch, conditions);
  }
  if (settings().launchBlocking) stream.context.collectResults();
}

}  // namespace cocl::runtime
