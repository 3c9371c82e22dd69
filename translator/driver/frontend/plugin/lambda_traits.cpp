// A plug-in of clang's that gives nvcc's answers for the __nv_is_extended_* traits of include/cocl/lambda_traits.h.
//
// Clang tells it of each instance of __cocl::LambdaTraits as soon as that is complete, and so before any expression
// reads its enumerators. It then sets them from the attributes of the lambda.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace cocl::driver {
namespace {

using namespace clang;

// Clang adds both spaces to a lambda that has none, and to a constexpr function.
template <class Space>
bool isWrittenWith(const FunctionDecl& function) {
  return llvm::any_of(function.specific_attrs<Space>(), [](const Space* space) { return !space->isImplicit(); });
}

bool runsOnlyOnDevice(const FunctionDecl& function) {
  return function.hasAttr<CUDAGlobalAttr>() ||
         (isWrittenWith<CUDADeviceAttr>(function) && !isWrittenWith<CUDAHostAttr>(function));
}

bool isDefinedInHostCode(const CXXRecordDecl& closure) {
  bool isInFunction = false;
  for (const DeclContext* scope = closure.getParent(); scope; scope = scope->getParent()) {
    const auto* function = dyn_cast<FunctionDecl>(scope);
    if (!function) continue;
    if (runsOnlyOnDevice(*function)) return false;
    isInFunction = true;
  }
  return isInFunction;
}

// The call operator of an extended lambda; null for any other type.
const CXXMethodDecl* extendedLambdaOf(QualType type) {
  const CXXRecordDecl* closure = type->getAsCXXRecordDecl();
  if (!closure || !closure->isLambda() || !isDefinedInHostCode(*closure)) return nullptr;
  const CXXMethodDecl* call = closure->getLambdaCallOperator();
  return call && isWrittenWith<CUDADeviceAttr>(*call) ? call : nullptr;
}

class ParameterSearch : public DynamicRecursiveASTVisitor {
 public:
  explicit ParameterSearch(const FunctionDecl& function) : function_(function) {}

  bool findsAnyIn(TypeLoc type) { return !TraverseTypeLoc(type); }
  bool VisitDeclRefExpr(DeclRefExpr* use) override {
    return !llvm::is_contained(function_.parameters(), use->getDecl());
  }

 private:
  const FunctionDecl& function_;
};

// nvcc can show host code a return type that is written out, unless that names one of the lambda's parameters.
bool preservesReturnType(const CXXMethodDecl& call) {
  const FunctionTypeLoc type = call.getFunctionTypeLoc();
  if (!type) return false;
  // For a lambda without parameters clang makes up a type, all of whose parts have the same source location.
  const SourceLocation location = type.getReturnLoc().getEndLoc();
  if (location.isInvalid() || location == type.getLParenLoc()) return false;
  return !ParameterSearch(call).findsAnyIn(type.getReturnLoc());
}

bool isLambdaTraits(const ClassTemplateSpecializationDecl& instance) {
  const auto* scope = dyn_cast<NamespaceDecl>(instance.getDeclContext());
  return scope && scope->getName() == "__cocl" && instance.getName() == "LambdaTraits";
}

void answerTraits(ClassTemplateSpecializationDecl& instance) {
  const CXXMethodDecl* call = extendedLambdaOf(instance.getTemplateArgs()[0].getAsType());
  if (!call) return;
  ASTContext& context = instance.getASTContext();
  const auto set = [&](StringRef name, bool value) {
    auto* trait = instance.lookup(&context.Idents.get(name)).find_first<EnumConstantDecl>();
    trait->setInitVal(context, context.MakeIntValue(value ? 1 : 0, context.BoolTy));
  };
  const bool isDevice = runsOnlyOnDevice(*call);
  set("isDevice", isDevice);
  set("isHostDevice", !isDevice);
  set("hasPreservedReturnType", isDevice && preservesReturnType(*call));
}

// libcu++ refuses to tell host code the return type of a device lambda, which nvcc hides from it. Clang does know the
// type. It also reads the bodies of kernels on the host side, where the assertion would fail programs that nvcc takes.
void dropReturnTypeAssertion(CXXRecordDecl& pattern) {
  constexpr StringRef kMessage = "Attempt to use an extended __device__ lambda in a context that requires querying";
  for (Decl* member : pattern.decls()) {
    const auto* assertion = dyn_cast<StaticAssertDecl>(member);
    const auto* message = assertion ? dyn_cast_or_null<clang::StringLiteral>(assertion->getMessage()) : nullptr;
    if (message && message->getBytes().starts_with(kMessage)) return pattern.removeDecl(member);
  }
}

class Consumer : public ASTConsumer {
 public:
  void HandleTagDeclDefinition(TagDecl* definition) override {
    auto* record = dyn_cast<CXXRecordDecl>(definition);
    if (!record || record->isInvalidDecl()) return;
    if (record->getDescribedClassTemplate()) dropReturnTypeAssertion(*record);
    auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
    if (instance && isLambdaTraits(*instance)) answerTraits(*instance);
  }
};

class Action : public PluginASTAction {
 public:
  bool ParseArgs(const CompilerInstance& /*compiler*/, const std::vector<std::string>& /*arguments*/) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }

 protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& /*compiler*/, StringRef /*file*/) override {
    return std::make_unique<Consumer>();
  }
};

const FrontendPluginRegistry::Add<Action> kRegistration("cocl-lambda-traits", "nvcc's traits of extended lambdas");

}  // namespace
}  // namespace cocl::driver
