// Any text must become valid IR or a message.
#include "test/fuzz/fuzz.h"
#include "test/ptx/lower_text.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const cocl::ptx::Lowered lowered = cocl::ptx::lowerText({data, data + size});
  cocl::fuzz::expect(lowered.problems.empty(), lowered.problems);
  return 0;
}
