// Completes the host side of a CUDA source, between clang's front end and its code generator.
#pragma once

#include <optional>
#include <string>

#include "translator/driver/link/relocatable.h"
#include "translator/driver/session.h"

namespace cocl::driver {

// Writes the host bitcode of `input` to `output` with the device code in it: the image, or without one the
// relocatable unit.
void completeHostModule(const Session& session, const Path& input, const RelocatableUnit& device,
                        const std::optional<std::string>& image, const Path& output);

}  // namespace cocl::driver
