// Make rules that list a source's headers.
#pragma once

#include <string>
#include <vector>

#include "translator/driver/options/options.h"

namespace cocl::driver {

// The compiler options that write a source's rule to a file, beside the other output.
Strings dependencyArguments(const DependencyOptions& options, const Path& file);

// One rule for `target`, with the prerequisites of all the given rules.
std::string mergeRules(const Strings& rules, const Path& target, const DependencyOptions& options);

}  // namespace cocl::driver
