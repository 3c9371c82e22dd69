// The option table, rendered for a terminal, the manual and the man page.
#pragma once

#include <string>

namespace cocl::driver {

std::string helpText();
std::string helpMarkdown();
std::string helpMan();

}  // namespace cocl::driver
