#include "translator/driver/frontend/dialect/dialect.h"

#include <algorithm>

#include "translator/driver/frontend/dialect/quotations.h"
#include "translator/driver/frontend/plugin/device_body_skipper.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

// The notes with which clang says that an error arose while it instantiated a template.
constexpr DiagnosticId kInstantiationNotes[] = {note_default_arg_instantiation_here,
                                                note_default_function_arg_instantiation_here,
                                                note_function_template_spec_here,
                                                note_template_class_instantiation_here,
                                                note_template_enum_def_here,
                                                note_template_exception_spec_instantiation_here,
                                                note_template_member_class_here,
                                                note_template_member_function_here,
                                                note_template_nsdmi_here,
                                                note_template_requirement_instantiation_here,
                                                note_template_requirement_params_instantiation_here,
                                                note_template_static_data_member_def_here,
                                                note_template_type_alias_instantiation_here,
                                                note_template_variable_def_here};

// What needs no repair, since clang can be told to take it as nvcc does: with a warning, or without one.
constexpr const char* kLeniency[] = {"-Wno-error=increment-bool", "-Wno-error=invalid-gnu-asm-cast",
                                     "-Wno-error=parentheses",    "-Wno-c++20-extensions",
                                     "-Wno-c++23-extensions",     "-Wno-deprecated-literal-operator"};

bool isInInstantiation(const Diagnostic& diagnostic) {
  return std::ranges::any_of(kInstantiationNotes, [&](DiagnosticId note) { return diagnostic.hasNote(note); });
}

// A missing keyword shows only in an instantiation, as one of many errors.
bool mayLackKeyword(const Diagnostic& diagnostic) { return diagnostic.isError() && isInInstantiation(diagnostic); }

bool isFinding(const Diagnostic& diagnostic) {
  return diagnostic.message.id == found_member_template || diagnostic.message.id == found_member_type;
}

bool isHostCallInHostDevice(const Diagnostic& diagnostic) {
  return isHostReferenceInHostDevice(diagnostic.message) && !refersToVariable(diagnostic.message);
}

}  // namespace

Dialect::Dialect(const Session& session, Side side, std::string stem)
    : session_(session), side_(side), stem_(std::move(stem)) {}

// cocl's own headers are never repaired, so a location in one has no token. CCCL is installed among them, but is
// written for nvcc and may need repairs.
Token Dialect::tokenAt(const Location& location) {
  if (location.line == 0 || !isFile(location.realFile)) return {};
  const Path path = std::filesystem::canonical(location.realFile);
  const Path ownHeader = std::filesystem::canonical(session_.installation().includeFolder() / "cuda_runtime.h");
  const auto isIn = [&](const Path& folder) { return path.string().starts_with(folder.string() + "/"); };
  if (isIn(ownHeader.parent_path()) && !isIn(ownHeader.parent_path() / "cccl")) return {};
  auto file = files_.find(path);
  if (file == files_.end()) file = files_.try_emplace(path, readFile(path)).first;
  return file->second.source.at(location.realLine, location.column);
}

std::vector<Token> Dialect::placesOf(const Message& message) {
  std::vector<Token> places = {tokenAt(message.location)};
  for (const Location& inMacro : message.macros) places.push_back(tokenAt(inMacro));
  std::erase(places, Token());
  return places;
}

// The token in the innermost macro that can be repaired, or else the one that the message points at.
Token Dialect::spelledToken(const Message& message) {
  Token token = tokenAt(message.location);
  for (const Location& expansion : message.expansions) {
    if (const Token inMacro = tokenAt(expansion)) token = inMacro;
  }
  return token;
}

SourceDiagnostic Dialect::locate(const Diagnostic& diagnostic) {
  SourceDiagnostic located{.side = side_,
                           .message = diagnostic.message,
                           .token = spelledToken(diagnostic.message),
                           .expansionToken = tokenAt(diagnostic.message.location),
                           .places = placesOf(diagnostic.message),
                           .notes = {}};
  for (const Message& note : diagnostic.notes) located.notes.push_back({note, spelledToken(note), placesOf(note)});
  return located;
}

bool Dialect::repair(const Diagnostics& diagnostics) {
  const bool yields = yieldWarpSize(diagnostics);
  const bool edits = apply({launchRepairs(), pragmaRepairs(), syntaxRepairs(), dependentNameRepairs(), pointerRepairs(),
                            constantRepairs(), executionSpaceRepairs()},
                           diagnostics);
  return yields || edits || allowHostCalls(diagnostics) || apply({speculativeRepairs()}, diagnostics);
}

// NVIDIA's header only declares warpSize, so a program may define it. cocl's header is then told to do the same.
bool Dialect::yieldWarpSize(const Diagnostics& diagnostics) {
  const auto definesWarpSize = [](const Diagnostic& diagnostic) {
    return diagnostic.message.id == err_redefinition && diagnostic.message.mentions("warpSize");
  };
  return std::ranges::any_of(diagnostics, definesWarpSize) && !std::exchange(yieldsWarpSize_, true);
}

// A template that calls a host function cannot be edited, because its other instantiations may call device functions
// there. So clang is told to accept such calls. Most are never reached on the device, as in Thrust, and the pass
// trap-host-calls turns the others into traps.
bool Dialect::allowHostCalls(const Diagnostics& diagnostics) {
  if (allowsHostCalls_ || std::ranges::none_of(diagnostics, isHostCallInHostDevice)) return false;
  allowsHostCalls_ = true;
  return true;
}

bool Dialect::apply(std::initializer_list<std::span<const Repair>> tables, const Diagnostics& diagnostics) {
  const bool wantsFindings = std::ranges::any_of(diagnostics, mayLackKeyword);
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.isError() && !isInternal(diagnostic)) continue;
    if (isFinding(diagnostic) && !wantsFindings) continue;
    const SourceDiagnostic located = locate(diagnostic);
    if (!located.token) continue;
    for (const std::span<const Repair> repairs : tables) {
      for (const Repair& repair : repairs) {
        if (!repair.trigger || repair.trigger == diagnostic.message.id) repair.apply(located);
      }
    }
    // Clang lists the callers only if a kernel or a device function reaches the error.
    if (diagnostic.hasNote(note_called_by) && becomesTrap(located)) {
      const Message& message = diagnostic.message;
      session_.warn(message.location.file + ":" + std::to_string(message.location.line) + ": " + message.text +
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
    if (diagnostic.message.id == err_not_found_by_two_phase_lookup) return true;
    return !isInInstantiation(diagnostic) && isInTemplate(tokenAt(diagnostic.message.location));
  };
  const auto first = std::ranges::find_if(diagnostics, &Diagnostic::isError);
  if (delaysTemplates_ || first == diagnostics.end() || !mayGoAway(*first)) return false;
  delaysTemplates_ = true;
  return true;
}

bool Dialect::skipDeviceBodies(const Diagnostics& diagnostics) {
  const auto first = std::ranges::find_if(diagnostics, &Diagnostic::isError);
  if (side_ != Side::Host || first == diagnostics.end() || !isInInstantiation(*first)) return false;
  return !std::exchange(skipsDeviceBodies_, true);
}

Strings Dialect::arguments() const {
  Strings arguments = {"-Wnvcc-compat", "-ferror-limit=0", "-fmacro-backtrace-limit=0"};
  append(arguments, {std::begin(kLeniency), std::end(kLeniency)});
  if (copies_ > 0) append(arguments, {"-include", session_.installation().includeFolder() / "cocl/repairs.h"});
  if (delaysTemplates_) append(arguments, {"-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"});
  if (skipsDeviceBodies_) arguments.push_back(std::string("-fplugin-arg-") + kSkipDeviceBodiesAction + "-on");
  // Despite its name, --hipstdpar works for CUDA too. It lets device code call any function, and compiles functions
  // that have no execution space for the device.
  if (allowsHostCalls_) append(arguments, {"-Xclang", "--hipstdpar", "-D__COCL_ADMITS_HOST_CALLS"});
  if (yieldsWarpSize_) arguments.emplace_back("-D__COCL_PROGRAM_DEFINES_WARP_SIZE");
  for (const auto& [path, file] : files_) {
    if (!file.copy.empty())
      append(arguments, {"-Xclang", "-remap-file", "-Xclang", file.alias.string() + ";" + file.copy.string()});
  }
  return arguments;
}

bool Dialect::speculationFailed(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.isError() && diagnostic.message.mentions(kOtherSideMarker);
  });
}

bool Dialect::isInternal(const Diagnostic& diagnostic) {
  return isFinding(diagnostic) ||
         (!diagnostic.isError() && diagnostic.message.id == warn_offload_incompatible_redeclare);
}

void Dialect::quoteOriginals(Diagnostics& diagnostics) const {
  if (copies_ == 0) return;
  const auto originOf = [&](const Location& location) -> std::optional<Source::Origin> {
    if (location.line == 0 || !isFile(location.realFile)) return std::nullopt;
    const auto file = files_.find(std::filesystem::canonical(location.realFile));
    return file == files_.end() ? std::nullopt : file->second.source.originOf(location.realLine, location.column);
  };
  for (Diagnostic& diagnostic : diagnostics) {
    if (!isInternal(diagnostic)) requote(diagnostic, originOf);
  }
}

}  // namespace cocl::driver
