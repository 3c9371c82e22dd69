#include "runtime/device/program.h"

#include <chrono>
#include <climits>

#include "runtime/device/build_context.h"
#include "runtime/device/later_opencl.h"
#include "runtime/device/registers.h"
#include "runtime/support/error.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/process_state.h"
#include "runtime/support/random_state.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

struct UserCache : KernelCache {
  UserCache() : KernelCache(settings().cacheDirectory, settings().cacheMebibytes * kMiB) {}
};

struct BuildResult {
  cl::Kernel kernel;
  std::string log;
};

int registersIn(const std::string& log) {
  const size_t used = log.rfind(": Used ");
  return used == std::string::npos ? 0 : static_cast<int>(std::strtol(&log[used + sizeof ": Used"], nullptr, 10));
}

constexpr long kHarmlessRegisterSpillBytes = 16;

long registerSpillBytesIn(const std::string& log) {
  const size_t frame = log.rfind("stack frame, ");
  return frame == std::string::npos ? LONG_MAX : std::strtol(&log[frame + sizeof "stack frame,"], nullptr, 10);
}

cl_int build(const cl::Program& program, Device& device, const KernelSource& source) {
  return clBuildProgram(program.get(), 1, &device.capabilities().id, source.options.c_str(), nullptr, nullptr);
}

// A cached value is the build log, a NUL, and the binary.
std::optional<BuildResult> fromCache(Device& device, const KernelSource& source, const std::string& value) {
  const size_t logBytes = value.find('\0');
  if (logBytes == std::string::npos) return std::nullopt;
  const size_t bytes = value.size() - logBytes - 1;
  const auto* binary = reinterpret_cast<const unsigned char*>(value.data()) + logBytes + 1;
  const cl::Program program(
      clCreateProgramWithBinary(device.context(), 1, &device.capabilities().id, &bytes, &binary, nullptr, nullptr));
  if (!program || build(program, device, source) != CL_SUCCESS) return std::nullopt;
  cl::Kernel kernel(clCreateKernel(program.get(), source.entry.c_str(), nullptr));
  if (!kernel) return std::nullopt;
  return BuildResult{std::move(kernel), value.substr(0, logBytes)};
}

std::optional<std::string> cacheValueOf(const cl::Program& program, const std::string& log) {
  std::string binary(cl::info<size_t>(clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES), '\0');
  char* destination = binary.data();
  if (binary.empty() ||
      clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof destination, &destination, nullptr) != CL_SUCCESS)
    return std::nullopt;
  return log.substr(0, log.find('\0')) + '\0' + binary;
}

// Some drivers build a second time when asked for the binary. For a long source that takes up to minutes, and saves
// later runs only a tenth of a second.
bool isWorthStoring(const Device& device, const KernelSource& source) {
  constexpr size_t kLongSourceBytes = 32 << 10;
  return !device.capabilities().quirks.buildsAgainForBinary ||
         (source.text.size() < kLongSourceBytes && !source.isUnoptimized);
}

BuildResult fromSource(Device& device, const KernelSource& source, const std::string& key) {
  std::optional<BuildContext> other;
  if (source.inBackground && device.capabilities().quirks.buildStallsContext) other.emplace(device);
  const bool usesBuildContext = other && other->get() != nullptr;
  const char* characters = source.text.c_str();
  const cl::Program program(CL_CREATE(clCreateProgramWithSource, usesBuildContext ? other->get() : device.context(), 1,
                                      &characters, nullptr));
  const cl_int status = build(program, device, source);
  std::string log = cl::infoText(clGetProgramBuildInfo, program.get(), device.capabilities().id, CL_PROGRAM_BUILD_LOG);
  if (status != CL_SUCCESS) {
    fail(cudaErrorInvalidPtx, text("the driver of ", device.capabilities().name, " rejected ", source.title, " with ",
                                   cl::statusName(status), ". COCL_DUMP_CL=1 saves the source. The build log:\n", log));
  }
  const bool stores = userCache().enabled() && isWorthStoring(device, source);
  const auto value = stores || usesBuildContext ? cacheValueOf(program, log) : std::nullopt;
  if (value && stores) userCache().store(key, *value);
  if (!usesBuildContext)
    return {cl::Kernel(CL_CREATE(clCreateKernel, program.get(), source.entry.c_str())), std::move(log)};
  const auto loaded = fromCache(device, source, value.value_or(""));
  if (!loaded) fail(cudaErrorInvalidPtx, text("the driver would not load its own binary of ", source.title));
  return *loaded;
}

// Defeats the cache of NVIDIA's driver. Only the build log tells how many registers a kernel uses, and the driver gives
// no log for PTX that it finds in that cache.
KernelSource withUniquePtx(KernelSource source) {
  const size_t body = source.text.find('{', source.text.rfind(text("void ", source.entry, "("))) + 1;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  source.text.insert(body, text(" asm volatile(\"// ", now, "\");"));
  return source;
}

KernelSource withRegisterLimit(KernelSource source) {
  if (source.registerLimit != 0) {
    source.title += text(" within ", source.registerLimit, " registers");
    source.options += text(" -cl-nv-maxrregcount=", source.registerLimit);
    // NVIDIA's assembler ignores the limit if it knows the block's size.
    if (const size_t at = source.text.find(source.sizeAttribute); at != std::string::npos)
      source.text.erase(at, source.sizeAttribute.size());
  }
  return source;
}

BuildResult buildOrLoad(Device& device, const KernelSource& wanted) {
  const KernelSource source = withRegisterLimit(wanted);
  const auto start = std::chrono::steady_clock::now();
  const std::string key = cacheKeyOf(device, source);
  const auto value = userCache().load(key);
  const auto cached = value ? fromCache(device, source, *value) : std::nullopt;
  BuildResult built = cached ? *cached : fromSource(device, source, key);
  if (!cached && source.blockThreads != 0 && registersIn(built.log) == 0)
    built = fromSource(device, withUniquePtx(source), key);
  if (settings().showBuildLogs) say(text("build log of ", source.title, ":\n", built.log));
  if (logging()) {
    const auto taken = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    say(text(cached ? "loaded " : "built ", source.title, " in ", taken.count(), " ms"));
  }
  return built;
}

}  // namespace

const KernelCache& userCache() { return immortal<UserCache>(); }

std::string cacheKeyOf(const Device& device, const KernelSource& source) {
  return text(device.capabilities().identity(), "\n", source.options, "\n", source.text);
}

bool isInCache(const Device& device, const KernelSource& source) {
  return userCache().holds(cacheKeyOf(device, withRegisterLimit(source)));
}

BuiltKernel buildKernel(Device& device, const KernelSource& source) {
  const DefaultFloatingPoint floatingPoint;
  const DriverActivity activity(device.capabilities().quirks.linksAtLaunch);
  std::optional<SpareRandomState> randomState;
  if (device.capabilities().quirks.usesProgramsRandom) randomState.emplace();
  BuiltKernel result;
  result.unoptimized = UnoptimizedBuild::startFor(device, source);
  BuildResult built = buildOrLoad(device, result.unoptimized ? withoutOptimization(source) : source);
  if (!result.unoptimized && settings().postponeOptimizing) UnoptimizedBuild::noteOptimized(device, source);
  if (source.blockThreads != 0 && source.registerLimit == 0) {
    KernelSource tighter = source;
    tighter.registerLimit = tighterRegisterLimit(source.blockThreads, registersIn(built.log));
    if (tighter.registerLimit != 0) {
      const BuildResult other = buildOrLoad(device, tighter);
      if (registerSpillBytesIn(other.log) <= kHarmlessRegisterSpillBytes) built = other;
    }
  }
  result.kernel = built.kernel;
  result.registers = registersIn(built.log);
  result.assumedSubGroupWidth = source.assumedSubGroupWidth;
  const Capabilities& capabilities = device.capabilities();
  result.hasEmulatedSubGroups = capabilities.quirks.emulatesSubGroups &&
                                source.text.find("sub_group") != std::string::npos &&
                                built.log.find("was not vectorized") != std::string::npos;
  if (capabilities.quirks.understatesKernelLimit) return result;
  const auto limit =
      cl::info<size_t>(clGetKernelWorkGroupInfo, built.kernel.get(), capabilities.id, CL_KERNEL_WORK_GROUP_SIZE);
  if (limit != 0) result.groupLimit = limit;
  return result;
}

bool BuiltKernel::hasAssumedSubGroups(const Capabilities& device, const std::array<size_t, 3>& group) {
  if (assumedSubGroupWidth == 0 || groupsWithAssumedWidth.contains(group)) return true;
  if (cl::subGroupWidthOf(device, kernel.get(), group) != assumedSubGroupWidth) return false;
  groupsWithAssumedWidth.insert(group);
  return true;
}

}  // namespace cocl::runtime
