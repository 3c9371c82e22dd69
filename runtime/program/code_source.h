// Where a kernel's OpenCL C comes from: the disk cache, else the translator, else what the image has stored.
#pragma once

#include <optional>

#include "image/image.h"
#include "image/ptx/symbol.h"
#include "image/target.h"
#include "runtime/support/error.h"

namespace cocl::runtime {

// The names of the runtime's own CUDA kernels start with this; see launch/checks.
inline constexpr std::string_view kCheckPrefix = "cocl_check_";

// A kernel of PTX that cannot be launched as it is written. The program may go on with the module's others.
class InvalidKernel : public Error {
 public:
  using Error::Error;
};

// A value that keeps its image alive, so any thread may use a copy at any time.
class CodeSource {
 public:
  CodeSource(std::shared_ptr<const image::Image> image, const image::Kernel& kernel)
      : image_(std::move(image)), kernel_(&kernel) {}

  [[nodiscard]] const image::Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] const image::Image& image() const { return *image_; }
  // Demangled.
  [[nodiscard]] std::string name() const;

  // Throws, with the cause, if there is no way to get it. Only an old image may have no code for the facts.
  [[nodiscard]] std::optional<image::KernelCode> codeFor(const image::Target& target,
                                                         const image::LaunchFacts& facts) const;
  // The same, but only if it takes no translation.
  [[nodiscard]] std::optional<image::KernelCode> readyCodeFor(const image::Target& target,
                                                              const image::LaunchFacts& facts) const;

 private:
  // Empty unless the module is PTX.
  [[nodiscard]] ptx::Excerpt excerpt() const;
  [[nodiscard]] std::string cacheKey(const image::Target& target, const image::LaunchFacts& facts) const;
  [[nodiscard]] std::optional<image::KernelCode> load(const std::string& key) const;

  std::shared_ptr<const image::Image> image_;
  const image::Kernel* kernel_;
};

// A target that loops over threads is told the block of every launch, but most kernels make no use of it. Their code is
// kept under the facts without the block, and serves all blocks.
image::LaunchFacts withoutOptionalBlock(image::LaunchFacts facts);
inline bool servesAnyBlock(const image::KernelCode& code) {
  return code.block[0] == 0 && code.workGroup != image::WorkGroup::OneItem &&
         code.workGroup != image::WorkGroup::Folded;
}

}  // namespace cocl::runtime
