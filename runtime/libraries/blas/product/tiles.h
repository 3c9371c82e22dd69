// The ways in which a block can compute its tile of a matrix product. Each row of the table is compiled into kernels.
#pragma once

#include <library_types.h>

#include <cstdint>
#include <iterator>
#include <string_view>

namespace cocl::blas {

// What the factors are multiplied as. The values are bits.
enum Input : unsigned { kFloat = 1, kDouble = 2, kHalf = 4, kBfloat16 = 8, kTf32 = 16, kInt8 = 32 };
inline constexpr unsigned k16Bit = kHalf | kBfloat16;

constexpr cudaDataType storageOf(Input input) {
  if (input == kHalf || input == kBfloat16) return input == kHalf ? CUDA_R_16F : CUDA_R_16BF;
  if (input == kDouble) return CUDA_R_64F;
  return input == kInt8 ? CUDA_R_8I : CUDA_R_32F;
}

constexpr cudaDataType sumOf(Input input) {
  if (input == kInt8) return CUDA_R_32I;
  return input == kDouble ? CUDA_R_64F : CUDA_R_32F;
}

enum class Engine : uint8_t {
  Fma,       // any GPU's multiply-adds
  AsyncFma,  // the same, with NVIDIA's asynchronous copies
  Wmma,      // the matrix units of AMD and Intel
  Mma,       // NVIDIA's tensor cores
  Cpu,       // a processor's vector registers
  Clblast    // no kernel of cocl's
};

// What a tile has kernels for. The values are bits.
enum Use : unsigned { kMatrices = 1, kPointerArrays = 2, kConvolutions = 4, kEveryUse = 7 };

struct Tile {
  std::string_view name;
  Engine engine;
  unsigned inputs;
  unsigned uses;
  int rows;
  int columns;
  int depthBytes;  // how much of each row and column a step multiplies
  // The part of the tile that a warp holds in its registers, or a thread with Fma and Cpu.
  int partRows;
  int partColumns;
  int stages;     // steps that shared memory holds at once
  int residents;  // blocks that should fit in a multiprocessor's registers together
  // Multiply-adds in a nanosecond, of a block that runs alone and of a busy multiprocessor. Those of Wmma and Cpu
  // only rank the tiles, and the others are an H200's.
  float loneRate;
  float busyRate;

  [[nodiscard]] constexpr bool isFma() const { return engine == Engine::Fma || engine == Engine::AsyncFma; }

  [[nodiscard]] constexpr int threads() const {
    const int parts = rows / partRows * (columns / partColumns);
    if (engine == Engine::Cpu) return 1;
    return isFma() ? parts : 32 * parts;
  }

  // Rows in shared memory are padded by 16 bytes, except with Mma. That adds at most a half.
  [[nodiscard]] constexpr int sharedBytes() const {
    const int plain = stages * (rows + columns) * depthBytes;
    if (isFma()) return plain + stages * 2 * 16 * depthBytes / (inputs == kDouble ? 8 : 4);
    if (engine == Engine::Wmma) return plain + stages * (rows + columns) * 16;
    return engine == Engine::Mma ? plain : 0;
  }
};

// clang-format off
inline constexpr Tile kTiles[] = {
    // name          engine           inputs                   uses                       tile       depth  part  stages residents rates
    {"mma128x128",   Engine::Mma,     k16Bit | kTf32 | kInt8,  kMatrices | kConvolutions, 128, 128,   64,  64, 64,  3,  2,  1100, 1550},
    {"mma64x64",     Engine::Mma,     k16Bit | kTf32 | kInt8,  kEveryUse,                  64,  64,  128,  32, 32,  3,  4,   500, 1100},
    {"mma64x16",     Engine::Mma,     k16Bit,                  kMatrices,                  64,  16,  128,  16, 16,  4,  4,   160,  480},
    {"mma64x64",     Engine::Mma,     kDouble,                 kMatrices,                  64,  64,  128,  32, 32,  3,  3,   110,  210},
    {"wmma128x128",  Engine::Wmma,    k16Bit,                  kMatrices | kConvolutions, 128, 128,   64,  64, 32,  2,  1,   600, 1000},
    {"wmma64x64",    Engine::Wmma,    k16Bit,                  kEveryUse,                  64,  64,   64,  32, 16,  2,  1,   250,  600},
    {"async128x64",  Engine::AsyncFma, kFloat,                 kMatrices,                 128,  64,   64,   8,  8,  2,  3,   125,  182},
    {"fma128x128",   Engine::Fma,     kFloat,                  kMatrices | kConvolutions, 128, 128,   64,   8,  8,  2,  2,   150,  170},
    {"fma64x64",     Engine::Fma,     kFloat,                  kEveryUse,                  64,  64,   64,   8,  4,  2,  4,    95,  162},
    {"fma64x16",     Engine::Fma,     kFloat,                  kMatrices,                  64,  16,  128,   4,  4,  2,  6,    30,   90},
    {"fma64x64",     Engine::Fma,     kDouble,                 kEveryUse,                  64,  64,   64,   8,  4,  2,  3,    50,   82},
    {"fma64x64",     Engine::Fma,     kInt8,                   kMatrices,                  64,  64,   64,   8,  4,  2,  4,   100,  160},
    {"cpu32x12",     Engine::Cpu,     kFloat,                  kMatrices | kConvolutions, 192, 192,  512,  32, 12,  0,  1,    50,   50},
    {"cpu16x6",      Engine::Cpu,     kFloat,                  kMatrices | kConvolutions, 192, 192,  512,  16,  6,  0,  1,    25,   25},
    {"cpu16x12",     Engine::Cpu,     kDouble,                 kMatrices | kConvolutions,  96, 192, 1024,  16, 12,  0,  1,    25,   25},
    {"cpu8x6",       Engine::Cpu,     kDouble,                 kMatrices | kConvolutions,  96, 192, 1024,   8,  6,  0,  1,    12,   12},
    {"clblast",      Engine::Clblast, kFloat | kDouble,        kMatrices,                 128, 128,   64, 128, 128, 0,  1,     1,    1},
};
// clang-format on

inline constexpr int kTileCount = std::size(kTiles);

}  // namespace cocl::blas
