// Writes fatbins in the layout of nvcc's, so that tests need none of NVIDIA's tools.
#pragma once

#include <lz4.h>
#include <zstd.h>

#include <cstdint>
#include <string>
#include <vector>

namespace cocl::test {

struct FatbinEntry {
  enum Kind : uint8_t { Ptx = 1, MachineCode = 2, LtoIr = 8 };
  enum Flags : uint32_t { Plain = 0, Lz4 = 0x2000, Zstandard = 0x8000, ForOneArchitecture = 0x100000 };

  std::string content;
  uint32_t architecture = 80;
  Flags flags = Plain;
  Kind kind = Ptx;
};

template <class... Numbers>
std::string bytesOf(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

inline std::string compressed(const std::string& bytes, FatbinEntry::Flags method) {
  const int size = static_cast<int>(bytes.size());
  const int room = 2 * size + 128;
  std::string packed(room, '\0');
  packed.resize(method == FatbinEntry::Lz4 ? LZ4_compress_default(bytes.data(), packed.data(), size, room)
                                           : ZSTD_compress(packed.data(), room, bytes.data(), size, 1));
  return packed;
}

inline std::string makeFatbin(const std::vector<FatbinEntry>& entries) {
  std::string body;
  for (const FatbinEntry& entry : entries) {
    const std::string content = entry.content + '\0';
    const bool isPacked = entry.flags == FatbinEntry::Lz4 || entry.flags == FatbinEntry::Zstandard;
    std::string payload = isPacked ? compressed(content, entry.flags) : content;
    const auto packedBytes = static_cast<uint32_t>(isPacked ? payload.size() : 0);
    payload.resize((payload.size() + 7) / 8 * 8);
    const std::string options(16, '\0');
    body += bytesOf(uint16_t{entry.kind}, uint16_t{0x101}, uint32_t{80}, uint64_t{payload.size()}, packedBytes,
                    uint32_t{64}, uint32_t{0x80007}, entry.architecture, uint64_t{0}, uint64_t{entry.flags} | 0x11,
                    uint64_t{0}, uint64_t{isPacked ? content.size() : 0});
    body += options + payload;
  }
  return bytesOf(uint32_t{0xBA55ED50}, uint16_t{1}, uint16_t{16}, uint64_t{body.size()}) + body;
}

}  // namespace cocl::test
