#include "runtime/graph/joined_run.h"

#include <bit>
#include <cstring>
#include <list>

#include "image/reach.h"
#include "runtime/graph/chain.h"
#include "runtime/launch/argument_pack.h"
#include "runtime/launch/first_launch.h"
#include "runtime/program/function.h"
#include "runtime/stream/context.h"
#include "runtime/stream/mirrored_memory.h"
#include "runtime/support/background.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr size_t kMostSteps = 2048;
constexpr size_t kMostParts = 16;
constexpr size_t kMostSourceBytes = 128 * kKiB;
constexpr size_t kMostItemsInAStep = image::Reach::kMostThreads;
constexpr uint32_t kLeastGroupItems = 64;
constexpr uint32_t kSharedGranule = 2 * kKiB;  // so that a change of a node's shared memory seldom costs a build
constexpr size_t kGranulesPerStep = 8;
constexpr uint64_t kNanosecondsOfALaunch = 5000;
constexpr uint64_t kTimedLaunch = 2;  // the first finds the caches cold
constexpr size_t kKeptKernels = 16;

struct Step {
  JoinedRecord record;
  std::string arguments;
  // Null for a transfer.
  const Launch* launch = nullptr;
  const image::KernelCode* part = nullptr;
};

std::string argumentsOf(const Launch& launch, const image::KernelCode& code, Context& context) {
  ArgumentPack pack;
  for (const image::Argument& argument : code.arguments) {
    if (isProgramAddress(argument)) {
      pack.add(programAddressOf(argument, launch, code, context));
    } else if (argument.packedBytes() != 0) {
      pack.add({&launch.parameters[argument.offset], argument.size});
    }
  }
  return std::string(pack.bytes());
}

// The steps of one joined kernel, and the parts that they need.
class Steps {
 public:
  explicit Steps(Context& context) : context_(context) {}

  // Returns false, and changes nothing, if the command does not fit with the others.
  bool add(const Command& command) {
    if (all.size() == kMostSteps) return false;
    if (const auto* launch = std::get_if<Launch>(&command)) return add(*launch);
    const std::optional<JoinedTransfer> transfer = transferOf(command);
    if (transfer) {
      all.push_back({.record = {}, .arguments = {reinterpret_cast<const char*>(&*transfer), sizeof *transfer}});
      transferWords_.emplace_back(all.size() - 1, transfer->words);
    }
    return transfer.has_value();
  }

  // A transfer uses whole work-groups, whose size is known only now. Then the chains can be found.
  void finish() {
    for (const auto [index, words] : transferWords_) {
      JoinedRecord& record = all[index].record;
      record.threads = shape.groupItems;
      record.grid = {static_cast<uint32_t>(divideUp(words, size_t{shape.groupItems} * kWordsPerTransferThread)), 1, 1};
    }
    Chain chain;
    JoinedRecord* first = nullptr;
    for (Step& step : all) {
      if (chain.extend(step.launch, step.part, step.record.blocks()) && first != nullptr) {
        ++first->followers;
      } else {
        first = &step.record;
      }
    }
  }

  std::vector<Step> all;
  std::vector<const image::KernelCode*> parts;
  JoinedShape shape{.groupItems = kLeastGroupItems};
  std::string options;

 private:
  bool addPartFor(const Launch& launch) {
    if (parts.size() == kMostParts) return false;
    const std::optional<Part> part = partFor(launch, context_.device, parts.size() + 1);
    if (!part || !canRunAsPart(launch, *part->code, context_.device) ||
        sourceBytes_ + part->code->source.size() > kMostSourceBytes || (!parts.empty() && part->options != options))
      return false;
    sourceBytes_ += part->code->source.size();
    options = part->options;
    keys_.emplace_back(launch.function.get(), sizeOf(launch.block));
    parts.push_back(part->code);
    return true;
  }

  bool add(const Launch& launch) {
    const auto blocks = static_cast<uint32_t>(volumeOf(launch.grid));
    const auto threads = static_cast<uint32_t>(volumeOf(launch.block));
    const uint32_t groupItems = std::max<uint32_t>(shape.groupItems, roundUp(threads, image::kWarpSize));
    if (size_t{groupItems} * std::max(mostBlocks_, blocks) > kMostItemsInAStep) return false;
    const std::pair<const Function*, image::Size> key{launch.function.get(), sizeOf(launch.block)};
    const size_t index = std::ranges::find(keys_, key) - keys_.begin();
    if (index == parts.size() ? !addPartFor(launch) : !canRunAsPart(launch, *parts[index], context_.device))
      return false;
    const image::KernelCode& code = *parts[index];
    const JoinedRecord record{
        .part = static_cast<uint32_t>(index + 1), .grid = sizeOf(launch.grid), .threads = threads};
    all.push_back({record, argumentsOf(launch, code, context_), &launch, &code});
    mostBlocks_ = std::max(mostBlocks_, blocks);
    shape.groupItems = groupItems;
    shape.argumentBytes = std::max<uint32_t>(shape.argumentBytes, all.back().arguments.size());
    for (const image::Argument& argument : code.arguments) {
      const size_t bytes = localBytesOf(argument, threads, launch.sharedBytes);
      shape.sharedBytes = std::max<uint32_t>(shape.sharedBytes, roundUp(bytes, kSharedGranule));
    }
    return true;
  }

  Context& context_;
  std::vector<std::pair<const Function*, image::Size>> keys_;  // of the parts
  std::vector<std::pair<size_t, uint32_t>> transferWords_;     // by step
  size_t sourceBytes_ = 0;
  uint32_t mostBlocks_ = 0;
};

// Each chain starts at a whole granule of work-groups, so that one look-up finds a group's step in a short table.
std::vector<uint32_t> tableOf(Steps& steps, JoinedLayout& layout, size_t& groups) {
  size_t blocks = 0;
  for (const Step& step : steps.all) blocks += step.record.blocks();
  layout.granuleShift = std::bit_width(blocks / steps.all.size() / kGranulesPerStep);
  std::vector<uint32_t> table;
  for (size_t index = 0; index < steps.all.size(); index += 1 + steps.all[index].record.followers) {
    JoinedRecord& record = steps.all[index].record;
    record.firstGroup = table.size() << layout.granuleShift;
    if (index != 0) record.awaitedBlocks = steps.all[index - 1].record.blocks();
    table.insert(table.end(), divideUp(record.blocks(), size_t{1} << layout.granuleShift), index);
  }
  groups = table.size() << layout.granuleShift;
  layout.records = roundUp(table.size(), kWordsPerCounter);
  layout.recordWords = (sizeof(JoinedRecord) + steps.shape.argumentBytes) / sizeof(uint32_t);
  layout.counters = roundUp(layout.records + steps.all.size() * layout.recordWords, kWordsPerCounter);
  layout.launch = 0;
  table.resize(layout.counters + (steps.all.size() + 1) * kWordsPerCounter);
  for (size_t index = 0; index < steps.all.size(); ++index) {
    const Step& step = steps.all[index];
    auto* record = reinterpret_cast<char*>(&table[layout.records + index * layout.recordWords]);
    std::memcpy(record, &step.record, sizeof step.record);
    step.arguments.copy(record + sizeof step.record, step.arguments.size());
  }
  return table;
}

}  // namespace

struct JoinedRun::Kernel {
  std::string key;
  std::mutex mutex;  // held from setting its arguments until it is in a queue
  BuiltKernel built;
  bool wasLaunched = false;
};

// Programs instantiate the same graph again and again, so the latest kernels are kept.
std::shared_ptr<JoinedRun::Kernel> JoinedRun::kernelFor(Device& device, const KernelSource& source) {
  struct Kept {
    std::mutex mutex;
    std::list<std::shared_ptr<Kernel>> kernels;
  };
  Kept& kept = immortal<Kept>();
  const std::string key = text(device.ordinal(), source.options, "\n", source.text);
  std::unique_lock lock(kept.mutex);
  if (const auto known = std::ranges::find(kept.kernels, key, &Kernel::key); known != kept.kernels.end()) return *known;
  lock.unlock();
  auto kernel = std::make_shared<Kernel>();
  kernel->key = key;
  kernel->built = buildKernel(device, source);
  lock.lock();
  kept.kernels.push_front(kernel);
  if (kept.kernels.size() > kKeptKernels) kept.kernels.pop_back();
  return kernel;
}

size_t JoinedRun::prepare(std::span<const Command* const> commands, size_t leastSteps, Context& context) {
  Device& device = context.device;
  Steps steps(context);
  kernel_ = nullptr;
  // A kernel that cannot be translated says so when it is launched alone.
  background::attempt([&] {
    for (const Command* command : commands) {
      if (!steps.add(*command)) break;
    }
  });
  steps_ = steps.all.size();
  if (steps_ < leastSteps || hasFailed_) return steps_;
  steps.finish();
  background::attempt([&] {
    kernel_ = kernelFor(device, {.title = text("a kernel that joins ", steps.parts.size(), " others"),
                                 .entry = kJoinedEntry,
                                 .text = joinedSource(steps.parts, steps.shape, device.target()),
                                 .options = steps.options,
                                 .sizeAttribute = {}});
  });
  hasFailed_ = !kernel_;
  table_ = tableOf(steps, layout_, groups_);
  groupItems_ = steps.shape.groupItems;
  followsStoredPointers_ = std::ranges::any_of(steps.parts, [](const image::KernelCode* part) {
    return part->has(image::kFollowsStoredPointers) || part->has(image::kHidesAddresses);
  });
  const size_t bytes = std::span(table_).size_bytes();
  if (buffer_.bytes < bytes || device_ != &device) buffer_ = {device.createBuffer(bytes), bytes};
  device_ = &device;
  return steps_;
}

bool JoinedRun::launch(Stream& stream) {
  judge();
  if (hasFailed_ || (followsStoredPointers_ && anyMirrorIsPossible())) return false;
  stream.orderAfterOthers();
  // An earlier kernel may have failed, and the parts have no guard.
  if (!stream.reports.open().empty()) return false;
  stream.context.check();
  if (logging())
    say(text("launch ", steps_, " steps of a graph as one kernel of ", groups_, " groups, stream ",
             stream.id & UINT32_MAX));
  const std::lock_guard lock(kernel_->mutex);
  std::optional<FirstLaunch> firstLaunch;
  if (stream.device.capabilities().quirks.linksAtLaunch && !std::exchange(kernel_->wasLaunched, true))
    firstLaunch.emplace(stream.device);
  const bool isTimed = ++launches_ == kTimedLaunch && !settings().join;
  cl_kernel kernel = kernel_->built.kernel.get();
  cl_mem buffer = buffer_.buffer.get();
  cl::Event event;
  const auto put = [&](cl_command_queue queue) {
    if (layout_.launch++ == 0) stream.writeStaged(queue, buffer, 0, table_.data(), std::span(table_).size_bytes());
    CL_CALL(clSetKernelArg, kernel, 0, sizeof(cl_mem), &buffer);
    CL_CALL(clSetKernelArg, kernel, 1, sizeof layout_, &layout_);
    const size_t items = groups_ * groupItems_;
    hasFailed_ = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &groupItems_, 0, nullptr,
                                        isTimed || firstLaunch ? event.receiver() : nullptr) != CL_SUCCESS;
  };
  stream.appendKernel(put, nullptr);
  if (hasFailed_) return false;
  if (firstLaunch) firstLaunch->finish(event);
  if (isTimed) sample_ = std::move(event);
  return true;
}

void JoinedRun::judge() {
  if (!sample_ || !cl::isComplete(sample_)) return;
  // The timing itself takes about as long as a launch.
  const uint64_t nanosecondsEach = cl::nanosecondsTaken(std::exchange(sample_, {}).get()) / (steps_ + 1);
  hasFailed_ = nanosecondsEach > kNanosecondsOfALaunch;
  if (logging()) say(text(hasFailed_ ? "dropped" : "kept", " a joined kernel: a step takes ", nanosecondsEach, " ns"));
}

}  // namespace cocl::runtime
