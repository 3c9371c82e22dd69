// Stands in for libFuzzer's main: runs a target on each named file.
#include "test/fuzz/fuzz.h"

int main(int argc, char** argv) {
  cocl::fuzz::expect(argc > 1, "no inputs");
  for (int i = 1; i < argc; ++i) {
    const std::string input = cocl::fuzz::load(argv[i]);
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(input.data()), input.size());
  }
}
