// Reads the statements of a PTX function body.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "image/ptx/tokens.h"

namespace cocl::ptx {

using StatementSink = std::function<void(Statement)>;

// Reads one statement, which may give the sink none or several. Throws Error.
void parseStatement(Tokens& tokens, const StatementSink& sink);

// Throws Error. Braces need not balance.
std::vector<Statement> parseStatements(std::string_view source);

// Reads what follows .pragma, and tells whether it has "nounroll".
bool parsePragma(Tokens& tokens);

// Skips a .file or a .loc, which only a debugger needs, if one is next.
bool skipSourcePosition(Tokens& tokens);

}  // namespace cocl::ptx
