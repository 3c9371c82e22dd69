#include "runtime/launch/fast_paths.h"

#include <algorithm>

#include "image/protocol.h"
#include "runtime/launch/checks/verdict.h"
#include "runtime/support/error.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

using checks::Subject;
using image::KernelCode;
using image::Target;

bool mentions(const KernelCode& code, std::initializer_list<const char*> words) {
  return std::ranges::any_of(words, [&](const char* word) { return code.source.find(word) != std::string::npos; });
}

bool hasNativeArithmetic(const Target& target) { return target.hasHalf || target.floatAtomics || target.dotProducts; }

// The target's library goes too, since it is written for those sub-groups.
Target withoutSubGroups(Target target) {
  target.subGroupWidth = target.matrixWidth = target.architecture = 0;
  target.requestsSubGroups = target.amdgcn = target.matrixUnits = false;
  target.library.clear();
  return target;
}

// If that was not the cause, it lies in the target's library.
Target withoutNativeArithmetic(Target target) {
  if (!hasNativeArithmetic(target)) return withoutSubGroups(target);
  target.hasHalf = target.floatAtomics = target.dotProducts = false;
  return target;
}

Target withoutDoubleAtomics(Target target) {
  target.doubleAtomics = false;
  return target;
}

Target withoutMatrixUnits(Target target) {
  target.matrixUnits = false;
  return target;
}

struct FastPath {
  Subject subject;
  const char* name;
  // Checks take seconds to build, so they wait for a kernel that may depend on them. This errs towards yes.
  bool (*mayBeIn)(const Target&, const KernelCode&);
  Target (*without)(Target);
};

constexpr std::array kFastPaths{
    FastPath{Subject::Warps, "sub-groups",
             [](const Target& target, const KernelCode& code) {
               return target.subGroupWidth != 0 && (code.has(image::kAssumesSubGroupWidth) ||
                                                    mentions(code, {"sub_group", "__builtin_amdgcn", "asm"}));
             },
             withoutSubGroups},
    FastPath{Subject::Arithmetic, "native arithmetic",
             [](const Target& target, const KernelCode& code) {
               return (hasNativeArithmetic(target) || !target.library.empty()) &&
                      mentions(code, {"half", "atomic", "dot", "rsqrt", "native_", "intel_", "_sat(",
                                      "__builtin_amdgcn", "asm"});
             },
             withoutNativeArithmetic},
    FastPath{Subject::DoubleAtomics, "atomics on doubles",
             [](const Target& target, const KernelCode& code) {
               return target.doubleAtomics && mentions(code, {"atomic_double"});
             },
             withoutDoubleAtomics},
    FastPath{Subject::Matrices, "matrix units",
             [](const Target& target, const KernelCode& code) {
               return target.matrixUnits && mentions(code, {"matrix_mad", "amdgcn_wmma", "amdgcn_mfma"});
             },
             withoutMatrixUnits},
};

// Empty if the device passes.
std::string cachedVerdictOn(Device& device, Subject subject, const Target& target) {
  struct Verdicts {
    std::mutex mutex;
    std::map<std::string, std::string> byKey;
  };
  const std::string key = text("verdict\n", device.capabilities().identity(), "\n", image::kTranslatorIdentity, "\n",
                               toText(target), "\n", static_cast<int>(subject));
  Verdicts& verdicts = immortal<Verdicts>();
  const std::lock_guard lock(verdicts.mutex);
  if (const auto known = verdicts.byKey.find(key); known != verdicts.byKey.end()) return known->second;
  if (auto cached = userCache().load(key)) return verdicts.byKey[key] = std::move(*cached);
  std::string verdict;
  try {
    verdict = checks::verdictOn(device, subject, target);
    userCache().store(key, verdict);
  } catch (const Error& error) {
    // A program that is shipped without the translator has only the code that was stored for it on purpose.
    if (error.code() != cudaErrorJitCompilerNotFound) throw;
    if (logging()) say(text("a fast path goes unchecked: ", error.what()));
  }
  return verdicts.byKey[key] = verdict;
}

}  // namespace

Target trustedTarget(Device& device, const Target& target, const Function& function, const KernelCode& code) {
  // The PTX path is tested on hardware. And a user who names a profile gets that one.
  if (target.ptx || settings().profile || function.kernel.name.starts_with(kCheckPrefix)) return target;
  for (const FastPath& path : kFastPaths) {
    if (!path.mayBeIn(target, code)) continue;
    const std::string verdict = cachedVerdictOn(device, path.subject, target);
    if (verdict.empty()) continue;
    sayOnce(text("kernels on ", device.capabilities().name, " do without its ", path.name,
                 ", and so are slower: ", verdict, "; `cocl --self-test` gives a report"));
    return path.without(target);
  }
  return target;
}

}  // namespace cocl::runtime
