// An image is a line `// cocl module image VERSION BYTES CHECKSUM` and a body of BYTES bytes. In the body a number is
// decimal and ends with a space; a list or string is its length and then its elements; raw bytes are hexadecimal.
#include "image/image.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <concepts>
#include <cstring>
#include <limits>
#include <type_traits>

namespace cocl::image {
namespace {

constexpr std::string_view kMagic = "// cocl module image ";
constexpr size_t kLongestHeader = kMagic.size() + 64;
constexpr std::string_view kHexDigits = "0123456789abcdef";

template <class T, class Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// Each record's fields, in order, for both directions.
void fields(auto& io, Is<Argument> auto& r) { io(r.kind, r.offset, r.size); }
void fields(auto& io, Is<KernelCode> auto& r) {
  io(r.profile, r.entry, r.source, r.arguments, r.needs, r.canSpill, r.canRestrict, r.arrayBytes, r.threadBytes);
  if (io.version >= 2) io(r.stacks);
}
void fields(auto& io, Is<Parameter> auto& r) { io(r.offset, r.size); }
void fields(auto& io, Is<Kernel> auto& r) {
  io(r.name, r.address, r.parameters, r.staticSharedBytes, r.maxThreads, r.minBlocks, r.code);
}
void fields(auto& io, Is<Relocation> auto& r) { io(r.offset, r.target, r.addend); }
void fields(auto& io, Is<Variable> auto& r) {
  io(r.name, r.segment, r.offset, r.size, r.managed, r.initializer, r.relocations);
}
void fields(auto& io, Is<Image> auto& r) {
  io(r.architecture, r.writableBytes, r.constantBytes, r.variables, r.kernels);
  if (io.version >= 2) io(r.segmentAlignment);
}

constexpr uint64_t largest(ArgumentKind /*tag*/) { return static_cast<uint64_t>(ArgumentKind::DeviceTable); }
constexpr uint64_t largest(Profile /*tag*/) { return kProfileNames.size() - 1; }
constexpr uint64_t largest(Segment /*tag*/) { return static_cast<uint64_t>(Segment::Constant); }
template <std::integral T>
constexpr uint64_t largest(T /*tag*/) {
  return std::numeric_limits<T>::max();
}

// FNV-1a.
uint64_t checksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw FormatError(std::string("damaged module image: ") + otherwise);
}

class Writer {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  [[nodiscard]] const std::string& text() const { return text_; }

  const uint32_t version = kVersion;

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      text_ += std::to_string(static_cast<uint64_t>(value)) + ' ';
    } else {
      fields(*this, value);
    }
  }
  void put(const std::string& value) {
    put(value.size());
    text_ += value + '\n';
  }
  void put(const std::vector<uint8_t>& bytes) {
    std::string hex;
    for (const uint8_t byte : bytes) hex += {kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    put(hex);
  }
  template <class T>
  void put(const std::vector<T>& values) {
    put(values.size());
    for (const T& value : values) put(value);
  }

  std::string text_;
};

class Reader {
 public:
  explicit Reader(std::string_view text, uint32_t formatVersion = kVersion) : version(formatVersion), rest_(text) {}
  void operator()(auto&... values) { (get(values), ...); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take(uint64_t count) {
    require(count <= rest_.size(), "it is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  const uint32_t version;

 private:
  uint64_t number(uint64_t limit) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    require(error == std::errc() && value <= limit, "a number is missing or out of range");
    take(end - rest_.data());
    require(take(1) == " ", "a number is malformed");
    return value;
  }
  template <class T>
  void get(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(number(largest(T{})));
    } else {
      fields(*this, value);
    }
  }
  void get(std::string& value) {
    value = take(number(rest_.size()));
    take(1);
  }
  void get(std::vector<uint8_t>& bytes) {
    std::string hex;
    get(hex);
    require(hex.size() % 2 == 0, "an initializer is malformed");
    for (size_t at = 0; at < hex.size(); at += 2) {
      const size_t high = kHexDigits.find(hex[at]);
      const size_t low = kHexDigits.find(hex[at + 1]);
      require(high < 16 && low < 16, "an initializer is malformed");
      bytes.push_back(static_cast<uint8_t>(high << 4 | low));
    }
  }
  template <class T>
  void get(std::vector<T>& values) {
    for (uint64_t count = number(rest_.size()); count > 0; --count) get(values.emplace_back());
  }

  std::string_view rest_;
};

struct Header {
  uint32_t version = 0;
  size_t length = 0;
  uint64_t bodyBytes = 0;
  uint64_t checksum = 0;
};

Header readHeader(std::string_view bytes) {
  if (!bytes.starts_with(kMagic)) throw FormatError("not a cocl module image");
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
  require(!kernel.code.empty() && kernel.code.front().profile == Profile::Portable, "a kernel has no portable code");
  for (const Parameter& parameter : kernel.parameters) {
    require(fits(parameter.offset, parameter.size, kMaxParameterBytes), "a parameter is out of bounds");
  }
  for (const KernelCode& code : kernel.code) {
    for (const Argument& argument : code.arguments) {
      const bool isInteger = argument.kind == ArgumentKind::Integer;
      if (!isInteger && argument.kind != ArgumentKind::Value && argument.kind != ArgumentKind::Pointer) continue;
      require(!isInteger || argument.size <= sizeof(uint64_t), "an integer argument is too wide");
      const uint64_t size = argument.kind == ArgumentKind::Pointer ? sizeof(uint64_t) : argument.size;
      require(fits(argument.offset, size, kernel.parameterBytes()), "an argument is out of bounds");
    }
  }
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

std::optional<Profile> profileNamed(std::string_view name) {
  const auto* found = std::ranges::find(kProfileNames, name);
  if (found == kProfileNames.end()) return std::nullopt;
  return static_cast<Profile>(found - kProfileNames.begin());
}

bool KernelCode::takes(ArgumentKind kind) const {
  return std::ranges::find(arguments, kind, &Argument::kind) != arguments.end();
}

const KernelCode& Kernel::codeFor(Profile profile) const {
  const auto found = std::ranges::find(code, profile, &KernelCode::profile);
  if (found != code.end()) return *found;
  return profile == Profile::Portable ? code.front() : codeFor(fallbackOf(profile));
}

uint32_t Kernel::parameterBytes() const {
  uint32_t end = 0;
  for (const Parameter& parameter : parameters) end = std::max(end, parameter.offset + parameter.size);
  return end;
}

std::string write(const Image& image) {
  Writer body;
  body(image);
  Writer header;
  header(kVersion, body.text().size(), checksum(body.text()));
  return std::string(kMagic) + header.text() + '\n' + body.text();
}

Image read(std::string_view bytes) {
  const Header header = readHeader(bytes);
  const std::string_view body = Reader(bytes.substr(header.length)).take(header.bodyBytes);
  require(checksum(body) == header.checksum, "its checksum does not match");
  Image image;
  Reader reader(body, header.version);
  reader(image);
  require(reader.rest().empty(), "it has surplus bytes");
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
