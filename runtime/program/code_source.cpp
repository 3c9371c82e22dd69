#include "runtime/program/code_source.h"

#include <cxxabi.h>

#include <chrono>

#include "image/printed_image.h"
#include "image/ptx/program.h"
#include "runtime/device/program.h"
#include "runtime/program/stored_code.h"
#include "runtime/program/translator_process.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

using image::KernelCode;
using image::LaunchFacts;
using image::Target;

cudaError_t errorFor(image::Outcome outcome) {
  switch (outcome) {
    case image::Outcome::DamagedImage: return cudaErrorInvalidKernelImage;
    case image::Outcome::BrokenInstallation: return cudaErrorJitCompilerNotFound;
    case image::Outcome::OutOfMemory: return cudaErrorMemoryAllocation;
    default: return cudaErrorInvalidPtx;
  }
}

// Where a function stands in its module matters only to messages, and those are not cached.
std::string keyOf(ptx::Excerpt excerpt) {
  for (ptx::Symbol& symbol : excerpt.symbols) {
    symbol.file.clear();
    symbol.line = 0;
  }
  return image::encode(excerpt);
}

std::string spelled(const Target& target, const LaunchFacts& facts) {
  const std::string launch = toText(facts);
  return text("portable", toText(target).empty() ? "" : "+", toText(target), launch.empty() ? "" : " and the launch ",
              launch);
}

}  // namespace

LaunchFacts withoutOptionalBlock(LaunchFacts facts) {
  if (!facts.fixesBlock) facts.block = {};
  return facts;
}

std::string CodeSource::name() const {
  const std::string& symbol = kernel_->name;
  char* demangled = symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr;
  std::string result = demangled != nullptr ? demangled : symbol;
  std::free(demangled);
  return result;
}

ptx::Excerpt CodeSource::excerpt() const {
  return image_->program ? image_->program->excerptFor(kernel_->name) : ptx::Excerpt();
}

std::string CodeSource::cacheKey(const Target& target, const LaunchFacts& facts) const {
  const std::string code = image_->program ? keyOf(excerpt()) : image_->bitcode.digest;
  return text("code\n", image::kTranslatorIdentity, "\n", code, "\n", image_->deviceLibrary.digest, "\n", kernel_->name,
              "\n", toText(target), "\n", toText(facts));
}

std::optional<KernelCode> CodeSource::load(const std::string& key) const {
  const std::optional<std::string> value = userCache().load(key);
  if (!value) return std::nullopt;
  try {
    KernelCode code;
    image::decode(*value, code);
    image::validate(code, *kernel_);
    return code;
  } catch (const image::FormatError&) {
    return std::nullopt;
  }
}

std::optional<KernelCode> CodeSource::readyCodeFor(const Target& target, const LaunchFacts& facts) const {
  try {
    if (kernel_->printed) {
      const std::optional<KernelCode> code = image::adaptPrintedCode(*kernel_->printed, target, facts);
      return code ? std::optional(withWideFences(*code, target)) : std::nullopt;
    }
  } catch (const image::FormatError& error) {
    fail(cudaErrorInvalidKernelImage, text("kernel ", name(), ": ", error.what()));
  }
  if (const LaunchFacts general = withoutOptionalBlock(facts); general != facts) {
    if (auto code = load(cacheKey(target, general)); code && servesAnyBlock(*code)) return code;
  }
  return load(cacheKey(target, facts));
}

std::optional<KernelCode> CodeSource::codeFor(const Target& target, const LaunchFacts& facts) const {
  if (auto code = readyCodeFor(target, facts); code || kernel_->printed) return code;
  const auto start = std::chrono::steady_clock::now();
  image::Reply reply = askTranslator({.identity = image::kTranslatorIdentity,
                                      .bitcode = image_->bitcode,
                                      .deviceLibrary = image_->deviceLibrary,
                                      .excerpt = excerpt(),
                                      .kernel = kernel_->name,
                                      .target = toText(target),
                                      .facts = toText(facts)});
  if (reply.outcome == image::Outcome::InvalidPtx)
    throw InvalidKernel(cudaErrorInvalidPtx, text("kernel ", name(), " cannot be translated: ", reply.cause));
  if (reply.outcome != image::Outcome::Lowered) {
    if (auto stored = findStoredCode(*kernel_, target, facts)) {
      if (logging()) say(text("kernel ", name(), " runs its stored code: ", reply.cause));
      return stored;
    }
    const std::string unserved =
        kernel_->stored.empty() ? "" : text("; and none of its stored code is for the target ", spelled(target, facts));
    fail(errorFor(reply.outcome), text("kernel ", name(), " cannot be translated: ", reply.cause, unserved));
  }
  try {
    image::validate(reply.code, *kernel_);
  } catch (const image::FormatError& error) {
    fail(cudaErrorInvalidKernelImage, text("kernel ", name(), " cannot be translated: ", error.what()));
  }
  if (logging()) {
    const auto taken = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    say(text("translated kernel ", name(), " in ", taken.count(), " ms for the target ", spelled(target, facts)));
  }
  userCache().store(cacheKey(target, servesAnyBlock(reply.code) ? withoutOptionalBlock(facts) : facts),
                    image::encode(reply.code));
  return std::move(reply.code);
}

}  // namespace cocl::runtime
