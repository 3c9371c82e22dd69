#include "translator/ir/diagnostics.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <ostream>

namespace cocl {
namespace {

// Clang splits a path into the part it shares with the working directory and the rest.
template <class Node>
std::string locationOf(const Node& node) {
  SmallString<128> path(node.getFilename());
  SmallString<128> current;
  if (!sys::fs::current_path(current) && current != node.getDirectory()) {
    sys::path::make_absolute(node.getDirectory(), path);
  }
  return (sys::path::remove_leading_dotslash(path) + ":" + Twine(node.getLine())).str();
}

std::string locationOfFunction(const Function& function) {
  const DISubprogram* subprogram = function.getSubprogram();
  return subprogram ? locationOf(*subprogram) : function.getParent()->getSourceFileName();
}

}  // namespace

void Diagnostics::error(const Instruction& where, const Twine& message) {
  failed_ = true;
  report(where, "error: " + message);
}

void Diagnostics::error(const Function& where, const Twine& message) {
  failed_ = true;
  report(locationOfFunction(where), "error: " + message);
}

void Diagnostics::error(const Twine& message) {
  failed_ = true;
  report("cocl", "error: " + message);
}

void Diagnostics::warning(const Instruction& where, const Twine& message) { report(where, "warning: " + message); }

void Diagnostics::report(const Instruction& where, const Twine& message) {
  const DILocation* location = where.getDebugLoc().get();
  while (location && location->getLine() == 0) location = location->getInlinedAt();
  if (!report(location ? locationOf(*location) : locationOfFunction(*where.getFunction()), message) || !location)
    return;
  for (const DILocation* caller = location->getInlinedAt(); caller; caller = caller->getInlinedAt()) {
    if (caller->getLine() != 0) out_ << locationOf(*caller) << ": note: called from here\n";
  }
}

bool Diagnostics::report(const std::string& location, const Twine& message) {
  const auto [line, isNew] = reported_.insert((location + ": " + message).str());
  if (isNew) out_ << *line << '\n';
  return isNew;
}

void Diagnostics::takeErrorsOf(LLVMContext& context) {
  const auto handle = [](const DiagnosticInfo* info, void* self) {
    if (info->getSeverity() != DS_Error) return;
    std::string text;
    raw_string_ostream out(text);
    DiagnosticPrinterRawOStream printer(out);
    info->print(printer);
    static_cast<Diagnostics*>(self)->error(text);
  };
  context.setDiagnosticHandlerCallBack(handle, this);
}

void internalError(const Twine& message, const Value* about) {
  throw std::logic_error(about ? (message + ": " + StringRef(toText(*about)).trim()).str() : message.str());
}

}  // namespace cocl
