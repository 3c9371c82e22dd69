#include "translator/support/diagnostics.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <ostream>

namespace cocl {
namespace {

// Clang splits a path into the part it shares with the working directory and the rest.
template <class Node>
std::string placeOf(const Node& node) {
  SmallString<128> path(node.getFilename());
  SmallString<128> current;
  if (!sys::fs::current_path(current) && current != node.getDirectory()) {
    sys::path::make_absolute(node.getDirectory(), path);
  }
  return (sys::path::remove_leading_dotslash(path) + ":" + Twine(node.getLine())).str();
}

}  // namespace

void Diagnostics::error(const Instruction& where, const Twine& message) {
  const DILocation* location = where.getDebugLoc().get();
  while (location && location->getLine() == 0) location = location->getInlinedAt();
  if (!location) {
    error(*where.getFunction(), message);
    return;
  }
  if (!report(placeOf(*location), message)) return;
  for (const DILocation* caller = location->getInlinedAt(); caller; caller = caller->getInlinedAt()) {
    if (caller->getLine() != 0) out_ << placeOf(*caller) << ": note: called from here\n";
  }
}

void Diagnostics::error(const Function& where, const Twine& message) {
  const DISubprogram* subprogram = where.getSubprogram();
  report(subprogram ? placeOf(*subprogram) : where.getParent()->getSourceFileName(), message);
}

void Diagnostics::error(const Twine& message) { report("cocl", message); }

bool Diagnostics::report(const std::string& place, const Twine& message) {
  const auto [line, isNew] = reported_.insert((place + ": error: " + message).str());
  if (isNew) out_ << *line << '\n';
  return isNew;
}

void internalError(const Twine& message, const Value* about) {
  throw std::logic_error(about ? (message + ": " + StringRef(toText(*about)).trim()).str() : message.str());
}

}  // namespace cocl
