// Splitting, joining and printing text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cocl::driver {

using Strings = std::vector<std::string>;

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

void append(Strings& list, const Strings& more);

// Leaves out empty pieces.
Strings split(std::string_view text, char separator);

std::string join(const Strings& pieces, std::string_view separator);

// A command line that a shell would split into exactly these words.
std::string shellLine(const Strings& words);

// Sixteen hexadecimal digits that depend on nothing but the text.
std::string digest(std::string_view text);

// The value of an environment variable; empty if it is not set.
std::string environmentVariable(const char* name);

}  // namespace cocl::driver
