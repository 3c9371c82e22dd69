#include "translator/driver/frontend/plugin/diagnostic_recorder.h"

#include <clang/AST/Decl.h>
#include <clang/AST/Type.h>
#include <clang/Basic/AllDiagnostics.h>
#include <clang/Basic/Cuda.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/DiagnosticRenderer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Support/JSON.h>

#include "translator/driver/frontend/plugin/protocol.h"

namespace cocl::driver {
namespace {

using namespace clang;
namespace json = llvm::json;
using Level = DiagnosticsEngine::Level;

constexpr bool hasSameNumber(ExecutionSpace space, CUDAFunctionTarget target) {
  return static_cast<int>(space) == static_cast<int>(target);
}
static_assert(hasSameNumber(ExecutionSpace::Device, CUDAFunctionTarget::Device) &&
              hasSameNumber(ExecutionSpace::Global, CUDAFunctionTarget::Global) &&
              hasSameNumber(ExecutionSpace::Host, CUDAFunctionTarget::Host) &&
              hasSameNumber(ExecutionSpace::HostDevice, CUDAFunctionTarget::HostDevice) &&
              hasSameNumber(ExecutionSpace::Invalid, CUDAFunctionTarget::InvalidTarget));

StringRef nameOfId(const Diagnostic& diagnostic) {
  const unsigned id = diagnostic.getID();
  if (id >= diag::DIAG_UPPER_LIMIT) return diagnostic.getDiags()->getDiagnosticIDs()->getDescription(id);
  switch (id) {
#define COCL_DIAGNOSTIC(name) \
  case diag::name: return #name;
#define COCL_FINDING(name)
#include "translator/driver/frontend/plugin/diagnostic_ids.def"
    default: return "";
  }
}

StringRef nameOfLevel(Level level) {
  if (level >= Level::Error) return "error";
  if (level == Level::Warning) return "warning";
  return level == Level::Note ? "note" : "remark";
}

json::Value encode(StringRef text) {
  if (json::isUTF8(text)) return text.str();
  return json::Array(text.bytes());
}

json::Value encode(FullSourceLoc location) {
  const PresumedLoc printed = location.isValid() ? location.getPresumedLoc() : PresumedLoc();
  if (printed.isInvalid())
    return json::Object{{"file", ""}, {"line", 0}, {"column", 0}, {"realFile", ""}, {"realLine", 0}};
  const PresumedLoc real = location.getPresumedLoc(/*UseLineDirectives=*/false);
  return json::Object{{"file", encode(printed.getFilename())},
                      {"line", printed.getLine()},
                      {"column", printed.getColumn()},
                      {"realFile", encode(real.getFilename())},
                      {"realLine", real.getLine()}};
}

json::Array encodeMacros(const Diagnostic& diagnostic) {
  json::Array macros;
  for (SourceLocation location = diagnostic.getLocation(); location.isMacroID();) {
    const SourceManager& sources = diagnostic.getSourceManager();
    const bool isArgument = sources.isMacroArgExpansion(location);
    const SourceLocation inBody = isArgument ? sources.getImmediateExpansionRange(location).getBegin() : location;
    macros.insert(macros.begin(), encode(FullSourceLoc(sources.getSpellingLoc(inBody), sources)));
    location = sources.getImmediateMacroCallerLoc(location);
  }
  return macros;
}

// A name has neither its scope nor its template arguments, so that it can be compared with a token of the source. It is
// empty for an argument that has no such name.
std::string nameOfArgument(const Diagnostic& diagnostic, unsigned index) {
  switch (diagnostic.getArgKind(index)) {
    case DiagnosticsEngine::ak_std_string: return diagnostic.getArgStdStr(index);
    case DiagnosticsEngine::ak_c_string: return StringRef(diagnostic.getArgCStr(index)).str();
    case DiagnosticsEngine::ak_tokenkind:
      return StringRef(tok::getPunctuatorSpelling(static_cast<tok::TokenKind>(diagnostic.getRawArg(index)))).str();
    case DiagnosticsEngine::ak_identifierinfo: return DeclarationName(diagnostic.getArgIdentifier(index)).getAsString();
    case DiagnosticsEngine::ak_declarationname:
      return DeclarationName::getFromOpaqueInteger(diagnostic.getRawArg(index)).getAsString();
    case DiagnosticsEngine::ak_nameddecl: {
      const auto* declaration = reinterpret_cast<const NamedDecl*>(diagnostic.getRawArg(index));
      return declaration ? declaration->getNameAsString() : "";
    }
    case DiagnosticsEngine::ak_qualtype: {
      const QualType type = QualType::getFromOpaquePtr(reinterpret_cast<void*>(diagnostic.getRawArg(index)));
      const TagDecl* tag = type.isNull() ? nullptr : type->getAsTagDecl();
      return tag ? tag->getNameAsString() : "";
    }
    default: return "";
  }
}

json::Array encodeArguments(const Diagnostic& diagnostic) {
  json::Array arguments;
  for (unsigned index = 0; index < diagnostic.getNumArgs(); ++index) {
    const DiagnosticsEngine::ArgumentKind kind = diagnostic.getArgKind(index);
    if (kind == DiagnosticsEngine::ak_sint || kind == DiagnosticsEngine::ak_uint) {
      arguments.emplace_back(static_cast<int64_t>(diagnostic.getRawArg(index)));
    } else {
      arguments.push_back(encode(nameOfArgument(diagnostic, index)));
    }
  }
  return arguments;
}

// A location in a macro has several positions in the source. Clang's renderer chooses among them, and reports first the
// diagnostic itself and then each macro that it was expanded from.
class LocationCollector : public DiagnosticNoteRenderer {
 public:
  LocationCollector(const LangOptions& language, DiagnosticOptions& options)
      : DiagnosticNoteRenderer(language, options) {}

  [[nodiscard]] ArrayRef<FullSourceLoc> locations() const { return locations_; }

  void emitNote(FullSourceLoc /*location*/, StringRef /*message*/) override {}

 protected:
  void emitDiagnosticMessage(FullSourceLoc location, PresumedLoc /*presumed*/, Level /*level*/, StringRef /*message*/,
                             ArrayRef<CharSourceRange> /*ranges*/, DiagOrStoredDiag /*diagnostic*/) override {
    locations_.push_back(location);
  }
  void emitDiagnosticLoc(FullSourceLoc /*location*/, PresumedLoc /*presumed*/, Level /*level*/,
                         ArrayRef<CharSourceRange> /*ranges*/) override {}
  void emitCodeContext(FullSourceLoc /*location*/, Level /*level*/, SmallVectorImpl<CharSourceRange>& /*ranges*/,
                       ArrayRef<FixItHint> /*hints*/) override {}

 private:
  std::vector<FullSourceLoc> locations_;
};

class DiagnosticRecorder : public DiagnosticConsumer {
 public:
  DiagnosticRecorder(DiagnosticOptions& options, unsigned errorsSoFar) : options_(options), printer_(stream_, options) {
    NumErrors = errorsSoFar;
    // This only permits colours. The printer still follows -fcolor-diagnostics.
    stream_.enable_colors(true);
  }

  void BeginSourceFile(const LangOptions& language, const Preprocessor* preprocessor) override {
    language_ = &language;
    printer_.BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { printer_.EndSourceFile(); }

  void HandleDiagnostic(Level level, const Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    printed_.clear();
    printer_.HandleDiagnostic(level, diagnostic);
    SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    const std::vector<FullSourceLoc> locations = locationsOf(level, diagnostic);
    json::Array expansions;
    for (const FullSourceLoc& location : llvm::drop_begin(locations)) expansions.push_back(encode(location));

    const json::Value record =
        json::Object{{"severity", nameOfLevel(level)},
                     {"id", nameOfId(diagnostic)},
                     {"option", diagnostic.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(diagnostic.getID())},
                     {"arguments", encodeArguments(diagnostic)},
                     {"location", encode(locations.front())},
                     {"expansions", std::move(expansions)},
                     {"macros", encodeMacros(diagnostic)},
                     {"text", encode(text)},
                     {"printed", encode(printed_)}};
    // The standard error has no buffer, and one write keeps the record whole even if clang is killed.
    llvm::errs() << llvm::formatv("{0}{1}\n", kRecordStart, record).str();
  }

 private:
  [[nodiscard]] std::vector<FullSourceLoc> locationsOf(Level level, const Diagnostic& diagnostic) const {
    if (diagnostic.getLocation().isInvalid()) return {FullSourceLoc()};
    LocationCollector collector(*language_, options_);
    collector.emitDiagnostic(FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager()), level, "",
                             diagnostic.getRanges(), diagnostic.getFixItHints());
    return collector.locations();
  }

  DiagnosticOptions& options_;
  const LangOptions* language_ = nullptr;
  std::string printed_;
  llvm::raw_string_ostream stream_{printed_};
  TextDiagnosticPrinter printer_;
};

}  // namespace

std::unique_ptr<DiagnosticConsumer> createDiagnosticRecorder(DiagnosticOptions& options, unsigned errorsSoFar) {
  return std::make_unique<DiagnosticRecorder>(options, errorsSoFar);
}

}  // namespace cocl::driver
