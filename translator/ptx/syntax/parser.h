// Reads the statements of a PTX function body.
#pragma once

#include <string_view>
#include <vector>

#include "translator/ptx/syntax/syntax.h"

namespace cocl::ptx {

// Throws Error. Braces need not balance.
std::vector<Statement> parseStatements(std::string_view source);

}  // namespace cocl::ptx
