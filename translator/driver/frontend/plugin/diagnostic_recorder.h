// Turns clang's diagnostics into the records that protocol.h describes.
#pragma once

#include <clang/Basic/Diagnostic.h>

#include <memory>

namespace cocl::driver {

// `errorsSoFar` were reported to an earlier consumer. Clang takes its exit status from the last consumer's count.
std::unique_ptr<clang::DiagnosticConsumer> createDiagnosticRecorder(clang::DiagnosticOptions& options,
                                                                    unsigned errorsSoFar);

}  // namespace cocl::driver
