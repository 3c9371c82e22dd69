// Any bytes must become a message, no PTX, or a text within the limit.
#include "image/fatbin.h"
#include "test/fuzz/fuzz.h"

using namespace cocl;
using cocl::fuzz::expect;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr size_t kLimit = 1 << 16;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  std::optional<std::string> text;
  try {
    text = image::ptxOfFatbin(bytes, kLimit);
  } catch (const image::FormatError&) {
    return 0;
  }
  expect(!text || (text->size() <= kLimit && !text->ends_with('\0')), "the text is too long, or padded");
  const std::string_view unsized = image::fatbinAt(data);
  expect(unsized.size() <= size && image::ptxOfFatbin(unsized, kLimit) == text, "the two readers disagree");
  return 0;
}
