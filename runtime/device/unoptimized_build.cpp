#include "runtime/device/unoptimized_build.h"

#include "image/items.h"
#include "runtime/device/program.h"
#include "runtime/support/background.h"
#include "runtime/support/error.h"
#include "runtime/support/polling.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// A shorter source builds about as soon either way.
constexpr size_t kLongSourceBytes = 8 << 10;
// For each byte of source. PoCL takes about ten times as long to optimise it.
constexpr std::chrono::nanoseconds kAllowanceForEachByte{1000};

bool isSlowToOptimize(const Device& device, const KernelSource& source) {
  return device.capabilities().quirks.optimizesSlowly && source.text.size() >= kLongSourceBytes;
}

std::string noteKeyOf(const Device& device, const KernelSource& source) {
  return "worth optimising\n" + cacheKeyOf(device, source);
}

// The last word of each item in a list such as "global char* a0, uint a1".
std::string namesIn(std::string_view parameters) {
  std::string names;
  for (const std::string_view parameter : image::splitAt(',', parameters))
    names += text(parameter.substr(parameter.rfind(' ') + 1), ", ");
  return names;
}

// PoCL's passes over a kernel take quadratic time, but leave alone a function that does not ask for its work-item. So
// the body becomes such a function. The printer ends a source with its kernel, whose first lines are its local arrays.
void moveBodyToFunction(std::string& source, const std::string& entry) {
  constexpr std::string_view kArray = "  local char ";
  const std::string opening = text("kernel void ", entry, "(");
  const size_t signature = source.rfind(opening);
  const size_t end = source.find(") {\n", signature);
  if (end == std::string::npos) return;
  std::string parameters = source.substr(signature + opening.size(), end - signature - opening.size());
  std::string arguments = parameters == "void" ? "" : namesIn(parameters);
  parameters = parameters == "void" ? "" : parameters + ", ";
  size_t body = source.find('\n', end) + 1;
  for (; source.compare(body, kArray.size(), kArray) == 0; body = source.find('\n', body) + 1) {
    const std::string name = source.substr(body + kArray.size(), source.find('[', body) - body - kArray.size());
    parameters += text("local char* ", name, ", ");
    arguments += text(name, " + (get_work_dim() >> 2), ");  // see Quirks::crashesOnSharedAddresses
  }
  std::string answers = "get_work_dim()";
  std::string macros = "#define get_work_dim() cocl_answers[0]\n";
  int count = 1;
  for (const char* query : {"get_local_id", "get_local_size", "get_group_id", "get_num_groups"}) {
    macros += text("#define ", query, "(axis) cocl_answers[", count, " + (axis)]\n");
    for (int axis = 0; axis < 3; ++axis, ++count) answers += text(", ", query, "(", axis, ")");
  }
  const std::string function = text("void cocl_body(", parameters, "private const size_t* cocl_answers)");
  source.insert(body, text("  ", function, ";\n  const size_t answers[] = {", answers, "};\n  cocl_body(", arguments,
                           "answers);\n}\n", macros, function, " {\n"));
}

}  // namespace

KernelSource withoutOptimization(KernelSource source) {
  source.title += " without optimisation";
  source.options += " -cl-opt-disable";
  source.isUnoptimized = true;
  moveBodyToFunction(source.text, source.entry);
  return source;
}

std::shared_ptr<UnoptimizedBuild> UnoptimizedBuild::startFor(const Device& device, const KernelSource& source) {
  if (!source.isForSmallLaunch || !settings().postponeOptimizing || !isSlowToOptimize(device, source) ||
      !device.timesAllCommands())
    return nullptr;
  std::string key = noteKeyOf(device, source);
  if (userCache().load(key)) return nullptr;
  return std::make_shared<UnoptimizedBuild>(std::move(key), kAllowanceForEachByte * source.text.size());
}

void UnoptimizedBuild::noteOptimized(const Device& device, const KernelSource& source) {
  if (!isSlowToOptimize(device, source)) return;
  if (const std::string key = noteKeyOf(device, source); !userCache().holds(key)) userCache().store(key, "yes");
}

void UnoptimizedBuild::noteLaunch(std::span<const cl::Event> batches) {
  using Owner = std::shared_ptr<UnoptimizedBuild>;
  const auto atEnd = [](cl_event batch, cl_int /*status*/, void* data) {
    const std::unique_ptr<Owner> owner(static_cast<Owner*>(data));
    (*owner)->noteEnd(batch);
  };
  for (const cl::Event& batch : batches) {
    ++running_;
    CL_CALL(clSetEventCallback, batch.get(), CL_COMPLETE, +atEnd, new Owner(shared_from_this()));
  }
}

// The program may never launch the kernel again, so the note for its next run cannot wait for that.
void UnoptimizedBuild::noteEnd(cl_event batch) {
  background::attempt([&] {
    nanosecondsSpent_ += static_cast<int64_t>(cl::nanosecondsTaken(batch));
    if (nanosecondsSpent_ > allowance_.count()) userCache().store(noteKey_, "yes");
  });
  --running_;
}

bool UnoptimizedBuild::hasTimeLeft() const {
  const auto left = [&] { return allowance_ - std::chrono::nanoseconds(nanosecondsSpent_); };
  return pollFor(left(), [&] { return running_ == 0; }) && left().count() > 0;
}

}  // namespace cocl::runtime
