// NVIDIA's fatbin: the container in which nvcc keeps a module's PTX and machine code for several architectures.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/image.h"

namespace cocl::image {

// Whether the bytes start as a fatbin does. Four are enough.
bool isFatbin(std::string_view start);

// For a fatbin whose length is not known: its bytes, by the length in its header. Throws FormatError if that is
// damaged.
std::string_view fatbinAt(const void* unsized);

// The PTX for the highest architecture up to sm_80, else for the lowest; nothing if the fatbin holds none. Throws
// FormatError, with the cause, if the fatbin is damaged or that text is longer than `mostBytes`. Bytes after the fatbin
// are ignored.
std::optional<std::string> ptxOfFatbin(std::string_view bytes, size_t mostBytes);

}  // namespace cocl::image
