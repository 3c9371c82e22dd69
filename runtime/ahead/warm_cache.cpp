#include "runtime/ahead/warm_cache.h"

#include <cstdio>

#include "runtime/ahead/find_modules.h"
#include "runtime/ahead/prepare.h"
#include "runtime/ahead/process_pool.h"
#include "runtime/support/log.h"
#include "runtime/support/machine_share.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr std::string_view kLaunchOption = "--launch=";
constexpr image::Size kCommonestBlock{256, 1, 1};
// On a driver whose contexts each take much of the GPU's memory.
constexpr size_t kMostLargeContexts = 4;

struct Request {
  std::vector<image::Image> modules;
  LaunchOutline usual{.block = kCommonestBlock};
  bool statesLaunch = false;
};

Request parse(const std::vector<std::string>& arguments) {
  Request request;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with(kLaunchOption)) {
      std::ranges::move(findModules(argument), std::back_inserter(request.modules));
      continue;
    }
    const image::LaunchFacts facts = image::parseLaunchFacts(argument.substr(kLaunchOption.size()));
    image::LaunchFacts outlined;
    outlined.block = facts.block;
    outlined.guarded = facts.guarded;
    if (facts != outlined) fail(cudaErrorInvalidValue, "to warm the cache, --launch may say only block= and guarded");
    request.usual = {.block = facts.knowsBlock() ? facts.block : kCommonestBlock, .guarded = facts.guarded};
    request.statesLaunch = true;
  }
  if (request.modules.empty()) fail(cudaErrorInvalidValue, "name the programs or libraries to warm the cache for");
  return request;
}

// Devices of one kind share their entries in the cache.
std::vector<Device*> distinctDevices() {
  std::set<std::string> seen;
  std::vector<Device*> distinct;
  for (const auto& device : devices()) {
    if (seen.insert(device->capabilities().identity()).second) distinct.push_back(device.get());
  }
  return distinct;
}

struct DeviceSummary {
  std::string names;
  bool hasLargeContexts = false;
};

// This also builds the runtime's own kernel, which nearly every program needs.
DeviceSummary openDevices() {
  ProcessPool pool(1, [](const std::string& /*job*/) {
    DeviceSummary summary;
    for (Device* device : distinctDevices()) {
      device->baseBuffer();
      summary.names += (summary.names.empty() ? "" : " and ") + device->capabilities().name;
      summary.hasLargeContexts |= device->capabilities().quirks.buildStallsContext;
    }
    return image::encode(summary.names, summary.hasLargeContexts);
  });
  pool.start(0, "");
  const ProcessPool::Result result = pool.wait().at(0);
  if (!result.succeeded) fail(cudaErrorNoDevice, result.words);
  DeviceSummary summary;
  image::decode(result.words, summary.names, summary.hasLargeContexts);
  return summary;
}

void warmKernel(const Request& request, Module& module, const image::Kernel& kernel) {
  std::vector<LaunchOutline> launches = rememberedLaunches(kernel);
  if (launches.empty() || request.statesLaunch) launches.push_back(guessLaunch(kernel, request.usual));
  const std::shared_ptr<Function> function = module.function(kernel.name);
  for (Device* device : distinctDevices()) {
    for (const LaunchOutline& launch : launches) buildKernelAhead(*device, function, launch, FastPaths::Checked);
    // The occupancy functions ask this of a CPU, and it may take another translation.
    if (device->capabilities().isCpu() && kernel.staticSharedBytes == 0)
      function->plannerOn(*device).threadsAreIndependent();
  }
}

}  // namespace

bool warmCache(const std::vector<std::string>& arguments) {
  useSettingsForPreparing();
  const Request request = parse(arguments);
  if (!userCache().enabled())
    fail(cudaErrorNotSupported, "there is no cache to warm; see COCL_CACHE_DIR and COCL_CACHE_MIB");
  if (access(settings().cacheDirectory.c_str(), W_OK) != 0)
    fail(cudaErrorNotSupported, text("the cache ", settings().cacheDirectory, " cannot be written to"));
  const DeviceSummary devices = openDevices();

  std::vector<std::pair<const image::Image*, const image::Kernel*>> jobs;
  for (const image::Image& module : request.modules) {
    for (const image::Kernel& kernel : module.kernels) jobs.emplace_back(&module, &kernel);
  }
  const size_t processes = std::clamp<size_t>(MachineShare().roomForCompilers(), 1,
                                              devices.hasLargeContexts ? kMostLargeContexts : SIZE_MAX);
  ProcessPool pool(processes, [&](const std::string& job) {
    const auto [image, kernel] = jobs[std::stoul(job)];
    // A module of its own, so that a process does not keep all that it has built.
    warmKernel(request, *std::make_shared<Module>(*image), *kernel);
    return std::string();
  });
  size_t failures = 0;
  for (size_t next = 0; next < jobs.size() || pool.busy() != 0;) {
    for (; next < jobs.size() && pool.hasRoom(); ++next) pool.start(next, text(next));
    for (const ProcessPool::Result& result : pool.wait()) {
      if (result.succeeded) continue;
      ++failures;
      const std::string name = CodeSource(nullptr, *jobs[result.tag].second).name();
      say(result.words.find(name) != std::string::npos ? result.words : text("kernel ", name, ": ", result.words));
    }
  }
  std::puts(text(jobs.size() - failures, " of ", jobs.size(), " kernels are built for ", devices.names, ", in ",
                 settings().cacheDirectory)
                .c_str());
  return failures == 0;
}

}  // namespace cocl::runtime
