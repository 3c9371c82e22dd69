// Repairs of kernel<<<grid, block, bytes, stream>>>.
#include "translator/driver/frontend/dialect/repairs.h"

namespace cocl::driver {
namespace {

using enum DiagnosticId;

bool startsThree(Token token, std::string_view angle) {
  return token == angle && token.next() == angle && token.next().next() == angle;
}

// Some editors format a launch as k<< <grid, block>> >(x), and nvcc accepts that.
void joinChevrons(const SourceDiagnostic& diagnostic) {
  for (Token token = startOfStatement(diagnostic.token); token && token != ";"; token = token.nextSibling()) {
    if (!startsThree(token, "<") || token.previous() == "operator") continue;
    Token close = token;
    while (close && close != ";" && !(startsThree(close, ">") && close.next().next().next() != ">"))
      close = close.nextSibling();
    if (close != ">") return;
    token.replaceThrough(token.next().next(), "<<<");
    close.replaceThrough(close.next().next(), ">>>");
  }
}

void joinChevronsIfUnclosed(const SourceDiagnostic& diagnostic) {
  if (diagnostic.message.mentions(">>>")) joinChevrons(diagnostic);
}

// The arguments of the launch that starts at `chevrons`, by their first tokens.
std::vector<Token> launchArguments(Token chevrons) {
  std::vector<Token> arguments;
  for (Token token = chevrons.next().next(); token && token != ";"; token = token.nextSibling()) {
    if (startsThree(token, ">")) return arguments;
    if (arguments.empty() || token == ",") arguments.push_back(token.next());
  }
  return {};
}

// nvcc takes a braced list for an argument, as a call does. Clang needs its type, and reports only one list of a
// launch.
void typeBracedArguments(const SourceDiagnostic& diagnostic) {
  constexpr const char* kTypes[] = {" ::dim3", " ::dim3", " ::size_t", " ::cudaStream_t"};
  if (diagnostic.token != "{" && diagnostic.expansionToken != "{") return;
  for (const Token place : diagnostic.places) {
    for (const Token token : place.file()) {
      if (!startsThree(token, "<") || token.previous() == "operator") continue;
      const std::vector<Token> arguments = launchArguments(token);
      for (size_t index = 0; index < std::min(arguments.size(), std::size(kTypes)); ++index) {
        // A place that is a name is a macro that expands to the list, or the parameter of one.
        const Token first = arguments[index];
        const bool isList = first == "{" || (first == place && first.isName());
        if (isList) first.insertBefore(kTypes[index] + std::string(" "));
      }
    }
  }
}

constexpr Repair kRepairs[] = {
    {err_expected_expression, joinChevrons},        {err_unexpected_namespace, joinChevrons},
    {err_unexpected_typedef, joinChevrons},         {err_expected, joinChevronsIfUnclosed},
    {err_expected_expression, typeBracedArguments},
};

}  // namespace

std::span<const Repair> launchRepairs() { return kRepairs; }

}  // namespace cocl::driver
