// What a texture or surface handle points to. The runtime writes it and kernels read it, so its layout is fixed.
#ifndef COCL_TEXTURE_LAYOUT_H
#define COCL_TEXTURE_LAYOUT_H

namespace __cocl {

// How a stored channel becomes the 32 bits that a fetch gives.
enum ChannelCoding {
  kWord = 0,  // an int, unsigned or float, as it is
  kUnsigned8 = 1,
  kSigned8 = 2,
  kUnsigned16 = 3,
  kSigned16 = 4,
  kUnitUnsigned8 = 5,  // the rest give floats
  kUnitSigned8 = 6,
  kUnitUnsigned16 = 7,
  kUnitSigned16 = 8,
  kHalf = 9
};

// A mipmapped texture is an array of these, one for each level. Its first 32 bytes are all that most fetches read.
struct __attribute__((aligned(16))) Texture {
  unsigned long long data;
  unsigned rowPitch;
  int wordChannels;  // the channels if they are words, else 0; negative if the filter is linear
  float scale[2];    // from coordinates to texels
  // Fetches before these read no edge: in texels, or for a linear filter in 256ths of them, up to 32768 texels.
  unsigned interiorEnd[2];
  unsigned long long slicePitch;
  int width;
  int height;
  int depth;  // or layers, or faces
  unsigned char coding;
  unsigned char channels;
  unsigned char texelBytes;
  unsigned char linear;
  unsigned char normalizedCoordinates;
  unsigned char addressMode[3];
  unsigned char levels;
  unsigned char linearBetweenLevels;
  float levelBias;
  unsigned border[4];
  float leastLevel;
  float greatestLevel;
};

}  // namespace __cocl

#endif
