// The attribute cocl_default_device, which NVRTC's -default-device puts on every function by a pragma.
//
// Clang's own `#pragma clang force_cuda_host_device` also marks kernels, and then refuses one that is declared twice.
#include <clang/AST/Attr.h>
#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Sema/Sema.h>

namespace cocl::driver {
namespace {

using namespace clang;

class DefaultDevice : public ParsedAttrInfo {
 public:
  DefaultDevice() {
    static constexpr Spelling kSpellings[] = {{ParsedAttr::AS_GNU, "cocl_default_device"}};
    Spellings = kSpellings;
    IsSupportedByPragmaAttribute = 1;
  }

  void getPragmaAttributeMatchRules(llvm::SmallVectorImpl<std::pair<attr::SubjectMatchRule, bool>>& rules,
                                    const LangOptions& /*language*/) const override {
    rules.emplace_back(attr::SubjectMatchRule_function, true);
  }

  // A function gets both spaces, so that it matches another declaration of it that names either.
  AttrHandling handleDeclAttribute(Sema& sema, Decl* function, const ParsedAttr& /*attribute*/) const override {
    if (function->hasAttr<CUDAGlobalAttr>()) return AttributeNotApplied;
    if (!function->hasAttr<CUDAHostAttr>()) function->addAttr(CUDAHostAttr::CreateImplicit(sema.Context));
    if (!function->hasAttr<CUDADeviceAttr>()) function->addAttr(CUDADeviceAttr::CreateImplicit(sema.Context));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<DefaultDevice> kRegistration("cocl-default-device", "NVRTC's -default-device");

}  // namespace
}  // namespace cocl::driver
