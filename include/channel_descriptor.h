/* The channel format of a C++ type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

namespace __cocl {
inline cudaChannelFormatDesc channelFormat(int channels, int bits, cudaChannelFormatKind kind) {
  return cudaCreateChannelDesc(bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind);
}
}  // namespace __cocl

template <class T>
inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
}

#define COCL_CHANNEL_FORMAT(Type, channels, kind)                                                       \
  template <>                                                                                           \
  inline cudaChannelFormatDesc cudaCreateChannelDesc<Type>() {                                          \
    return __cocl::channelFormat(channels, 8 * sizeof(Type) / (channels), cudaChannelFormatKind##kind); \
  }
#define COCL_CHANNEL_FORMATS(Scalar, Vector, kind) \
  COCL_CHANNEL_FORMAT(Scalar, 1, kind)             \
  COCL_CHANNEL_FORMAT(Vector##1, 1, kind)          \
  COCL_CHANNEL_FORMAT(Vector##2, 2, kind)          \
  COCL_CHANNEL_FORMAT(Vector##4, 4, kind)

#if CHAR_MIN < 0
COCL_CHANNEL_FORMAT(char, 1, Signed)
#else
COCL_CHANNEL_FORMAT(char, 1, Unsigned)
#endif
COCL_CHANNEL_FORMATS(signed char, char, Signed)
COCL_CHANNEL_FORMATS(unsigned char, uchar, Unsigned)
COCL_CHANNEL_FORMATS(short, short, Signed)
COCL_CHANNEL_FORMATS(unsigned short, ushort, Unsigned)
COCL_CHANNEL_FORMATS(int, int, Signed)
COCL_CHANNEL_FORMATS(unsigned int, uint, Unsigned)
COCL_CHANNEL_FORMATS(float, float, Float)

#undef COCL_CHANNEL_FORMATS
#undef COCL_CHANNEL_FORMAT

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return __cocl::channelFormat(1, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __cocl::channelFormat(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __cocl::channelFormat(4, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
  return __cocl::channelFormat(3, 8, cudaChannelFormatKindNV12);
}

#endif

#endif
