// Whatever an entry of the kernel cache holds, loading it is a miss unless storing the result writes that very entry.
#include "runtime/device/kernel_cache.h"
#include "test/fuzz/fuzz.h"

using namespace cocl::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const cocl::runtime::KernelCache cache(temporaryFolder(), UINT64_MAX);
  const std::string input(data, data + size), key = "key";
  cache.store(key, input);
  expect(cache.load(key) == input, "a value did not come back");

  const std::filesystem::path entry = *std::filesystem::directory_iterator(temporaryFolder());
  const std::string checksummed = std::to_string(std::hash<std::string>{}(input)) + "\n" + input;
  for (const std::string& bytes : {input, checksummed}) {
    save(entry, bytes);
    if (const auto value = cache.load(key)) {
      cache.store(key, *value);
      expect(load(entry) == bytes, "a damaged entry was used");
    }
  }
  return 0;
}
