// Any command line must become options or a message. The input has an argument on each line; what follows a form feed
// is the options file `f`.
#include <algorithm>

#include "test/fuzz/fuzz.h"
#include "translator/driver/options/options.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"

using namespace cocl::driver;
using namespace cocl::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string input(data, data + size);
  std::ranges::replace(input, '/', '_');  // so that it names no file outside its own folder
  const size_t end = std::min(input.find('\f'), input.size());
  const Path start = std::filesystem::current_path();
  std::filesystem::current_path(temporaryFolder());
  save("f", input.substr(end));
  try {
    const Options options = parseCommandLine(split(input.substr(0, end), '\n'));
    const auto isChosen = [&](const Architecture& listed) { return listed.number == options.architecture().number; };
    expect(options.architectures.empty() || std::ranges::any_of(options.architectures, isChosen),
           "the architecture is not one of those asked for");
    expect(splitWords(shellLine(options.hostOptions)) == options.hostOptions, "quoting changed the host's options");
  } catch (const Error& error) {
    expect(*error.what() != '\0', "an error has no message");
  }
  std::filesystem::current_path(start);
  return 0;
}
