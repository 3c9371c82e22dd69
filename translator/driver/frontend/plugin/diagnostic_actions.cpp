// The entry points of the diagnostics plug-in. Clang has no single hook that sees every diagnostic, so there is an
// action for compiling, one for preprocessing and one for the command line.
#include <clang/AST/ASTConsumer.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/TargetParser/Host.h>

#include "translator/driver/frontend/plugin/diagnostic_recorder.h"
#include "translator/driver/frontend/plugin/keyword_finder.h"
#include "translator/driver/frontend/plugin/protocol.h"

namespace cocl::driver {
namespace {

using namespace clang;

void startRecording(CompilerInstance& compiler, const std::vector<std::string>& arguments) {
  DiagnosticsEngine& engine = compiler.getDiagnostics();
  engine.setClient(
      createDiagnosticRecorder(compiler.getDiagnosticOpts(), engine.getClient()->getNumErrors()).release());
  if (llvm::is_contained(arguments, kRecordWarnings)) engine.setIgnoreAllWarnings(false);
  // Clang ends by printing its count of errors and warnings, which is wrong once the driver has merged both sides.
  compiler.setVerboseOutputStream(llvm::nulls());
}

// An action that keeps its arguments, and has no use for the syntax tree.
class Action : public PluginASTAction {
 public:
  bool ParseArgs(const CompilerInstance& /*compiler*/, const std::vector<std::string>& arguments) override {
    arguments_ = arguments;
    return true;
  }

 protected:
  [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& /*compiler*/, StringRef /*file*/) override {
    return std::make_unique<ASTConsumer>();
  }

 private:
  std::vector<std::string> arguments_;
};

// Runs beside clang's own action, whenever that parses a source.
class CompileAction : public Action {
 public:
  ActionType getActionType() override { return AddBeforeMainAction; }

 protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef /*file*/) override {
    startRecording(compiler, arguments());
    // Clang has already announced the source to the consumer that the recorder replaces.
    compiler.getDiagnosticClient().BeginSourceFile(compiler.getLangOpts(), &compiler.getPreprocessor());
    return createKeywordFinder();
  }
};

// Clang runs no plug-in beside -E, so this action does the work of -E itself.
class PreprocessAction : public Action {
 public:
  [[nodiscard]] bool usesPreprocessorOnly() const override { return true; }

 protected:
  bool BeginInvocation(CompilerInstance& compiler) override {
    startRecording(compiler, arguments());
    // Clang makes these two settings only when -E is its action.
    compiler.getPreprocessorOutputOpts().ShowCPP =
        !llvm::is_contained(compiler.getCodeGenOpts().CommandLineArgs, "-dM");
    compiler.getPreprocessorOpts().LexEditorPlaceholders = false;
    return true;
  }

  void ExecuteAction() override {
    CompilerInstance& compiler = getCompilerInstance();
    if (const std::unique_ptr<raw_ostream> output = compiler.createDefaultOutputFile(/*Binary=*/false))
      DoPrintPreprocessedInput(compiler.getPreprocessor(), output.get(), compiler.getPreprocessorOutputOpts());
  }
};

// Clang rejects a command line before it loads any plug-in. This action gets such a command as its arguments, and has
// clang's driver read it again, without running it, so that the errors are recorded.
class CheckCommandAction : public Action {
 public:
  [[nodiscard]] bool usesPreprocessorOnly() const override { return true; }

 protected:
  void ExecuteAction() override {
    std::vector<const char*> words;
    words.reserve(arguments().size());
    for (const std::string& word : arguments()) words.push_back(word.c_str());
    DiagnosticOptions options;
    DiagnosticsEngine engine(DiagnosticIDs::create(), options, createDiagnosticRecorder(options, 0).release());
    clang::driver::Driver driver(words.front(), llvm::sys::getDefaultTargetTriple(), engine);
    const std::unique_ptr<clang::driver::Compilation> compilation(driver.BuildCompilation(words));
  }
};

const FrontendPluginRegistry::Add<CompileAction> kCompile(kCompileAction, "Record the diagnostics of a compilation");
const FrontendPluginRegistry::Add<PreprocessAction> kPreprocess(kPreprocessAction, "Preprocess, recording diagnostics");
const FrontendPluginRegistry::Add<CheckCommandAction> kCheckCommand(kCheckCommandAction,
                                                                    "Record the diagnostics of a command line");

}  // namespace
}  // namespace cocl::driver
