// An image is a line `// cocl module image VERSION BYTES CHECKSUM` and a body of BYTES bytes; see encoding.h. The body
// is the architecture and then sections, each a tag and a string. A reader skips a section whose tag it does not know.
#include "image/image.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "image/encoding.h"
#include "image/kernel_abi.h"
#include "image/printed_image.h"

namespace cocl::image {
namespace {

constexpr std::string_view kMagic = "// cocl module image ";
constexpr size_t kLongestHeader = kMagic.size() + 64;
constexpr uint32_t kFirstVersionWithSections = 3;

void forEachSection(Is<Image> auto& image, const auto& visit) {
  visit("variables", image.writableBytes, image.constantBytes, image.segmentAlignment, image.variables);
  visit("kernels", image.kernels);
  visit("bitcode", image.bitcode);
  visit("library", image.deviceLibrary);
  visit("relocatable", image.relocatable, image.needsLink);
  visit("ptx", image.ptxSources);
}

Image readSections(std::string_view body) {
  Image image;
  Reader reader(body);
  reader(image.architecture);
  while (!reader.rest().empty()) {
    std::string tag;
    reader(tag);
    const std::string_view contents = reader.takeString();
    forEachSection(image, [&](std::string_view known, auto&... values) {
      if (tag != known) return;
      ((values = {}), ...);
      decode(contents, values...);
    });
  }
  return image;
}

struct Header {
  uint32_t version = 0;
  size_t length = 0;
  uint64_t bodyBytes = 0;
  uint64_t checksum = 0;
};

Header readHeader(std::string_view bytes) {
  if (!isImage(bytes)) throw FormatError("not a cocl module image");
  Reader reader(bytes.substr(kMagic.size()));
  uint32_t version = 0;
  reader(version);
  if (version == 0 || version > kVersion) {
    throw FormatError("module image has format version " + std::to_string(version) + ", and this libcocl reads up to " +
                      std::to_string(kVersion));
  }
  Header header;
  header.version = version;
  reader(header.bodyBytes, header.checksum);
  reader.take(1);
  header.length = bytes.size() - reader.rest().size();
  return header;
}

bool fits(uint64_t offset, uint64_t size, uint64_t total) { return offset <= total && size <= total - offset; }

void validate(const Kernel& kernel) {
  for (const Parameter& parameter : kernel.parameters) {
    require(fits(parameter.offset, parameter.size, kMaxParameterBytes), "a parameter is out of bounds");
  }
  for (const StoredCode& stored : kernel.stored) validate(stored.code, kernel);
}

void validate(const Image& image) {
  require(std::has_single_bit(image.segmentAlignment) && image.segmentAlignment >= kLeastSegmentAlignment,
          "an alignment is malformed");
  for (const Variable& variable : image.variables) {
    const uint64_t total = variable.segment == Segment::Writable ? image.writableBytes : image.constantBytes;
    require(fits(variable.offset, variable.size, total) && variable.initializer.size() <= variable.size,
            "a variable is out of bounds");
    for (const Relocation& relocation : variable.relocations) {
      require(fits(relocation.offset, sizeof(uint64_t), variable.size), "a relocation is out of bounds");
    }
  }
  for (const Kernel& kernel : image.kernels) validate(kernel);
}

}  // namespace

void validate(const KernelCode& code, const Kernel& kernel) {
  for (const Argument& argument : code.arguments) {
    const auto requireWithin = [&](uint64_t size, uint64_t total) {
      require(fits(argument.offset, size, total), "an argument is out of bounds");
    };
    switch (argument.kind) {
      case ArgumentKind::Integer:
      case ArgumentKind::Bound:
        require(argument.size <= sizeof(uint64_t), "an integer argument is too wide");
        [[fallthrough]];
      case ArgumentKind::Value: requireWithin(argument.size, kernel.parameterBytes()); break;
      case ArgumentKind::Pointer: requireWithin(sizeof(uint64_t), kernel.parameterBytes()); break;
      case ArgumentKind::LaunchShape: requireWithin(argument.size, sizeof(kernel_abi::LaunchShape)); break;
      default: break;
    }
  }
}

uint32_t Kernel::parameterBytes() const {
  uint32_t end = 0;
  for (const Parameter& parameter : parameters) end = std::max(end, parameter.offset + parameter.size);
  return end;
}

uint64_t checksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

bool isImage(std::string_view bytes) { return bytes.starts_with(kMagic); }

std::string write(const Image& image) {
  std::string body = encode(image.architecture);
  forEachSection(image, [&](const std::string& tag, const auto&... values) { body += encode(tag, encode(values...)); });
  return std::string(kMagic) + encode(kVersion, body.size(), checksum(body)) + '\n' + body;
}

Image read(std::string_view bytes) {
  const Header header = readHeader(bytes);
  const std::string_view body = Reader(bytes.substr(header.length)).take(header.bodyBytes);
  require(checksum(body) == header.checksum, "its checksum does not match");
  Image image =
      header.version < kFirstVersionWithSections ? readPrintedImage(body, header.version) : readSections(body);
  validate(image);
  return image;
}

Image readUnsized(const char* bytes) {
  const Header header = readHeader({bytes, strnlen(bytes, kLongestHeader)});
  return read({bytes, header.length + strnlen(bytes + header.length, header.bodyBytes)});
}

uint32_t peekArchitecture(const char* bytes) {
  try {
    const char* body = bytes + readHeader({bytes, strnlen(bytes, kLongestHeader)}).length;
    uint32_t architecture = 0;
    Reader({body, strnlen(body, kLongestHeader)})(architecture);
    return architecture;
  } catch (const FormatError&) {
    return 0;
  }
}

}  // namespace cocl::image
