// Whole files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cocl::runtime {

std::optional<std::string> readFile(const std::string& path);

// Writes a file that only its owner can read. It appears whole or not at all. Returns whether the write succeeded.
bool replaceFile(const std::string& path, std::string_view contents);

}  // namespace cocl::runtime
