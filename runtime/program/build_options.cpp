#include "runtime/program/build_options.h"

#include "runtime/device/attributes.h"
#include "runtime/device/registers.h"
#include "runtime/support/error.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// Null if the device lacks nothing that the code needs.
const char* lackOf(Device& device, const image::KernelCode& code) {
  const Capabilities& has = device.capabilities();
  if (code.has(image::kNeedsDouble) && !has.hasDouble) return "double precision (cl_khr_fp64)";
  if (code.has(image::kNeedsAtomics64) && !has.hasAtomics64) return "64-bit atomics (cl_khr_int64_base_atomics)";
  if (code.has(image::kNeedsExactDivide) && !has.dividesExactly) return "correctly rounded division";
  if (code.has(image::kFollowsStoredPointers) && !device.keepsAddresses())
    return "buffers that keep their addresses, to follow pointers stored in memory";
  return nullptr;
}

std::string optionsFor(const Capabilities& device, const image::KernelCode& code) {
  std::string options = "-cl-std=CL1.2";
  if (code.has(image::kFlushesToZero)) options += " -cl-denorms-are-zero";
  // Neither cache sees the variable that stops those barriers, so this keeps earlier builds with them out.
  if (device.quirks.addsBarriersToLoops) options += " -DCOCL_NO_ADDED_BARRIERS";
  if (device.dividesExactly) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (device.quirks.reportsRegisters) options += " -cl-nv-verbose";
  if (device.quirks.needsUnoptimizedCode) options += " -cl-opt-disable";
  // Some drivers write warnings straight to the program's stderr.
  if (!settings().showBuildLogs) options += " -w";
  return options;
}

void limitRegisters(const Device& device, const image::Kernel& kernel, const image::LaunchFacts& facts,
                    KernelSource& source) {
  if (facts.fixesBlock) source.blockThreads = size_t{facts.block[0]} * facts.block[1] * facts.block[2];
  const bool attainable = size_t{kernel.maxThreads} * kernel.minBlocks <=
                          static_cast<size_t>(attributeOf(device, cudaDevAttrMaxThreadsPerMultiProcessor));
  if (kernel.maxThreads != 0 && kernel.minBlocks > 1 && attainable) {
    source.registerLimit = registersForBlocks(kernel.maxThreads, kernel.minBlocks);
  } else if (facts.fixesBlock && source.sizeAttribute.empty()) {
    // Stored code does not tell the driver its block.
    source.registerLimit = registersForBlocks(source.blockThreads, 1);
  }
}

}  // namespace

KernelSource driverSourceOf(Device& device, const CodeSource& origin, const image::KernelCode& code,
                            const image::LaunchFacts& facts) {
  const Capabilities& capabilities = device.capabilities();
  KernelSource source{.title = "kernel " + origin.name(),
                      .entry = code.entry,
                      .text = code.source,
                      .options = optionsFor(capabilities, code),
                      .sizeAttribute = code.sizeAttribute};
  if (const char* lack = lackOf(device, code))
    fail(cudaErrorNoKernelImageForDevice, text(source.title, " needs ", lack, ", which ", capabilities.name, " lacks"));
  if (capabilities.quirks.reportsRegisters) limitRegisters(device, origin.kernel(), facts, source);
  return source;
}

}  // namespace cocl::runtime
