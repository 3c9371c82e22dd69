// A dependent name can only turn out to be a member that the translation unit declares. So if every member of that name
// is a type, the name is a type in every instantiation, and likewise for templates.
#include "translator/driver/frontend/plugin/keyword_finder.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cocl::driver {
namespace {

using namespace clang;

// What the members of one name are, over all classes.
struct Meanings {
  bool isType = false;
  bool isTemplate = false;
  bool isData = false;
  bool isStaticValue = false;
  bool needsObject = false;
};

struct Use {
  DeclarationNameInfo name;
  bool isQualified;  // as in T::name, with no object before it
  bool hasObject;    // which may be an implicit this
};

// In a macro only the driver can tell, from the places of the name.
bool mayPrecedeAngle(SourceLocation location, const ASTContext& context) {
  if (location.isMacroID()) return true;
  const std::optional<Token> next = Lexer::findNextToken(location, context.getSourceManager(), context.getLangOpts());
  return next && next->is(tok::less);
}

class Collector : public DynamicRecursiveASTVisitor {
 public:
  bool VisitNamedDecl(NamedDecl* member) override {
    const DeclContext* scope = member->getDeclContext();
    if (!(scope->isRecord() || isa<EnumDecl>(scope)) || member->isTemplateParameter() || isa<ParmVarDecl>(member))
      return true;
    Meanings& meanings = meanings_[member->getDeclName()];
    const auto* variable = dyn_cast<VarDecl>(member);
    const bool isPlainVariable = variable && !variable->getDescribedVarTemplate();
    meanings.isType |= isa<TypeDecl>(member);
    meanings.isTemplate |= isa<TemplateDecl>(member);
    meanings.isData |= isPlainVariable || isa<FieldDecl, EnumConstantDecl>(member);
    if (isa<ValueDecl>(member)) (member->isCXXInstanceMember() ? meanings.needsObject : meanings.isStaticValue) = true;
    return true;
  }

  // Outside bodies and inside requirements, code may name a member just to learn whether that is an error.
  bool TraverseCompoundStmt(CompoundStmt* body) override {
    const llvm::SaveAndRestore inside(mustBeValid_, true);
    return DynamicRecursiveASTVisitor::TraverseCompoundStmt(body);
  }
  bool TraverseRequiresExpr(RequiresExpr* /*requirements*/) override { return true; }
  bool TraverseFunctionProtoTypeLoc(FunctionProtoTypeLoc type, bool traverseQualifier) override {
    const llvm::SaveAndRestore outside(mustBeValid_, false);
    return DynamicRecursiveASTVisitor::TraverseFunctionProtoTypeLoc(type, traverseQualifier);
  }

  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr* use) override {
    if (mustBeValid_ && !use->hasExplicitTemplateArgs()) uses_.push_back({use->getNameInfo(), true, false});
    return true;
  }
  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr* use) override {
    if (mustBeValid_ && !use->hasExplicitTemplateArgs())
      uses_.push_back({use->getMemberNameInfo(), use->isImplicitAccess(), true});
    return true;
  }

  void report(ASTContext& context) const {
    DiagnosticsEngine& engine = context.getDiagnostics();
    const unsigned foundTemplate = engine.getCustomDiagID(DiagnosticsEngine::Remark, "found_member_template");
    const unsigned foundType = engine.getCustomDiagID(DiagnosticsEngine::Remark, "found_member_type");
    for (const Use& use : uses_) {
      const Meanings meanings = meanings_.lookup(use.name.getName());
      const bool mayBeValue = meanings.isStaticValue || (use.hasObject && meanings.needsObject);
      if (use.isQualified && meanings.isType && !meanings.isTemplate && !mayBeValue)
        engine.Report(use.name.getLoc(), foundType);
      if (meanings.isTemplate && mayPrecedeAngle(use.name.getEndLoc(), context))
        engine.Report(use.name.getLoc(), foundTemplate) << meanings.isData;
    }
  }

 private:
  llvm::DenseMap<DeclarationName, Meanings> meanings_;
  std::vector<Use> uses_;
  bool mustBeValid_ = false;
};

class KeywordFinder : public ASTConsumer {
 public:
  void HandleTranslationUnit(ASTContext& context) override {
    if (!context.getDiagnostics().hasErrorOccurred()) return;
    Collector collector;
    collector.TraverseAST(context);
    collector.report(context);
  }
};

}  // namespace

std::unique_ptr<ASTConsumer> createKeywordFinder() { return std::make_unique<KeywordFinder>(); }

}  // namespace cocl::driver
