// nvcc never shows device code to the host compiler, so that compiler's warnings do not apply to it. Clang parses it on
// both sides, and this action drops what it then says. It also drops what gcc would not say of a system header.
#include "translator/driver/frontend/plugin/warning_filter.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

namespace cocl::driver {
namespace {

using namespace clang;
using Level = DiagnosticsEngine::Level;

bool isDeviceOnly(const Decl& declaration) {
  return declaration.hasAttr<CUDAGlobalAttr>() ||
         (isa<FunctionDecl>(declaration) && declaration.hasAttr<CUDADeviceAttr>() &&
          !declaration.hasAttr<CUDAHostAttr>());
}

// Whether the place is in a device function, within `scope`, that has been parsed to its end.
bool isInParsedDeviceCode(const DeclContext& scope, FileIDAndOffset place, const SourceManager& sources) {
  return llvm::any_of(scope.noload_decls(), [&](const Decl* declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      return isInParsedDeviceCode(*cast<DeclContext>(declaration), place, sources);
    if (const auto* befriended = dyn_cast<FriendDecl>(declaration)) declaration = befriended->getFriendDecl();
    if (const auto* pattern = dyn_cast_or_null<TemplateDecl>(declaration)) declaration = pattern->getTemplatedDecl();
    const auto* inner = dyn_cast_or_null<DeclContext>(declaration);
    if (!inner) return false;
    const CharSourceRange range = sources.getExpansionRange(declaration->getSourceRange());
    const auto [file, start] = sources.getDecomposedLoc(range.getBegin());
    if (file != place.first || start > place.second) return false;
    return isDeviceOnly(*declaration) ? place.second <= sources.getFileOffset(range.getEnd())
                                      : isInParsedDeviceCode(*inner, place, sources);
  });
}

bool isInDeviceCode(const Sema& sema, SourceLocation location) {
  for (const DeclContext* scope = sema.CurContext; scope; scope = scope->getLexicalParent()) {
    if (isDeviceOnly(*cast<Decl>(scope))) return true;
  }
  const SourceManager& sources = sema.getSourceManager();
  const auto isInside = [&](SourceLocation place) {
    return place.isValid() && isInParsedDeviceCode(*sema.getASTContext().getTranslationUnitDecl(),
                                                   sources.getDecomposedExpansionLoc(place), sources);
  };
  // The host compiler does not see what only device code instantiates either.
  return isInside(location) || llvm::any_of(sema.CodeSynthesisContexts, [&](const auto& instantiation) {
           return isInside(instantiation.PointOfInstantiation);
         });
}

// Clang reports these if the user's code instantiates the template, as every call of libstdc++ 12's std::stable_sort
// does.
bool isDeprecationInSystemHeader(const Diagnostic& diagnostic) {
  const SourceLocation location = diagnostic.getLocation();
  if (diagnostic.getID() != diag::warn_deprecated && diagnostic.getID() != diag::warn_deprecated_message) return false;
  return location.isValid() && diagnostic.getSourceManager().isInSystemHeader(location);
}

class WarningFilter : public DiagnosticConsumer {
 public:
  WarningFilter(DiagnosticsEngine& engine, std::string where)
      : engine_(engine), next_(engine.takeClient()), where_(std::move(where)) {
    NumErrors = next_->getNumErrors();
  }

  void watch(const Sema* sema) { sema_ = sema; }

  void BeginSourceFile(const LangOptions& language, const Preprocessor* preprocessor) override {
    next_->BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { next_->EndSourceFile(); }

  void HandleDiagnostic(Level level, const Diagnostic& diagnostic) override {
    if (level != Level::Note) isDropping_ = drops(diagnostic);
    if (!isDropping_) {
      DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
      next_->HandleDiagnostic(level, diagnostic);
    } else if (level >= Level::Error && NumErrors == 0) {
      // Clang has already counted this warning, which -Werror=NAME made an error.
      engine_.Reset(/*soft=*/true);
    }
  }

 private:
  [[nodiscard]] bool drops(const Diagnostic& diagnostic) const {
    const unsigned id = diagnostic.getID();
    const DiagnosticIDs& ids = *engine_.getDiagnosticIDs();
    // The driver repairs the source by these.
    if (id >= diag::DIAG_UPPER_LIMIT || id == diag::warn_offload_incompatible_redeclare) return false;
    if (!ids.isWarningOrExtension(id) || ids.isDefaultMappingAsError(id)) return false;
    if (where_ == kDropEverywhere || isDeprecationInSystemHeader(diagnostic)) return true;
    return where_ == kDropInDeviceCode && sema_ && isInDeviceCode(*sema_, diagnostic.getLocation());
  }

  DiagnosticsEngine& engine_;
  std::unique_ptr<DiagnosticConsumer> next_;
  std::string where_;
  const Sema* sema_ = nullptr;
  bool isDropping_ = false;  // the latest diagnostic, and so its notes
};

// Puts the filter in place when parsing starts, by when the recorder is in its own.
class FilterInstaller : public SemaConsumer {
 public:
  explicit FilterInstaller(std::string where) : where_(std::move(where)) {}

  void InitializeSema(Sema& sema) override {
    auto filter = std::make_unique<WarningFilter>(sema.getDiagnostics(), where_);
    filter_ = filter.get();
    filter_->watch(&sema);
    sema.getDiagnostics().setClient(filter.release());
  }
  void ForgetSema() override { filter_->watch(nullptr); }

 private:
  std::string where_;
  WarningFilter* filter_ = nullptr;
};

class FilterAction : public PluginASTAction {
 public:
  // Without an argument the action does not run.
  bool ParseArgs(const CompilerInstance& /*compiler*/, const std::vector<std::string>& arguments) override {
    if (!arguments.empty()) where_ = arguments.back();
    return !arguments.empty();
  }
  ActionType getActionType() override { return AddBeforeMainAction; }

 protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& /*compiler*/, StringRef /*file*/) override {
    return std::make_unique<FilterInstaller>(where_);
  }

 private:
  std::string where_;
};

const FrontendPluginRegistry::Add<FilterAction> kFilter(kWarningFilterAction, "Drop the warnings about device code");

}  // namespace
}  // namespace cocl::driver
