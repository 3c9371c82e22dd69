#include "runtime/launch/checks/runner.h"

#include <cstdio>

#include "runtime/launch/launch.h"
#include "runtime/program/module.h"
#include "runtime/stream/allocate.h"
#include "runtime/stream/context.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/files.h"
#include "runtime/support/installation.h"

namespace cocl::runtime::checks {
namespace {

class OwnContext {
 public:
  explicit OwnContext(Device& device) : context(createContext(device, 0)) {}
  OwnContext(const OwnContext&) = delete;
  OwnContext& operator=(const OwnContext&) = delete;
  ~OwnContext() {
    context.reset();
    context.destroyed = true;
  }

  template <class T>
  Address holding(Address memory, const std::vector<T>& values) {
    copy(memory, addressOf(values.data()), std::span(values).size_bytes());
    return memory;
  }
  void copy(Address to, Address from, size_t bytes) {
    context.legacyStream().submitAndWait(makeCopy(to, from, bytes, Direction(cudaMemcpyDefault)));
  }

  Context& context;
};

std::shared_ptr<Module> loadKernels() {
  const std::string path = libraryFolder() / "cocl" / "translator" / "checks.image";
  const std::optional<std::string> bytes = readFile(path);
  if (!bytes) fail(cudaErrorJitCompilerNotFound, text("cannot read ", path));
  return std::make_shared<Module>(readImage(*bytes));
}

// A table of pointers to the threads' inputs, in each kind of memory.
Address inputsElsewhere(OwnContext& own, uint32_t threads) {
  // So large an allocation shares no buffer with the kernel's arguments.
  constexpr size_t kApart = 35 * kMiB;
  std::vector<uint32_t> inputs(threads);
  for (uint32_t thread = 0; thread < threads; ++thread) inputs[thread] = inputOf(thread);
  const size_t bytes = std::span(inputs).size_bytes();
  const std::vector table{own.holding(allocateDevice(own.context, kApart), inputs),
                          own.holding(allocatePinned(own.context, bytes, 0), inputs),
                          own.holding(allocateManaged(own.context, bytes, cudaMemAttachGlobal), inputs)};
  return own.holding(allocateDevice(own.context, std::span(table).size_bytes()), table);
}

std::string hexadecimal(uint32_t word) {
  std::array<char, 11> digits{};
  std::snprintf(digits.data(), digits.size(), "0x%08x", word);
  return digits.data();
}

}  // namespace

std::vector<Words> run(Device& device, const Check& check, const image::Target& target) {
  const std::shared_ptr<Function> function = loadKernels()->function(text(kCheckPrefix, check.kernel));
  if (!function) fail(cudaErrorJitCompilerNotFound, "the kernels of cocl's checks are of another release");
  function->plannerOn(device).retarget(target);

  OwnContext own(device);
  std::vector<Words> words(check.threads());
  const size_t bytes = std::span(words).size_bytes();
  Address out = own.holding(allocateDevice(own.context, bytes), words);
  Address elsewhere = check.subject == Subject::Basics ? inputsElsewhere(own, check.threads()) : 0;
  std::array<void*, 2> parameters{&out, &elsewhere};
  own.context.legacyStream().submit(
      makeLaunch(device, function, check.blocks, {check.block[0], check.block[1]}, 0, parameters.data()));
  own.copy(addressOf(words.data()), out, bytes);
  return words;
}

std::string differenceOf(const std::vector<Words>& got, const std::vector<Words>& wanted) {
  for (size_t thread = 0; thread < got.size(); ++thread) {
    const auto [wrong, right] = std::ranges::mismatch(got[thread], wanted[thread]);
    if (wrong == got[thread].end()) continue;
    return text("word ", wrong - got[thread].begin(), " of thread ", thread, " is ", hexadecimal(*wrong), ", not ",
                hexadecimal(*right));
  }
  return {};
}

}  // namespace cocl::runtime::checks
