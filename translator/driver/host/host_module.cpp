#include "translator/driver/host/host_module.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/IPO/Internalize.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <algorithm>
#include <map>

#include "translator/driver/host/kernel_names.h"
#include "translator/driver/support/llvm_io.h"

namespace cocl::driver {
namespace {

// Operands of __cudaRegisterFunction, and the field of clang's wrapper that points to the device code.
constexpr unsigned kKernelNameOperands[] = {2, 3};
constexpr unsigned kWrappedCodeField = 2;

// The earliest constructor priority that is not reserved for the system.
constexpr int kRegistrationPriority = 101;

// __managed__ names this section on the host side. Unlike an annotation, a section also marks an extern declaration.
constexpr const char* kManagedSection = ".cocl.managed";

llvm::GlobalVariable* createString(llvm::Module& module, llvm::StringRef text) {
  llvm::Constant* bytes = llvm::ConstantDataArray::getString(module.getContext(), text);
  return new llvm::GlobalVariable(module, bytes->getType(), true, llvm::GlobalValue::PrivateLinkage, bytes);
}

Strings kernelsOf(const DeviceUnit& unit) {
  llvm::LLVMContext context;
  const auto module = orFail(llvm::getLazyBitcodeModule({unit.contents, unit.name}, context), unit.name);
  Strings names;
  for (const llvm::Function& function : *module) {
    const bool isKernel = function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
    if (isKernel && !function.isDeclaration()) names.push_back(function.getName().str());
  }
  return names;
}

void registerKernelsByDeviceNames(const Session& session, llvm::Module& module, const DeviceUnit& device) {
  llvm::Function* registerFunction = module.getFunction("__cudaRegisterFunction");
  if (!registerFunction) return;
  std::vector<llvm::CallBase*> calls;
  Strings names;
  for (llvm::User* user : registerFunction->users()) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(user);
    llvm::StringRef name;
    if (!call || !llvm::getConstantStringInfo(call->getArgOperand(kKernelNameOperands[0]), name)) continue;
    calls.push_back(call);
    names.push_back(name.str());
  }

  const KernelMatch match = matchKernels(names, kernelsOf(device));
  for (const std::string& name : match.missing) {
    session.warn(device.name + ": the kernel '" + name + "' exists only without __CUDA_ARCH__, and cannot be launched");
  }
  for (size_t i = 0; i < calls.size(); ++i) {
    const auto renamed = match.renamed.find(names[i]);
    if (renamed == match.renamed.end()) continue;
    llvm::GlobalVariable* name = createString(module, renamed->second);
    for (const unsigned operand : kKernelNameOperands) calls[i]->setArgOperand(operand, name);
  }
}

// A build file may link NVIDIA's runtime, which would run no kernel. With this call the link or the start fails
// instead.
void requireOwnRuntime(llvm::Module& module) {
  llvm::Function* registerImage = module.getFunction("__cudaRegisterFatBinary");
  if (!registerImage) return;
  const llvm::FunctionCallee check =
      module.getOrInsertFunction("__cocl_needs_libcocl_not_nvidia_cudart", llvm::Type::getVoidTy(module.getContext()),
                                 registerImage->getReturnType());
  for (llvm::User* user : registerImage->users()) {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(user))
      llvm::IRBuilder<>(call->getNextNode()).CreateCall(check, {call});
  }
}

void embedImage(llvm::Module& module, const std::string& image) {
  // A source with no kernel and no variable registers nothing.
  const llvm::GlobalVariable* wrapper = module.getNamedGlobal("__cuda_fatbin_wrapper");
  if (!wrapper) return;
  auto* placeholder =
      llvm::cast<llvm::GlobalVariable>(wrapper->getInitializer()->getAggregateElement(kWrappedCodeField));
  placeholder->replaceInitializer(llvm::ConstantDataArray::getString(module.getContext(), image));
}

void embedRelocatableUnit(llvm::Module& module, const RelocatableUnit& unit) {
  // Clang derives these names from the source's name alone, which two objects of a program may share.
  for (llvm::GlobalValue& value : module.global_values()) {
    if (value.getName().starts_with(kRegistrationPrefix)) value.setName(kRegistrationPrefix + unit.id);
    if (value.getName().starts_with("__fatbinwrap_")) value.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  // This section's name is how a link tells nvcc's objects from cocl's.
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getSection() == "__nv_relfatbin") variable.setSection("");
  }
  llvm::embedBufferInModule(module, {writeRecord(unit), unit.code.name}, kRelocatableSection);
}

// nvcc registers a file's kernels before its static constructors run, and those may launch.
void registerFirst(llvm::Module& module) {
  const llvm::Function* constructor = module.getFunction("__cuda_module_ctor");
  if (!constructor) return;
  llvm::transformGlobalCtors(module, [&](llvm::Constant* entry) -> llvm::Constant* {
    if (entry->getAggregateElement(1U) != constructor) return entry;
    llvm::Constant* priority = llvm::ConstantInt::get(entry->getAggregateElement(0U)->getType(), kRegistrationPriority);
    return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(entry->getType()),
                                     {priority, entry->getAggregateElement(1U), entry->getAggregateElement(2U)});
  });
}

bool initializesVariable(const llvm::User& constant) {
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant)) {
    // The compiler keeps lists of its own, such as llvm.used.
    return !variable->getName().starts_with("llvm.") && !variable->getName().starts_with("__clang_");
  }
  return std::ranges::any_of(constant.users(), [](const llvm::User* user) { return initializesVariable(*user); });
}

// The host's copy of a __managed__ variable is only its name. The runtime says where the variable is.
void redirectManagedVariable(llvm::Module& module, llvm::GlobalVariable& variable) {
  llvm::convertUsersOfConstantsToInstructions({&variable});
  variable.removeDeadConstantUsers();
  std::vector<llvm::Use*> uses;
  for (llvm::Use& use : variable.uses()) {
    const auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (user && user->getFunction()->getName() != "__cuda_register_globals") uses.push_back(&use);
    if (!user && initializesVariable(*use.getUser())) {
      throw Error(module.getSourceFileName() + ": the address of the __managed__ variable '" +
                  llvm::demangle(variable.getName()) + "' is not a constant");
    }
  }
  const llvm::FunctionCallee address =
      module.getOrInsertFunction("__coclManagedAddress", variable.getType(), variable.getType());
  std::map<llvm::Instruction*, llvm::Value*> calls;  // a phi must get one value from each block
  for (llvm::Use* use : uses) {
    auto* insertionPoint = llvm::cast<llvm::Instruction>(use->getUser());
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(insertionPoint))
      insertionPoint = phi->getIncomingBlock(*use)->getTerminator();
    llvm::Value*& call = calls[insertionPoint];
    if (!call) call = llvm::IRBuilder<>(insertionPoint).CreateCall(address, {&variable});
    use->set(call);
  }
}

void redirectManagedVariables(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getSection() != kManagedSection) continue;
    variable.setSection("");
    redirectManagedVariable(module, variable);
  }
}

bool isMissingOpenMpFunction(const llvm::Function& function) {
  return function.isDeclaration() && !function.use_empty() && function.getName().starts_with("__kmpc_");
}

// See openmp/openmp.cpp.
void linkOpenMp(const Session& session, llvm::Module& module) {
  if (std::ranges::none_of(module, isMissingOpenMpFunction)) return;
  const Path path = session.installation().openMpLibrary();
  const std::string bitcode = readFile(path);
  auto library = orFail(llvm::parseBitcodeFile({bitcode, "openmp"}, module.getContext()), path);
  library->setTargetTriple(module.getTargetTriple());
  library->eraseNamedMetadata(library->getOrInsertModuleFlagsMetadata());
  const auto hide = [](llvm::Module& linked, const llvm::StringSet<>& added) {
    llvm::internalizeModule(linked, [&](const llvm::GlobalValue& value) { return !added.contains(value.getName()); });
  };
  if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded, hide)) throw StepFailed();

  if (const auto missing = std::ranges::find_if(module, isMissingOpenMpFunction); missing != module.end()) {
    throw Error(module.getSourceFileName() + ": the OpenMP construct behind '" + missing->getName().str() +
                "' is not supported in a CUDA source");
  }
  // With gcc's name for its lock, a named critical section also excludes those in C and C++ files.
  for (llvm::GlobalVariable& variable : module.globals()) {
    llvm::StringRef name = variable.getName();
    if (name.starts_with(".gomp_critical_user_") && name.consume_back(".var")) variable.setName(name.str());
  }
}

}  // namespace

void completeHostModule(const Session& session, const Path& input, const RelocatableUnit& device,
                        const std::optional<std::string>& image, const Path& output) {
  llvm::LLVMContext context;
  const std::string bitcode = readFile(input);
  const auto module = orFail(llvm::parseBitcodeFile({bitcode, device.code.name}, context), input);

  registerKernelsByDeviceNames(session, *module, device.code);
  image ? embedImage(*module, *image) : embedRelocatableUnit(*module, device);
  requireOwnRuntime(*module);
  registerFirst(*module);
  redirectManagedVariables(*module);
  linkOpenMp(session, *module);

  writeFile(output, bitcodeOf(*module));
}

}  // namespace cocl::driver
