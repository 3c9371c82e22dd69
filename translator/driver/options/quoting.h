// How nvcc takes its arguments apart. They pass through up to three steps, and each removes a level of backslashes:
// reading an options file, splitting a list at its commas, and the shell that nvcc runs its tools with.
#pragma once

#include <string>
#include <string_view>

#include "translator/driver/support/text.h"

namespace cocl::driver {

// The arguments in an options file. Only double quotes group. A quote is removed unless a backslash still precedes it
// after one level of unescaping.
Strings splitOptionsFile(std::string_view text);

// The arguments in NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS. Double quotes group, and they and backslashes stay.
Strings splitFlagsVariable(std::string_view text);

// Splits an option's value at commas that are neither escaped nor within quotes or brackets.
Strings splitList(std::string_view value);

// What an item of a list means: as a macro's definition, as the name of a file, and as words for another tool.
std::string macroIn(std::string_view item);
std::string pathIn(std::string_view item);
Strings wordsIn(std::string_view item);

// Splits at white space and removes quotes and backslashes, as a shell would. Expands nothing.
Strings splitWords(std::string_view text);

}  // namespace cocl::driver
