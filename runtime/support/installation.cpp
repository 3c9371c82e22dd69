#include "runtime/support/installation.h"

#include <dlfcn.h>

#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

struct LibraryFolder {
  LibraryFolder() {
    static const char inThisLibrary = 0;
    Dl_info library{};
    dladdr(&inThisLibrary, &library);
    std::error_code ignored;
    path = std::filesystem::canonical(library.dli_fname, ignored).parent_path();
  }
  std::filesystem::path path;
};

// Runs at load time, because the loader may know the library by a relative path, and the program may change its working
// directory later.
[[gnu::constructor]] void findFolderAtLoad() { libraryFolder(); }

}  // namespace

const std::filesystem::path& libraryFolder() { return immortal<LibraryFolder>().path; }

}  // namespace cocl::runtime
