// On the host side, nvcc instantiates no template for the sake of device code. So such a template may use what is
// declared only under __CUDA_ARCH__. Clang does instantiate it, unless this action keeps the device code from it.
#include "translator/driver/frontend/plugin/device_body_skipper.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace cocl::driver {
namespace {

using namespace clang;

// Clang itself keeps the bodies that constants and deduced types depend on.
class DeviceBodySkipper : public ASTConsumer {
 public:
  bool shouldSkipFunctionBody(Decl* declaration) override {
    FunctionDecl* function = declaration->getAsFunction();
    // Both sides check that the constructor and destructor of a __device__ variable are empty.
    if (!function || isa<CXXConstructorDecl, CXXDestructorDecl>(function)) return false;
    if (function->hasAttr<CUDAGlobalAttr>()) {
      kernels_.push_back(function);
      return true;
    }
    return function->hasAttr<CUDADeviceAttr>() && !function->hasAttr<CUDAHostAttr>();
  }

  // Clang emits the stub that launches a kernel only if the kernel has a body, so each gets an empty one.
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) {
      auto* instance = dyn_cast<FunctionDecl>(declaration);
      if (instance && instance->hasAttr<CUDAGlobalAttr>()) kernels_.push_back(instance);
    }
    for (FunctionDecl* kernel : std::exchange(kernels_, {})) {
      if (!kernel->hasSkippedBody()) continue;
      const SourceLocation end = kernel->getEndLoc();
      kernel->setHasSkippedBody(false);
      kernel->setBody(CompoundStmt::Create(kernel->getASTContext(), {}, FPOptionsOverride(), end, end));
    }
    return true;
  }

 private:
  std::vector<FunctionDecl*> kernels_;
};

class SkipAction : public PluginASTAction {
 public:
  bool ParseArgs(const CompilerInstance& /*compiler*/, const std::vector<std::string>& arguments) override {
    return !arguments.empty();
  }
  ActionType getActionType() override { return AddBeforeMainAction; }

 protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef /*file*/) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<DeviceBodySkipper>();
  }
};

const FrontendPluginRegistry::Add<SkipAction> kSkip(kSkipDeviceBodiesAction, "Pass over the bodies of device code");

}  // namespace
}  // namespace cocl::driver
