#include "translator/driver/frontend/front_end.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <utility>

#include "translator/driver/frontend/dependencies.h"
#include "translator/driver/frontend/diagnostics_plugin.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

// A repair can uncover further errors, so a source may need many attempts. Limiting those that stop at the same line
// ends repairs that never succeed.
constexpr int kMaxAttemptsPerLine = 12;

bool wantsDependencies(const Options& options) {
  return options.dependencies.whileCompiling || options.goal == Goal::Dependencies;
}

bool warningsAreErrors(const Options& options) {
  return options.warningsAreErrors || std::ranges::count(options.hostOptions, "-Werror") > 0;
}

bool isQuiet(const Options& options) { return std::ranges::count(options.hostOptions, "-w") > 0; }

// The line markers with which preprocessed text records the start of an included file.
std::set<std::string> entryMarkers(const std::string& text) {
  std::set<std::string> markers;
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with("# 1 \"") && line.find("\" 1") != std::string::npos) markers.insert(line);
  }
  return markers;
}

}  // namespace

FrontEnd::FrontEnd(Session& session, Path source)
    : session_(session),
      source_(std::move(source)),
      stem_(session.intermediateStem(source_)),
      hostOptions_(hostOptionsForClang(session)) {}

void FrontEnd::compile(const std::vector<Side>& sides) { run(sides, Action::Compile); }

std::string FrontEnd::preprocess() {
  run({Side::Device, Side::Host}, Action::Preprocess);
  if (session_.options().dryRun) return "";

  std::string text = readFile(file(Side::Device, ".ii"));
  const std::string hostText = readFile(file(Side::Host, ".ii"));
  const std::set<std::string> seen = entryMarkers(text);
  for (const std::string& marker : entryMarkers(hostText)) {
    if (!seen.contains(marker)) text += marker + "\n";
  }
  return text + "#pragma cocl host_side " + digest(hostText) + "\n";
}

std::string FrontEnd::precompile() {
  run({Side::Device}, Action::Precompile);
  return session_.options().dryRun ? "" : readFile(bitcode(Side::Device));
}

Strings FrontEnd::dependencyRules() const {
  Strings rules;
  if (!wantsDependencies(session_.options()) || session_.options().dryRun) return rules;
  for (const Pass& pass : passes_) rules.push_back(readFile(file(pass.side, ".d")));
  return rules;
}

Path FrontEnd::file(Side side, const std::string& suffix) const {
  return stem_ + (side == Side::Device ? ".device" : ".host") + suffix;
}

Path FrontEnd::log(Side side) const { return session_.scratchFile(file(side, ".log").filename()); }

Strings FrontEnd::command(const Pass& pass, Action action) const {
  const Options& options = session_.options();
  const Side side = pass.side;
  Strings command = clangFrontEndCommand(session_, side, source_, hostOptions_);
  append(command, pass.dialect.arguments());
  for (const std::string& folder : pass.hostFolders) append(command, {"-idirafter", folder});
  command.emplace_back("-fmessage-length=0");
  if (isatty(STDERR_FILENO)) command.emplace_back("-fcolor-diagnostics");
  if (wantsDependencies(options)) append(command, dependencyArguments(options.dependencies, file(side, ".d")));
  if (action == Action::Preprocess) {
    append(command, recordWhilePreprocessing(session_.installation(), isQuiet(options)));
    append(command, {"-E", source_, "-o", file(side, ".ii")});
    return command;
  }
  append(command, recordWhileCompiling(session_.installation(), isQuiet(options)));
  // Clang emits the code that registers kernels only if it is given a device binary. It gets an empty one, which the
  // translated image replaces later.
  if (side == Side::Host) append(command, {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"});
  append(command, {"-emit-llvm", "-Xclang", "-disable-llvm-passes", "-c", source_, "-o", bitcode(side)});
  if (action == Action::Precompile) append(command, {"-Xclang", "-emit-pch", "-Xclang", "-fmodules-embed-all-files"});
  return command;
}

void FrontEnd::run(const std::vector<Side>& sides, Action action) {
  for (const Side side : sides) start(passes_.emplace_back(session_, side, file(side, "")), action);
  while (std::ranges::any_of(passes_, [](const Pass& pass) { return pass.process.has_value(); })) {
    for (Pass& pass : passes_) {
      if (pass.process && finish(pass) && prepareRetry(pass)) start(pass, action);
    }
  }
  report();
}

void FrontEnd::start(Pass& pass, Action action) {
  pass.command = command(pass, action);
  if (session_.begin(shellLine(pass.command))) pass.process.emplace(pass.command, log(pass.side));
}

// Returns false if no further attempt can help.
bool FrontEnd::finish(Pass& pass) {
  const Exit exit = pass.process->wait();
  pass.process.reset();
  pass.succeeded = exit.succeeded();
  Diagnostics diagnostics = readDiagnostics(readFile(log(pass.side)));
  if (exit.signal != 0) {
    std::cerr << render(diagnostics);
    requireSuccess(exit, session_.installation().clang());
  }
  if (Dialect::speculationFailed(diagnostics)) return false;
  pass.dialect.quoteOriginals(diagnostics);
  pass.diagnostics = std::move(diagnostics);
  const auto error = std::ranges::find_if(pass.diagnostics, &Diagnostic::isError);
  const Location stop = error == pass.diagnostics.end() ? Location() : error->message.location;
  return ++pass.stops[{stop.realFile, stop.realLine}] < kMaxAttemptsPerLine;
}

bool FrontEnd::prepareRetry(Pass& pass) {
  return dropRejectedOptions(pass) || searchHostFolders(pass) || pass.dialect.repair(pass.diagnostics) ||
         pass.dialect.delayTemplates(pass.diagnostics) || pass.dialect.skipDeviceBodies(pass.diagnostics);
}

void FrontEnd::report() const {
  const Options& options = session_.options();
  Diagnostics diagnostics;
  for (const Pass& pass : passes_) mergeDiagnostics(diagnostics, pass.diagnostics);
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return Dialect::isInternal(diagnostic) || (diagnostic.severity == Severity::Warning && isQuiet(options));
  });
  std::cerr << render(diagnostics);
  if (!std::ranges::all_of(passes_, &Pass::succeeded)) throw StepFailed();
  if (warningsAreErrors(options) && std::ranges::any_of(diagnostics, isSharedWithGcc)) {
    throw Error("warnings in '" + source_.string() + "' are treated as errors");
  }
}

bool FrontEnd::searchHostFolders(Pass& pass) {
  const auto missesHeader = [](const Diagnostic& diagnostic) {
    return diagnostic.message.id == DiagnosticId::err_pp_file_not_found;
  };
  if (!pass.hostFolders.empty() || std::ranges::none_of(pass.diagnostics, missesHeader)) return false;
  pass.hostFolders = hostCompilerIncludeFolders(session_);
  return !pass.hostFolders.empty();
}

// gcc has many options that clang lacks, nearly all of which tune its optimiser.
bool FrontEnd::dropRejectedOptions(const Pass& pass) {
  // A failure without a recorded error happened before clang loaded the plug-in.
  if (pass.succeeded || std::ranges::any_of(pass.diagnostics, &Diagnostic::isError)) return false;
  const Strings unsupported = unsupportedOptions(session_, pass.command);
  bool rejectsAny = false;
  for (const std::string& option : session_.options().hostOptions) {
    if (std::ranges::count(unsupported, option) == 0) continue;
    rejectsAny = true;
    if (std::erase(hostOptions_, option) > 0) {
      session_.warn("clang, which compiles CUDA sources, does not have the option '" + option + "'");
    }
  }
  return rejectsAny;
}

}  // namespace cocl::driver
