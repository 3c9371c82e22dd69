#include "translator/driver/frontend/dialect/dialect.h"

#include <algorithm>

namespace cocl::driver {
namespace {

bool isError(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; }

bool isMacroNote(const Message& note) { return note.text.starts_with("expanded from macro"); }

bool isHostCallOnBothSides(const Diagnostic& diagnostic) {
  const std::string& text = diagnostic.message.text;
  return text.starts_with("reference to __host__ function") && text.ends_with("in __host__ __device__ function");
}

bool isReachedFromDevice(const Diagnostic& diagnostic) {
  return std::ranges::any_of(diagnostic.notes, [](const Message& note) { return note.text.starts_with("called by"); });
}

}  // namespace

Dialect::Dialect(const Session& session, Side side, std::string stem)
    : session_(session), side_(side), stem_(std::move(stem)) {}

// cocl's own headers are never repaired, so a location in one has no token. CCCL is installed among them, but is
// written for nvcc and may need repairs.
Token Dialect::tokenAt(const Message& message) {
  if (message.line == 0 || !isFile(message.file)) return {};
  const Path path = std::filesystem::canonical(message.file);
  const Path ownHeader = std::filesystem::canonical(session_.installation().includeFolder() / "cuda_runtime.h");
  const auto isIn = [&](const Path& folder) { return path.string().starts_with(folder.string() + "/"); };
  if (isIn(ownHeader.parent_path()) && !isIn(ownHeader.parent_path() / "cccl")) return {};
  auto file = files_.find(path);
  if (file == files_.end()) file = files_.try_emplace(path, readFile(path)).first;
  return file->second.source.at(message.line, message.column);
}

SourceDiagnostic Dialect::locate(const Diagnostic& diagnostic) {
  const Token token = tokenAt(diagnostic.message);
  SourceDiagnostic located{
      .side = side_, .text = diagnostic.message.text, .token = token, .expansionToken = token, .notes = {}};
  // The notes on macros follow the message that they belong to, from the outermost macro inwards.
  for (const Message& note : diagnostic.notes) {
    const Token place = tokenAt(note);
    if (!isMacroNote(note)) {
      located.notes.push_back({note.text, place});
    } else if (place) {
      (located.notes.empty() ? located.token : located.notes.back().token) = place;
    }
  }
  return located;
}

bool Dialect::repair(const Diagnostics& diagnostics) {
  return apply({syntaxRepairs(), executionSpaceRepairs()}, diagnostics) || allowHostCalls(diagnostics) ||
         apply({speculativeRepairs()}, diagnostics);
}

// A template that calls a host function cannot be edited, because its other instantiations may call device functions
// there. So clang is told to accept such calls. Most are never reached on the device, as in Thrust, and the pass
// trap-host-calls turns the others into traps.
bool Dialect::allowHostCalls(const Diagnostics& diagnostics) {
  if (allowsHostCalls_ || std::ranges::none_of(diagnostics, isHostCallOnBothSides)) return false;
  allowsHostCalls_ = true;
  return true;
}

bool Dialect::apply(std::initializer_list<std::span<const Repair>> tables, const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!isError(diagnostic) && !isInternalWarning(diagnostic)) continue;
    const SourceDiagnostic located = locate(diagnostic);
    if (!located.token) continue;
    for (const std::span<const Repair> repairs : tables) {
      for (const Repair& repair : repairs) {
        if (located.text.find(repair.trigger) != std::string::npos) repair.apply(located);
      }
    }
    if (isReachedFromDevice(diagnostic) && becomesTrap(located)) {
      const Message& message = diagnostic.message;
      session_.warn(message.file + ":" + std::to_string(message.line) + ": " + message.text +
                    "; a kernel that gets there will stop");
    }
  }

  bool changed = false;
  for (auto& [path, file] : files_) {
    if (!file.source.commit()) continue;
    if (file.copy.empty()) {
      file.copy = stem_ + ".repaired" + std::to_string(++copies_) + path.extension().string();
      file.alias = path;
      // Clang's -remap-file separates its two paths with a semicolon, so neither may contain one.
      if (path.string().find(';') != std::string::npos) {
        file.alias = file.copy.parent_path() / digest(file.copy.string());
        std::filesystem::remove(file.alias);
        std::filesystem::create_symlink(path, file.alias);
      }
    }
    writeFile(file.copy, file.source.text());
    changed = true;
  }
  return changed;
}

bool Dialect::delayTemplates(const Diagnostics& diagnostics) {
  const auto mayGoAway = [&](const Diagnostic& diagnostic) {
    if (diagnostic.message.text.find("neither visible in the template definition") != std::string::npos) return true;
    const auto isInstance = [](const Message& note) { return note.text.starts_with("in instantiation of"); };
    return std::ranges::none_of(diagnostic.notes, isInstance) && isInTemplate(tokenAt(diagnostic.message));
  };
  const auto first = std::ranges::find_if(diagnostics, isError);
  if (delaysTemplates_ || first == diagnostics.end() || !mayGoAway(*first)) return false;
  delaysTemplates_ = true;
  return true;
}

Strings Dialect::arguments() const {
  Strings arguments = {"-Wnvcc-compat", "-ferror-limit=0", "-fmacro-backtrace-limit=0"};
  if (delaysTemplates_) append(arguments, {"-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"});
  // Despite its name, --hipstdpar works for CUDA too. It lets device code call any function, and compiles functions
  // that have no execution space for the device.
  if (allowsHostCalls_) append(arguments, {"-Xclang", "--hipstdpar", "-D__COCL_ADMITS_HOST_CALLS"});
  for (const auto& [path, file] : files_) {
    if (!file.copy.empty())
      append(arguments, {"-Xclang", "-remap-file", "-Xclang", file.alias.string() + ";" + file.copy.string()});
  }
  return arguments;
}

bool Dialect::speculationFailed(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& diagnostic) {
    return isError(diagnostic) && diagnostic.message.text.find(kOtherSideMarker) != std::string::npos;
  });
}

bool Dialect::isInternalWarning(const Diagnostic& diagnostic) {
  return diagnostic.message.text.ends_with("[-Wnvcc-compat]");
}

}  // namespace cocl::driver
