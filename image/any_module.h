// Tells apart, by their contents, the kinds of module that programs and builds hand to cocl.
#pragma once

#include "image/image.h"

namespace cocl::image {

class MachineCodeError : public FormatError {
 public:
  using FormatError::FormatError;
};

// Reads a module image. For PTX, or a fatbin that has some, it gives an image that stores only that text, unchecked.
// `name` is for messages. Throws FormatError, or ptx::ModuleError for a text that is too large.
Image readAnyModule(std::string_view bytes, const std::string& name);

// The same for a module whose length is not known. It also follows the wrapper in which host code keeps a fatbin.
Image readAnyUnsizedModule(const void* start);

}  // namespace cocl::image
