// Between the two APIs' descriptions of formats, resources and sampling.
#pragma once

#include <cuda.h>
#include <texture_types.h>

namespace cocl::runtime {

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned count);
cudaResourceDesc resourceOf(const CUDA_RESOURCE_DESC& given);
cudaTextureDesc samplingOf(const CUDA_TEXTURE_DESC& given, const cudaResourceDesc& resource);

struct DriverFormat {
  CUarray_format format;
  unsigned channels;
};
DriverFormat driverFormatOf(const cudaChannelFormatDesc& channels);
CUDA_RESOURCE_DESC driverResourceOf(const cudaResourceDesc& given);
CUDA_TEXTURE_DESC driverSamplingOf(const cudaTextureDesc& given);

}  // namespace cocl::runtime
