#include "translator/driver/frontend/diagnostics_plugin.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/JSON.h>

#include <utility>

#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

namespace json = llvm::json;
using enum DiagnosticId;

constexpr DiagnosticId kUnsupportedOptionErrors[] = {err_drv_unknown_argument,
                                                     err_drv_unknown_argument_with_suggestion,
                                                     err_drv_unsupported_opt,
                                                     err_drv_unsupported_opt_for_language_mode,
                                                     err_drv_unsupported_opt_for_target,
                                                     err_drv_unsupported_opt_with_suggestion};

std::string loadOption(const Installation& installation) {
  return "-fplugin=" + installation.diagnosticsPlugin().string();
}

Strings replaceMainAction(const std::string& action) { return {"-Xclang", "-plugin", "-Xclang", action}; }

std::string actionArgument(const std::string& action, const std::string& argument) {
  return "-fplugin-arg-" + action + "-" + argument;
}

Strings recordingOptions(const Installation& installation, const std::string& action, bool quiet) {
  if (!quiet) return {loadOption(installation)};
  // The recorded warnings are still needed: one of them triggers a repair, and -Werror=NAME makes errors of others.
  return {loadOption(installation), "-w", actionArgument(action, kRecordWarnings)};
}

[[noreturn]] void failToRead() { throw Error("the diagnostics that clang recorded are damaged"); }

template <class Optional>
auto& require(Optional&& value) {
  if (!value) failToRead();
  return *value;
}

const json::Value& field(const json::Value& object, llvm::StringRef key) {
  return require(require(object.getAsObject()).get(key));
}

const json::Array& readArray(const json::Value& value) { return require(value.getAsArray()); }

int64_t readNumber(const json::Value& value) { return require(value.getAsInteger()); }

std::string readString(const json::Value& value) {
  if (const std::optional<llvm::StringRef> text = value.getAsString()) return text->str();
  std::string bytes;
  for (const json::Value& byte : readArray(value)) bytes += static_cast<char>(readNumber(byte));
  return bytes;
}

Location readLocation(const json::Value& value) {
  return {.file = readString(field(value, "file")),
          .line = static_cast<size_t>(readNumber(field(value, "line"))),
          .column = static_cast<size_t>(readNumber(field(value, "column"))),
          .realFile = readString(field(value, "realFile")),
          .realLine = static_cast<size_t>(readNumber(field(value, "realLine")))};
}

DiagnosticId readId(const json::Value& value) {
  return llvm::StringSwitch<DiagnosticId>(readString(value))
#define COCL_DIAGNOSTIC(name) .Case(#name, name)
#include "translator/driver/frontend/plugin/diagnostic_ids.def"
      .Default(Other);
}

Message readMessage(const json::Value& record) {
  Message message;
  message.id = readId(field(record, "id"));
  for (const json::Value& argument : readArray(field(record, "arguments"))) {
    if (argument.kind() == json::Value::Number) {
      message.arguments.emplace_back(readNumber(argument));
    } else {
      message.arguments.emplace_back(readString(argument));
    }
  }
  message.location = readLocation(field(record, "location"));
  for (const json::Value& location : readArray(field(record, "expansions")))
    message.expansions.push_back(readLocation(location));
  for (const json::Value& location : readArray(field(record, "macros")))
    message.macros.push_back(readLocation(location));
  message.text = readString(field(record, "text"));
  return message;
}

void addRecord(Diagnostics& diagnostics, std::string_view text) {
  const std::optional<json::Value> parsed = llvm::expectedToOptional(json::parse(text));
  const json::Value& record = require(parsed);
  const std::string severity = readString(field(record, "severity"));
  if (severity == "note" && !diagnostics.empty()) {
    diagnostics.back().notes.push_back(readMessage(record));
  } else {
    Diagnostic& diagnostic = diagnostics.emplace_back();
    if (severity == "warning") diagnostic.severity = Severity::Warning;
    if (severity == "error") diagnostic.severity = Severity::Error;
    diagnostic.warningOption = readString(field(record, "option"));
    diagnostic.message = readMessage(record);
  }
  diagnostics.back().printed += readString(field(record, "printed"));
}

}  // namespace

Strings recordWhileCompiling(const Installation& installation, bool quiet) {
  return recordingOptions(installation, kCompileAction, quiet);
}

Strings recordWhilePreprocessing(const Installation& installation, bool quiet) {
  Strings options = recordingOptions(installation, kPreprocessAction, quiet);
  append(options, replaceMainAction(kPreprocessAction));
  return options;
}

Diagnostics readDiagnostics(std::string_view output) {
  Diagnostics diagnostics;
  for (const std::string& line : split(output, '\n')) {
    // Other output may lack its last line feed, so a record can start in the middle of a line.
    const size_t start = line.find(kRecordStart);
    if (start != 0) {
      Diagnostic& remark = diagnostics.emplace_back();
      remark.message.text = line.substr(0, start);
      remark.printed = start == std::string::npos ? line + "\n" : remark.message.text;
    }
    if (start != std::string::npos) addRecord(diagnostics, std::string_view(line).substr(start + 1));
  }
  return diagnostics;
}

Strings unsupportedOptions(Session& session, const Strings& command) {
  const Installation& installation = session.installation();
  Strings check = {installation.clang(), "-fsyntax-only", "-x", "c++", "/dev/null", loadOption(installation)};
  append(check, replaceMainAction(kCheckCommandAction));
  for (const std::string& word : command) check.push_back(actionArgument(kCheckCommandAction, word));
  const Path log = session.scratchFile("options.log");
  Strings options;
  if (!session.begin(shellLine(check)) || !Process(check, log).wait().succeeded()) return options;
  for (const Diagnostic& diagnostic : readDiagnostics(readFile(log))) {
    const Message& message = diagnostic.message;
    if (llvm::is_contained(kUnsupportedOptionErrors, message.id)) options.push_back(message.name(0));
  }
  return options;
}

}  // namespace cocl::driver
