#include "image/any_module.h"

#include <cstring>

#include "image/fatbin.h"
#include "image/ptx/declarations.h"
#include "image/ptx/module_reader.h"

namespace cocl::image {
namespace {

constexpr size_t kMagicBytes = 4;
constexpr size_t kLongestMagic = 32;
constexpr std::string_view kElfMagic = "\177ELF";
constexpr std::string_view kWrapperMagic = "\xB1\x43\x62\x46";

struct Wrapper {
  uint32_t magic;
  uint32_t version;
  const void* module;
};

[[noreturn]] void refuseMachineCode(const std::string& container) {
  throw MachineCodeError("the module is an NVIDIA " + container +
                         ", which only NVIDIA's GPUs run; give cocl its PTX, or build it from its source with cocl");
}

Image imageOfText(std::string text, const std::string& name) {
  Image image;
  image.ptxSources.push_back({.name = name, .text = std::move(text)});
  return image;
}

}  // namespace

Image readAnyModule(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with(kElfMagic)) refuseMachineCode("cubin");
  if (isFatbin(bytes)) {
    const std::optional<std::string> text = ptxOfFatbin(bytes, ptx::kMostModuleBytes);
    if (!text) refuseMachineCode("fatbin without PTX");
    return imageOfText(text->substr(0, text->find('\0')), name);
  }
  if (isImage(bytes)) return read(bytes);
  if (!ptx::isPtx(bytes)) throw FormatError("not a cocl module image, PTX or a fatbin");
  const std::string_view text = bytes.substr(0, bytes.substr(0, ptx::kMostModuleBytes + 1).find('\0'));
  ptx::requireModuleFits(text.size(), name);
  return imageOfText(std::string(text), name);
}

Image readAnyUnsizedModule(const void* start) {
  const auto magicAt = [](const void* bytes) {
    return std::string_view(static_cast<const char*>(bytes), strnlen(static_cast<const char*>(bytes), kMagicBytes));
  };
  if (magicAt(start) == kWrapperMagic) start = static_cast<const Wrapper*>(start)->module;
  if (start == nullptr) throw FormatError("the wrapper of a fatbin holds none");
  if (isFatbin(magicAt(start))) return readAnyModule(fatbinAt(start), "");
  const auto* text = static_cast<const char*>(start);
  // An image says how long it is, so it need not end in a NUL byte.
  if (isImage({text, strnlen(text, kLongestMagic)})) return readUnsized(text);
  return readAnyModule({text, strnlen(text, ptx::kMostModuleBytes + 1)}, "");
}

}  // namespace cocl::image
