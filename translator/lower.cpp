#include "translator/lower.h"

#include <sstream>

#include "translator/analysis/kernel_description.h"
#include "translator/ir/importer.h"
#include "translator/ir/llvm_passes.h"
#include "translator/ir/packed_bitcode.h"
#include "translator/matrix/lower_matrices.h"
#include "translator/pipeline.h"
#include "translator/printer/print_kernel.h"
#include "translator/ptx/module/lower_module.h"

namespace cocl {

class Lowering::Session {
 public:
  Session(const image::Bitcode& bitcode, const image::Bitcode& deviceLibrary, TranslateOptions options,
          std::ostream& trace)
      : options_(std::move(options)), diagnostics_(trace), hasCustomLibrary_(!deviceLibrary.packed.empty()) {
    diagnostics_.takeErrorsOf(llvm_);
    stored_ = unpack(bitcode, llvm_);
    if (hasCustomLibrary_) libraries_.try_emplace("", unpack(deviceLibrary, llvm_));
  }
  Session(ptx::Excerpt excerpt, TranslateOptions options, std::ostream& trace)
      : options_(std::move(options)), diagnostics_(trace), hasCustomLibrary_(false), excerpt_(std::move(excerpt)) {
    diagnostics_.takeErrorsOf(llvm_);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (options_.timePasses) pipeline_.printTimes(diagnostics_.stream());
  }

  image::KernelCode lower(const std::string& name, const image::Target& target, const image::LaunchFacts& facts) {
    // The user's library takes the place of the common one, and has nothing for a target's own instructions.
    if (hasCustomLibrary_ && !target.library.empty()) return lower(name, target.portable(), facts);
    // PTX would name the doubles and atomics that are to be emulated.
    if (target.ptx && (target.softDouble || target.softAtomics64 || target.softSubnormals))
      return lower(name, target.portable(), facts);
    if (facts.specialized && target.nativeWarps && reliesOnLockstep(name, target, facts)) {
      image::KernelCode general = lower(name, target, facts.withoutSpecialization());
      general.remark = "is not specialised, since its lanes may rely on lockstep";
      return general;
    }
    image::Image variables;
    PassContext context = contextFor(target, facts, variables);
    const std::unique_ptr<Module> module = link(name, context);
    if (target.nativeWarps && !callsTo(*module, kSyncPrimitive).empty()) {
      image::KernelCode portable = lower(name, target.portable(), facts);
      portable.remark.insert(0, "portable code, since native warps cannot perform one of its sync points; ");
      return portable;
    }
    if (hasHostAtomics(*module)) context.code.traits |= image::kNeedsHostAtomics;
    try {
      require(pipeline_.prepareKernel(*module, context) && pipeline_.lowerKernel(*module, context));
    } catch (const MatrixUnitIsUnusable&) {
      image::Target plain = target;
      plain.matrixUnits = false;
      return lower(name, plain, facts);
    }
    completeDescription(*module, target, context.code);
    context.code.source = printKernel(*module, context.code, facts);
    return context.code;
  }

 private:
  static void require(bool succeeded) {
    if (!succeeded) internalError("LLVM reported an error");
  }

  const DeviceLibrary& libraryOf(const image::Target& target) {
    if (const auto known = libraries_.find(target.library); known != libraries_.end()) return known->second;
    const std::string path = DeviceLibrary::pathOf(options_.libraryFolder, target.library);
    return libraries_.try_emplace(target.library, DeviceLibrary::load(path, llvm_)).first->second;
  }

  PassContext contextFor(const image::Target& target, const image::LaunchFacts& facts, image::Image& variables) {
    return {.options = options_,
            .library = libraryOf(target),
            .diagnostics = diagnostics_,
            .image = variables,
            .target = target,
            .facts = facts};
  }

  // Native warps keep lanes in lockstep only as long as the driver's compiler leaves their accesses in place. Given
  // constants, it unrolls loops and keeps in a register what another lane has overwritten. The search for such
  // accesses reads sync points, which only portable code has.
  bool reliesOnLockstep(const std::string& name, const image::Target& target, image::LaunchFacts facts) {
    facts.wholeWarps = facts.knowsBlock() && facts.block[0] % image::kWarpSize == 0;
    image::Image variables;
    PassContext context = contextFor(target.portable(), facts, variables);
    require(pipeline_.prepareKernel(*link(name, context), context));
    return context.reliesOnLockstep;
  }

  // PTX gets at its launch what source got at compile time, but only for the target at hand.
  Module& programFor(const image::Target& target) {
    if (stored_) return *stored_;
    std::unique_ptr<Module>& module = fromPtx_[{target.library, target.ptx}];
    if (module) return *module;
    const ptx::Symbol& kernel = excerpt_.symbols.front();
    module = createDeviceModule(kernel.file.empty() ? "PTX" : kernel.file, llvm_);
    ptx::lowerExcerpt(excerpt_, target.ptx, *module);
    image::Image variables;
    variables.constantBytes = excerpt_.constantBytes;
    std::ostringstream mistakes;
    Diagnostics diagnostics(mistakes);
    PassContext context{
        .options = options_, .library = libraryOf(target), .diagnostics = diagnostics, .image = variables};
    if (!pipeline_.optimizeModule(*module, context) || !pipeline_.finishModule(*module, context))
      throw ptx::ModuleError("", ptx::Error(StringRef(mistakes.str()).rtrim().str()));
    return *module;
  }

  // A module with the kernel and what it uses, of the program and of the library.
  std::unique_ptr<Module> link(const std::string& name, PassContext& context) {
    const Module& program = programFor(context.target);
    Function* kernel = name == kTransferKernel ? context.library.find(name) : program.getFunction(name);
    if (!kernel || !isKernel(*kernel)) throw image::FormatError("damaged module image: its bitcode lacks the kernel");
    auto module = std::make_unique<Module>(name, llvm_);
    module->setDataLayout(program.getDataLayout());
    module->setTargetTriple(program.getTargetTriple());
    Importer(*module).import(*kernel)->setLinkage(GlobalValue::ExternalLinkage);
    require(pipeline_.linkKernel(*module, context));
    return module;
  }

  const TranslateOptions options_;
  Diagnostics diagnostics_;
  const bool hasCustomLibrary_;
  LLVMContext llvm_;
  std::unique_ptr<Module> stored_;  // null for PTX
  const ptx::Excerpt excerpt_;
  std::map<std::pair<std::string, bool>, std::unique_ptr<Module>> fromPtx_;
  std::map<std::string, DeviceLibrary> libraries_;
  Pipeline pipeline_;
};

Lowering::Lowering(const image::Bitcode& bitcode, const image::Bitcode& deviceLibrary, TranslateOptions options,
                   std::ostream& trace)
    : session_(std::make_unique<Session>(bitcode, deviceLibrary, std::move(options), trace)) {}

Lowering::Lowering(ptx::Excerpt excerpt, TranslateOptions options, std::ostream& trace)
    : session_(std::make_unique<Session>(std::move(excerpt), std::move(options), trace)) {}

Lowering::~Lowering() = default;

image::KernelCode Lowering::lower(const std::string& kernel, const image::Target& target,
                                  const image::LaunchFacts& facts) {
  return session_->lower(kernel, target, facts);
}

}  // namespace cocl
