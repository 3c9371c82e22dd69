// The helper that builds a running program's likely kernels into the cache, on cores that are idle.
#pragma once

#include <cstddef>

namespace cocl::runtime {

// Takes the announcements of launch/announce.h from its standard input. When that ends, it ends its process group.
[[noreturn]] void buildAhead(size_t processes);

}  // namespace cocl::runtime
