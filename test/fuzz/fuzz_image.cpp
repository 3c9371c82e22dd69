// Any bytes must become a message, or an image that survives being written and read.
#include <algorithm>
#include <cstring>

#include "image/image.h"
#include "image/printed_image.h"
#include "test/fuzz/fuzz.h"

using namespace cocl;
using cocl::fuzz::expect;

namespace {

template <class Read>
std::optional<image::Image> attempt(Read read) {
  try {
    return read();
  } catch (const image::FormatError&) {
    return std::nullopt;
  }
}

void check(const std::string& bytes) {
  const auto sized = attempt([&] { return image::read(bytes); });
  if (sized &&
      std::ranges::any_of(sized->kernels, [](const image::Kernel& kernel) { return kernel.printed != nullptr; })) {
    const image::LaunchFacts facts = image::parseLaunchFacts("block=1x8+flattens-block+guarded");
    for (const image::Kernel& kernel : sized->kernels) {
      attempt(
          [&] { return image::adaptPrintedCode(*kernel.printed, image::offlineTarget("cpu"), facts), image::Image(); });
    }
    return;
  }
  if (sized) expect(image::read(image::write(*sized)) == *sized, "writing changed the image");

  // With nothing after the NUL, so that reading past it is caught.
  const std::vector<char> text(bytes.c_str(), bytes.c_str() + std::strlen(bytes.c_str()) + 1);
  const auto unsized = attempt([&] { return image::readUnsized(text.data()); });
  if (unsized) expect(unsized == sized, "the two readers disagree");
}

// No fuzzer would guess the checksum.
std::string withHeader(const std::string& body, uint32_t version) {
  uint64_t checksum = 0xcbf29ce484222325;
  for (const uint8_t byte : body) checksum = (checksum ^ byte) * 0x100000001b3;
  return "// cocl module image " + std::to_string(version) + " " + std::to_string(body.size()) + " " +
         std::to_string(checksum) + " \n" + body;
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string input(data, data + size);
  check(input);
  for (uint32_t version = 1; version <= image::kVersion; ++version) check(withHeader(input, version));
  return 0;
}
