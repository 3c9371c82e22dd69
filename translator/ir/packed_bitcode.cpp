#include "translator/ir/packed_bitcode.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>

namespace cocl {
namespace {

std::string digestOf(const image::Bitcode& bitcode) {
  BLAKE3 hasher;
  hasher.update(utostr(bitcode.unpackedBytes) + " ");
  hasher.update(bitcode.packed);
  return toHex(hasher.final(), true);
}

void requireSound(Error error) {
  if (error) throw image::FormatError("damaged module image: " + toString(std::move(error)));
}

}  // namespace

image::Bitcode pack(const Module& module) {
  SmallVector<char, 0> bytes;
  raw_svector_ostream out(bytes);
  WriteBitcodeToFile(module, out);
  SmallVector<uint8_t, 0> compressed;
  compression::zstd::compress(arrayRefFromStringRef(out.str()), compressed, compression::zstd::DefaultCompression);
  image::Bitcode bitcode{.unpackedBytes = bytes.size(), .packed = encodeBase64(compressed)};
  bitcode.digest = digestOf(bitcode);
  return bitcode;
}

std::unique_ptr<Module> unpack(const image::Bitcode& bitcode, LLVMContext& context) {
  if (bitcode.version > image::kBitcodeVersion) {
    throw image::FormatError(formatv("the image's bitcode has version {0}, and this translator reads up to {1}",
                                     bitcode.version, image::kBitcodeVersion));
  }
  if (digestOf(bitcode) != bitcode.digest)
    throw image::FormatError("damaged module image: its bitcode does not match its digest");
  std::vector<char> compressed;
  requireSound(decodeBase64(bitcode.packed, compressed));
  SmallVector<char, 0> bytes(bitcode.unpackedBytes);
  size_t size = bytes.size();
  requireSound(compression::zstd::decompress(arrayRefFromStringRef({compressed.data(), compressed.size()}),
                                             reinterpret_cast<uint8_t*>(bytes.data()), size));
  auto module = getOwningLazyBitcodeModule(std::make_unique<SmallVectorMemoryBuffer>(std::move(bytes), false), context);
  requireSound(module.takeError());
  return std::move(*module);
}

}  // namespace cocl
