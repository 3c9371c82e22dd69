// NVIDIA does not document the format. The fields here are those that differ between the files that nvcc writes.
#include "image/fatbin.h"

#include <lz4.h>
#include <zstd.h>

#include <limits>
#include <tuple>

namespace cocl::image {
namespace {

constexpr uint32_t kMagic = 0xBA55ED50;
constexpr uint16_t kFatbinVersion = 1;
// The newest architecture whose instructions cocl has in full.
constexpr uint32_t kBestArchitecture = 80;
// No process can hold more, so a header that claims more is damaged.
constexpr uint64_t kAddressSpaceBytes = uint64_t{1} << 47;

struct Header {
  uint32_t magic;
  uint16_t version;
  uint16_t headerBytes;
  uint64_t entriesBytes;
};

// The entry's name and options may follow, up to `headerBytes`.
struct EntryHeader {
  uint16_t kind;
  uint16_t version;
  uint32_t headerBytes;
  uint64_t payloadBytes;  // with padding
  uint32_t packedBytes;   // 0 unless the payload is compressed
  uint32_t optionsOffset;
  uint32_t codeVersion;
  uint32_t architecture;
  uint32_t nameOffset;
  uint32_t nameBytes;
  uint64_t flags;
  uint64_t reserved;
  uint64_t unpackedBytes;
};
static_assert(sizeof(Header) == 16 && sizeof(EntryHeader) == 64);

constexpr uint16_t kPtxKind = 1;
constexpr uint64_t kLz4 = 0x2000;
constexpr uint64_t kZstandard = 0x8000;
constexpr uint64_t kSpecificArchitecture = 0x300000;  // as sm_90a and sm_100f

struct Entry {
  EntryHeader header;
  std::string_view payload;
};

void require(bool holds, const char* otherwise) {
  if (!holds) throw FormatError(std::string("damaged fatbin: ") + otherwise);
}

std::string_view take(std::string_view& rest, uint64_t count) {
  require(count <= rest.size(), "it is cut short");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

// A fatbin in a file or in an array of chars need not be aligned.
template <class Record>
Record peek(std::string_view bytes) {
  require(bytes.size() >= sizeof(Record), "it is cut short");
  Record record;
  bytes.copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

Header headerOf(std::string_view bytes) {
  require(isFatbin(bytes), "it does not start as one");
  const auto header = peek<Header>(bytes);
  if (header.version != kFatbinVersion) {
    throw FormatError("the fatbin has version " + std::to_string(header.version) + ", and only version 1 is known");
  }
  require(header.headerBytes >= sizeof(Header), "its header is too short");
  require(header.entriesBytes < kAddressSpaceBytes, "its length is impossible");
  return header;
}

Entry takeEntry(std::string_view& rest) {
  const auto header = peek<EntryHeader>(rest);
  require(header.headerBytes >= sizeof(EntryHeader), "an entry's header is too short");
  take(rest, header.headerBytes);
  return {header, take(rest, header.payloadBytes)};
}

// The lower, the likelier that cocl has all the entry's instructions, and that they are the fastest.
auto rank(const EntryHeader& entry) {
  const bool isNewer = entry.architecture > kBestArchitecture;
  return std::tuple(isNewer, isNewer ? entry.architecture : kBestArchitecture - entry.architecture,
                    (entry.flags & kSpecificArchitecture) != 0);
}

bool unpackLz4(std::string_view packed, std::string& text) {
  constexpr size_t kMostBytes = std::numeric_limits<int>::max();
  if (packed.size() > kMostBytes || text.size() > kMostBytes) return false;
  const int bytes = static_cast<int>(text.size());
  return LZ4_decompress_safe(packed.data(), text.data(), static_cast<int>(packed.size()), bytes) == bytes;
}

bool unpackZstandard(std::string_view packed, std::string& text) {
  return ZSTD_decompress(text.data(), text.size(), packed.data(), packed.size()) == text.size();
}

std::string textOf(const Entry& entry, size_t mostBytes) {
  const EntryHeader& header = entry.header;
  const uint64_t compression = header.flags & (kLz4 | kZstandard);
  const uint64_t bytes = compression != 0 ? header.unpackedBytes : entry.payload.size();
  if (bytes > mostBytes) {
    throw FormatError("the fatbin's PTX has " + std::to_string(bytes) + " bytes, and the limit is " +
                      std::to_string(mostBytes));
  }
  if (compression == 0) {
    if (header.packedBytes != 0) throw FormatError("the fatbin's PTX is compressed by an unknown method");
    return std::string(entry.payload);
  }
  require(header.packedBytes <= entry.payload.size(), "its compressed PTX is longer than its entry");
  const std::string_view packed = entry.payload.substr(0, header.packedBytes);
  std::string text(bytes, '\0');
  require(compression == kLz4 ? unpackLz4(packed, text) : unpackZstandard(packed, text),
          "its PTX cannot be decompressed");
  return text;
}

}  // namespace

bool isFatbin(std::string_view start) { return start.size() >= sizeof kMagic && peek<uint32_t>(start) == kMagic; }

std::string_view fatbinAt(const void* unsized) {
  const auto* bytes = static_cast<const char*>(unsized);
  const Header header = headerOf({bytes, sizeof(Header)});
  return {bytes, header.headerBytes + header.entriesBytes};
}

std::optional<std::string> ptxOfFatbin(std::string_view bytes, size_t mostBytes) {
  const Header header = headerOf(bytes);
  take(bytes, header.headerBytes);
  std::optional<Entry> best;
  for (std::string_view rest = take(bytes, header.entriesBytes); !rest.empty();) {
    const Entry entry = takeEntry(rest);
    if (entry.header.kind == kPtxKind && (!best || rank(entry.header) < rank(best->header))) best = entry;
  }
  if (!best) return std::nullopt;
  std::string text = textOf(*best, mostBytes);
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

}  // namespace cocl::image
