// Puts the user's text back into what clang printed about a repaired file.
#pragma once

#include <functional>
#include <optional>

#include "translator/driver/frontend/diagnostics.h"
#include "translator/driver/frontend/dialect/source.h"

namespace cocl::driver {

// Wherever the printed text names a location that has an origin, it gets the origin's column and quotes its line.
void requote(Diagnostic& diagnostic, const std::function<std::optional<Source::Origin>(const Location&)>& originOf);

}  // namespace cocl::driver
