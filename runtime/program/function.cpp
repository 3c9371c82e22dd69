#include "runtime/program/function.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/device/attributes.h"
#include "runtime/device/program.h"
#include "runtime/device/registers.h"
#include "runtime/program/guard.h"
#include "runtime/program/module.h"
#include "runtime/stream/context.h"
#include "runtime/support/files.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr int kRegisterGranule = 8;
constexpr int kAssumedRegisters = 64;

// Empty if the device lacks nothing that the code needs.
std::string lackOf(Device& device, const image::KernelCode& code) {
  const Capabilities& has = device.capabilities();
  if ((code.needs & image::kNeedsDouble) != 0 && !has.hasDouble) return "double precision (cl_khr_fp64)";
  if ((code.needs & image::kNeedsAtomics64) != 0 && !has.hasAtomics64)
    return "64-bit atomics (cl_khr_int64_base_atomics)";
  if ((code.needs & image::kNeedsStableAddresses) != 0 && !device.keepsAddresses()) {
    return "buffers that keep their addresses, to follow pointers stored in memory";
  }
  return {};
}

// As in "Feature 'redux' requires .target sm_80 or higher". An old driver asks for a newer ISA in the same way.
bool asksForNewerGpu(std::string_view buildLog) {
  constexpr std::array kPhrases{"requires .target", "not supported on .target", "requires PTX ISA"};
  return std::ranges::any_of(kPhrases, [&](const char* phrase) { return buildLog.find(phrase) != buildLog.npos; });
}

// Gives the work-items of one row the indices that they have in a block of 1 by y by z threads.
std::string macrosForFlatBlock(unsigned y, unsigned z) {
  return text("uint cocl_rank(void) { return get_local_id(0); }\n#undef get_local_id\n#undef get_local_size\n",
              "#define get_local_id(d) (size_t)(d == 0 ? 0 : d == 1 ? cocl_rank() % ", y, " : cocl_rank() / ", y, ")\n",
              "#define get_local_size(d) (size_t)(d == 0 ? 1 : d == 1 ? ", y, " : ", z, ")\n");
}

}  // namespace

Function::Function(Module& owner, const image::Kernel& description)
    : module(owner), kernel(description), parameterBytes(kernel.parameterBytes()), devices_(devices().size()) {}

std::string Function::name() const {
  char* demangled =
      kernel.name.starts_with("_Z") ? abi::__cxa_demangle(kernel.name.c_str(), nullptr, nullptr, nullptr) : nullptr;
  std::string result = demangled != nullptr ? demangled : kernel.name;
  std::free(demangled);
  return result;
}

std::string Function::sourceFor(const image::KernelCode& code, OnDevice& state) const {
  if (!settings().dumpSource && !settings().loadSource) return code.source;
  static std::atomic<int> kernelsNumbered{0};
  if (!state.dumpNumbers.contains(&code)) state.dumpNumbers[&code] = kernelsNumbered++;
  const std::string path = text(settings().temporaryDirectory, "/", state.dumpNumbers[&code], ".cl");
  if (settings().loadSource) {
    const auto loaded = readFile(path);
    if (!loaded) fail(cudaErrorFileNotFound, text("COCL_LOAD_CL is set, but ", path, " cannot be read"));
    sayOnce(text("read ", name(), " from ", path));
    return *loaded;
  }
  sayOnce(text(replaceFile(path, code.source) ? "wrote " : "could not write ", name(), " to ", path));
  return code.source;
}

Function::Configuration Function::configurationOf(const Plan& plan, dim3 block) {
  return {.code = plan.code,
          .spillBytes = plan.spillBytes,
          .block = {block.x, block.y, block.z},
          .stackBytes = plan.stackBytes,
          .guarded = plan.guarded || isAlwaysGuarded(*plan.code),
          .translatesAddresses = plan.translatesAddresses,
          .flattensBlock = plan.flattensBlock};
}

KernelSource Function::configure(Device& device, const Configuration& configuration) {
  const image::KernelCode& code = *configuration.code;
  const Capabilities& capabilities = device.capabilities();
  if (const std::string lack = lackOf(device, code); !lack.empty()) {
    fail(cudaErrorNoKernelImageForDevice,
         text("kernel ", name(), " needs ", lack, ", which ", capabilities.name, " lacks"));
  }
  std::string macros;
  std::string options = "-cl-std=CL1.2";
  if (const auto& [x, y, z] = configuration.block; runsBlockInOneItem(code.profile)) {
    macros += text("#define COCL_BLOCK_X ", x, "\n#define COCL_BLOCK_Y ", y, "\n#define COCL_BLOCK_Z ", z,
                   "\n#define COCL_KERNEL_ATTRIBUTES __attribute__((reqd_work_group_size(1, 1, 1)))\n");
  } else if (configuration.flattensBlock) {
    macros += macrosForFlatBlock(y, z);
  } else if (x != 0) {
    // NVIDIA's assembler ignores a limit on registers if it knows the block's size.
    macros += text("#ifndef COCL_REGISTER_LIMIT\n#define COCL_KERNEL_ATTRIBUTES __attribute__((reqd_work_group_size(",
                   x, ", ", y, ", ", z, ")))\n#endif\n");
  }
  if (configuration.stackBytes != 0) macros += text("#define COCL_STACK_BYTES ", configuration.stackBytes, "\n");
  if (configuration.spillBytes != 0) macros += text("#define COCL_SPILL_BYTES ", configuration.spillBytes, "\n");
  if ((code.needs & image::kNeedsFlushToZero) != 0) options += " -cl-denorms-are-zero";
  // Neither cache sees the variable that stops those barriers, so this keeps earlier builds with them out.
  if (capabilities.quirks.addsBarriersToLoops) options += " -DCOCL_NO_ADDED_BARRIERS";
  if (capabilities.quirks.losesPrivateAddresses) macros += "#define COCL_HIDE_PRIVATE_ADDRESSES 1\n";
  if (capabilities.dividesExactly) {
    macros += "#define COCL_EXACT_DIVIDE 1\n";
    options += " -cl-fp32-correctly-rounded-divide-sqrt";
  }
  size_t blockThreads = 0;
  int registerLimit = 0;
  if (capabilities.quirks.reportsRegisters) {
    macros += text("#define COCL_COMPUTE_CAPABILITY ", capabilities.nvidiaArchitecture, "\n");
    options += " -cl-nv-verbose";
    blockThreads = size_t{configuration.block[0]} * configuration.block[1] * configuration.block[2];
    const bool attainable = size_t{kernel.maxThreads} * kernel.minBlocks <=
                            static_cast<size_t>(attributeOf(device, cudaDevAttrMaxThreadsPerMultiProcessor));
    if (kernel.maxThreads != 0 && kernel.minBlocks > 1 && attainable)
      registerLimit = registersForBlocks(kernel.maxThreads, kernel.minBlocks);
  }
  if (capabilities.quirks.needsUnoptimizedCode) options += " -cl-opt-disable";
  // Some drivers write warnings straight to the program's stderr.
  if (!settings().showBuildLogs) options += " -w";

  std::string source = sourceFor(code, devices_[device.ordinal()]);
  if (configuration.guarded) addGuard(source, code.entry, capabilities.quirks);
  if (configuration.translatesAddresses) {
    macros += "#define COCL_TRANSLATE_ADDRESSES 1\n";
    addParameters(source, code.entry, "global const ulong* cocl_map");
  }
  return {"kernel " + name(), code.entry, macros + "#line 1\n" + source, options, blockThreads, registerLimit};
}

Function::Use::Use(Function& function, Context& context)
    : function_(function),
      context_(context),
      state_(function.devices_[context.device.ordinal()]),
      lock_(state_.mutex) {}

Variant& Function::Use::variant(const Plan& plan, std::optional<dim3> block) {
  Device& device = context_.device;
  // A CPU has no registers to share out, and its driver is slow to build.
  const bool hasBounds = function_.kernel.maxThreads != 0 && !device.capabilities().isCpu();
  const bool fixesBlock =
      block && (state_.needsFixedBlock || hasBounds || plan.flattensBlock || runsBlockInOneItem(plan.code->profile));
  const Configuration wanted = fixesBlock ? configurationOf(plan, *block) : configurationOf(plan);
  if (const auto found = state_.variants.find(wanted); found != state_.variants.end()) return found->second;
  if (const auto found = state_.rejections.find(wanted); found != state_.rejections.end())
    fail(cudaErrorInvalidPtx, found->second);
  try {
    return state_.variants[wanted] = buildKernel(device, function_.configure(device, wanted));
  } catch (const Error& error) {
    if (error.code() == cudaErrorInvalidPtx) state_.rejections[wanted] = error.what();
    throw;
  }
}

Specializer* Function::Use::specializer(const Plan& plan) {
  Device& device = context_.device;
  // A CPU would build on the cores that run the kernel, and PoCL finishes a build only at its first launch.
  const Specialize wanted = settings().specialize;
  if (wanted == Specialize::Never || (wanted == Specialize::OnGpus && device.capabilities().isCpu())) return nullptr;
  if (plan.spillBytes != 0 || (plan.code->needs & (image::kNeedsRelaunch | image::kNeedsStack)) != 0) return nullptr;
  if (plan.translatesAddresses || plan.flattensBlock) return nullptr;
  const Configuration general = configurationOf(plan);
  std::shared_ptr<Specializer>& specializer = state_.specializers[general];
  if (!specializer)
    specializer = std::make_shared<Specializer>(device, *plan.code, function_.configure(device, general));
  return specializer.get();
}

KernelSource Function::Use::sourceForBlock(const Plan& plan, dim3 block) {
  return function_.configure(context_.device, configurationOf(plan, block));
}

// The NVIDIA profile may use instructions that an older GPU lacks, which only a build can tell.
image::Profile Function::profileOn(Context& context) {
  const Device& device = context.device;
  const image::KernelCode& code = kernel.codeFor(device.profile());
  if (code.profile != image::Profile::Nvidia || device.capabilities().nvidiaArchitecture >= kComputeCapability)
    return code.profile;
  std::atomic<bool>& tooNew = devices_[device.ordinal()].tooNew;
  try {
    if (!tooNew) Use(*this, context).variant({&code}, std::nullopt);
  } catch (const Error& error) {
    if (error.code() != cudaErrorInvalidPtx || !asksForNewerGpu(error.what())) throw;
    sayOnce(text("kernel ", name(), " has instructions that ", device.capabilities().name,
                 " lacks, so it runs its portable code, which is slower"));
    tooNew = true;
  }
  return tooNew ? image::Profile::Portable : code.profile;
}

int Function::maxThreads(const Device& device) const {
  const size_t most = device.capabilities().maxThreadsPerBlock;
  return static_cast<int>(kernel.maxThreads != 0 ? std::min<size_t>(kernel.maxThreads, most) : most);
}

int Function::maxDynamicShared(const Device& device) const {
  const int chosen = devices_[device.ordinal()].maxDynamicShared;
  if (chosen >= 0) return chosen;
  return std::max(0,
                  attributeOf(device, cudaDevAttrMaxSharedMemoryPerBlock) - static_cast<int>(kernel.staticSharedBytes));
}

void Function::setAttribute(const Device& device, cudaFuncAttribute attribute, int value) {
  OnDevice& state = devices_[device.ordinal()];
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    require(value >= 0);
    if (const uint64_t total = uint64_t{kernel.staticSharedBytes} + value; total > kLargestSharedLimit) {
      fail(cudaErrorInvalidValue, text("kernel ", name(), " asks for ", total,
                                       " bytes of shared memory, and the most is ", kLargestSharedLimit));
    }
    state.maxDynamicShared = value;
  } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
    state.carveout = value;
  } else {
    require(attribute >= cudaFuncAttributeClusterDimMustBeSet &&
            attribute <= cudaFuncAttributeClusterSchedulingPolicyPreference);
    unsupported("a cluster of blocks");
  }
}

cudaFuncAttributes Function::attributes(Context& context) {
  const Device& device = context.device;
  cudaFuncAttributes result{};
  result.sharedSizeBytes = kernel.staticSharedBytes;
  result.constSizeBytes = module.image().constantBytes;
  result.maxThreadsPerBlock = maxThreads(device);
  result.ptxVersion = result.binaryVersion = static_cast<int>(module.image().architecture);
  result.maxDynamicSharedSizeBytes = maxDynamicShared(device);
  result.preferredShmemCarveout = devices_[device.ordinal()].carveout;
  result.numRegs = kAssumedRegisters;
  const image::KernelCode& code = kernel.codeFor(profileOn(context));
  if (device.capabilities().quirks.reportsRegisters && (code.needs & image::kNeedsRelaunch) == 0) {
    const auto block = kernel.maxThreads != 0 ? std::optional(dim3(result.maxThreadsPerBlock)) : std::nullopt;
    if (const int registers = Use(*this, context).variant({&code}, block).registers) result.numRegs = registers;
  }
  return result;
}

int Function::residentBlocks(Context& context, int blockSize, size_t dynamicShared) {
  require(blockSize > 0);
  const Device& device = context.device;
  if (blockSize > maxThreads(device) || dynamicShared > static_cast<size_t>(maxDynamicShared(device))) return 0;
  if (kernel.codeFor(device.profile()).takes(image::ArgumentKind::GridState)) return 1;
  const auto limit = [&](cudaDeviceAttr attribute) { return static_cast<size_t>(attributeOf(device, attribute)); };
  const size_t threads = roundUp(blockSize, kWarpSize);
  const size_t shared = kernel.staticSharedBytes + dynamicShared + limit(cudaDevAttrReservedSharedMemoryPerBlock);
  const size_t registers = roundUp(attributes(context).numRegs, kRegisterGranule) * threads;
  const size_t blocks =
      std::min({limit(cudaDevAttrMaxBlocksPerMultiprocessor), limit(cudaDevAttrMaxThreadsPerMultiProcessor) / threads,
                limit(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / std::max<size_t>(shared, 1),
                kRegistersPerUnit / registers});
  return std::max(static_cast<int>(blocks), 1);  // a launch would fit the registers and the memory to the block
}

}  // namespace cocl::runtime
