// Whole files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cocl::runtime {

std::optional<std::string> readFile(const std::string& path);

// Makes a file that only its owner can read. It appears whole or not at all. Returns whether it did.
bool replaceFile(const std::string& path, std::string_view contents);

}  // namespace cocl::runtime
