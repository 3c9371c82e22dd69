#pragma once

#include <filesystem>

namespace cocl::runtime {

// The folder that libcocl was loaded from, with links resolved. The other files of an installation are found from it.
const std::filesystem::path& libraryFolder();

}  // namespace cocl::runtime
