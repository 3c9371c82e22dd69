// The translator's work at a kernel's first launch: stored bitcode in, OpenCL C out. It includes no LLVM header.
#pragma once

#include <iosfwd>
#include <memory>

#include "image/ptx/symbol.h"
#include "translator/translate.h"

namespace cocl {

// A file of the device library is missing or damaged.
class LibraryError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Lowers the kernels of one image. Besides LibraryError it throws image::FormatError for a damaged image, and
// std::logic_error for a fault of cocl's: the user's mistakes were reported at compile time.
class Lowering {
 public:
  // Of the options it reads the library's folder, and the switches that print to `trace`.
  Lowering(const image::Bitcode& bitcode, const image::Bitcode& deviceLibrary, TranslateOptions options,
           std::ostream& trace);
  // For a kernel of PTX. Nothing has checked that yet, so `lower` throws ptx::ModuleError for the user's mistakes.
  Lowering(ptx::Excerpt excerpt, TranslateOptions options, std::ostream& trace);
  ~Lowering();

  image::KernelCode lower(const std::string& kernel, const image::Target& target, const image::LaunchFacts& facts);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace cocl
