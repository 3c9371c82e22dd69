#include "runtime/program/module_input.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <fstream>

#include "image/any_module.h"
#include "image/ptx/loader.h"
#include "runtime/support/error.h"
#include "runtime/support/files.h"

namespace cocl::runtime {
namespace {

constexpr size_t kSniffedBytes = 4096;

constinit std::atomic<bool> loadedPtx{false};

auto explained(const auto& read) {
  try {
    return read();
  } catch (const ptx::ModuleError& error) {
    const bool isNewer = error.cause == ptx::ModuleError::Cause::NewerVersion;
    fail(isNewer ? cudaErrorUnsupportedPtxVersion : cudaErrorInvalidPtx, text("cannot load PTX: ", error.what()));
  } catch (const image::MachineCodeError& error) {
    fail(cudaErrorNoKernelImageForDevice, error.what());
  } catch (const image::FormatError& error) {
    fail(cudaErrorInvalidKernelImage, error.what());
  }
}

image::Image loaded(image::Image stored) {
  return stored.ptxSources.empty() ? std::move(stored) : linkPtx(stored.ptxSources);
}

}  // namespace

image::Image readImage(std::string_view bytes) { return loaded(readStoredImage(bytes, "")); }

image::Image readImage(const void* unsized) {
  require(unsized != nullptr);
  return loaded(explained([&] { return image::readAnyUnsizedModule(unsized); }));
}

image::Image readImageFile(const char* path) {
  const std::string name = &at(path);
  // A statement of its own, so that the file's bytes are freed before the PTX is read.
  image::Image stored = readStoredImage(readModuleFile(path), name);
  return loaded(std::move(stored));
}

image::Image linkPtx(const std::vector<image::PtxSource>& sources) {
  loadedPtx = true;
  return explained([&] { return ptx::load(sources); });
}

bool hasLoadedPtx() { return loadedPtx; }

image::Image linkFatbins(const void* const* fatbins) {
  std::vector<image::PtxSource> sources;
  for (; *fatbins != nullptr; ++fatbins)
    std::ranges::move(explained([&] { return image::readAnyUnsizedModule(*fatbins); }).ptxSources,
                      std::back_inserter(sources));
  return linkPtx(sources);
}

image::Image readStoredImage(std::string_view bytes, const std::string& name) {
  return explained([&] { return image::readAnyModule(bytes, name); });
}

void checkPtx(const std::vector<image::PtxSource>& sources) {
  for (const image::PtxSource& source : sources) explained([&] { ptx::readModule(source); });
}

std::string readModuleFile(const char* path) {
  std::error_code isNoPlainFile;
  if (const uintmax_t bytes = std::filesystem::file_size(&at(path), isNoPlainFile); !isNoPlainFile) {
    std::string start(kSniffedBytes, '\0');
    std::ifstream(path).read(start.data(), kSniffedBytes);
    if (ptx::isPtx(start)) explained([&] { ptx::requireModuleFits(bytes, path); });
  }
  auto contents = readFile(path);
  require(contents.has_value(), cudaErrorFileNotFound);
  return std::move(*contents);
}

}  // namespace cocl::runtime
