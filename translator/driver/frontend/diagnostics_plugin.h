// The driver's end of the diagnostics plug-in: the options that make clang run it, and the reading of its records.
#pragma once

#include <string_view>

#include "translator/driver/frontend/diagnostics.h"
#include "translator/driver/session.h"

namespace cocl::driver {

// The options that make clang record its diagnostics while it compiles, or while it preprocesses under -E. Warnings
// that clang gives before the plug-in starts cannot be filtered afterwards, so `quiet` turns those off.
Strings recordWhileCompiling(const Installation& installation, bool quiet);
Strings recordWhilePreprocessing(const Installation& installation, bool quiet);

// Reads clang's standard error. Each line that is not a record becomes a remark.
Diagnostics readDiagnostics(std::string_view output);

// The options in one of clang's command lines that clang does not have, or does not have for this target.
Strings unsupportedOptions(Session& session, const Strings& command);

}  // namespace cocl::driver
