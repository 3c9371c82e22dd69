#include "runtime/program/build_options.h"

#include "runtime/device/attributes.h"
#include "runtime/device/registers.h"
#include "runtime/support/error.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// The printer spells every loop alike.
bool hasLoops(const image::KernelCode& code) { return code.source.find("for (") != std::string::npos; }

// Null if the device lacks nothing that the code needs.
const char* lackOf(Device& device, const image::KernelCode& code) {
  const Capabilities& has = device.capabilities();
  if (code.has(image::kNeedsDouble) && !has.hasDouble) return "double precision (cl_khr_fp64)";
  if (code.has(image::kNeedsAtomics64) && !has.hasAtomics64) return "64-bit atomics (cl_khr_int64_base_atomics)";
  if (code.has(image::kNeedsExactDivide) && !has.dividesExactly) return "correctly rounded division";
  if (code.has(image::kNeedsOpenClC2) && has.laterLanguage.empty()) return "OpenCL C 2.0 or 3.0";
  if (has.quirks.endsLongLoops && hasLoops(code))
    return "a driver that runs loops of over 65,535 rounds to their end, as later releases of Mesa do";
  if (code.has(image::kFollowsStoredPointers) && !device.keepsAddresses())
    return "buffers that keep their addresses, to follow pointers stored in memory";
  return nullptr;
}

std::string optionsFor(const Capabilities& device, const image::KernelCode& code, const image::LaunchFacts& facts) {
  std::string options = code.has(image::kNeedsOpenClC2)
                            ? text("-cl-std=", device.laterLanguage, " -cl-uniform-work-group-size")
                            : "-cl-std=CL1.2";
  if (!facts.shortOffsets) options += addressingOption(device);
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
  // A tighter limit is tried only where the kernel's author has bounded its block, or it would not run otherwise.
  if (facts.fixesBlock && (!facts.specialized || kernel.maxThreads != 0))
    source.blockThreads = size_t{facts.block[0]} * facts.block[1] * facts.block[2];
  const bool attainable = size_t{kernel.maxThreads} * kernel.minBlocks <=
                          static_cast<size_t>(attributeOf(device, cudaDevAttrMaxThreadsPerMultiProcessor));
  if (kernel.maxThreads != 0 && kernel.minBlocks > 1 && attainable) {
    source.registerLimit = registersForBlocks(kernel.maxThreads, kernel.minBlocks);
  } else if (facts.fixesBlock && source.sizeAttribute.empty()) {
    // Stored code does not tell the driver its block.
    source.registerLimit = registersForBlocks(source.blockThreads, 1);
  }
}

// Stored code does not tell the driver its block, and AMD's then builds for a smaller one.
void stateBlock(const image::Size& block, KernelSource& source) {
  const size_t signature = source.text.rfind(text("void ", source.entry, "("));
  if (signature == std::string::npos) return;
  source.sizeAttribute = text("__attribute__((reqd_work_group_size(", block[0], ", ", block[1], ", ", block[2], ")))");
  source.text.insert(signature, source.sizeAttribute + " ");
}

}  // namespace

bool hasFrozenLocalArguments(const Capabilities& device, const image::KernelCode& code,
                             const image::LaunchFacts& facts) {
  return device.quirks.freezesLocalArguments && !facts.spills &&
         (code.takes(image::ArgumentKind::DynamicShared) || code.takes(image::ArgumentKind::Scratch));
}

KernelSource driverSourceOf(Device& device, const CodeSource& origin, const image::KernelCode& code,
                            const image::Target& target, const image::LaunchFacts& facts) {
  const Capabilities& capabilities = device.capabilities();
  KernelSource source{.title = "kernel " + origin.name(),
                      .entry = code.entry,
                      .text = code.source,
                      .options = optionsFor(capabilities, code, facts),
                      .sizeAttribute = code.sizeAttribute};
  if (const char* lack = lackOf(device, code))
    fail(cudaErrorNoKernelImageForDevice, text(source.title, " needs ", lack, ", which ", capabilities.name, " lacks"));
  if (code.has(image::kAssumesSubGroupWidth)) source.assumedSubGroupWidth = target.subGroupWidth;
  if (capabilities.quirks.reportsRegisters) {
    limitRegisters(device, origin.kernel(), facts, source);
  } else if (hasFrozenLocalArguments(capabilities, code, facts)) {
    if (const size_t at = source.text.find(source.sizeAttribute); at != std::string::npos)
      source.text.erase(at, source.sizeAttribute.size());
    source.sizeAttribute.clear();
  } else if (facts.fixesBlock && code.sizeAttribute.empty() && code.workGroup == image::WorkGroup::Block) {
    stateBlock(facts.block, source);
  }
  return source;
}

}  // namespace cocl::runtime
