// Unfolds images into the matrix with which a convolution is a product.
#include <climits>

#include "runtime/libraries/dnn/kernels.cuh"
#include "runtime/libraries/dnn/windows.h"

using namespace cocl::dnn;

// The matrix has a row for each tap of each channel, which runs through the outputs of all images.
cudnnStatus_t cudnnIm2Col(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc, const void* x,
                          cudnnFilterDescriptor_t wDesc, cudnnConvolutionDescriptor_t desc, void* columns) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x);
    const int* taps = &layoutOf(wDesc).size[2];
    require(wDesc->rank == in.rank && int64_t{wDesc->size[1]} * at(desc).groups == in.size[1]);
    const Layout output = slidOver(in, desc->sliding, taps);
    const Windows windows = windowsOf(in, output, desc->sliding, taps);
    const Images inputs(in), outputs(output);
    double count = static_cast<double>(in.size[1]) * windows.taps() * in.size[0];
    for (int d = 2; d < in.rank; ++d) count *= output.size[d];
    if (count > INT_MAX) unsupported("an unfolded matrix of 2^31 elements or more");
    const int width = in.size[0] * outputs.size.volume();
    const bool flips = desc->mode == CUDNN_CONVOLUTION;
    inPrecisionOf(in, [&]<class Real>() {
      const Elements<Real> xs(in), matrix(tensorOf(xDesc, columns));
      forEachIndex(at(handle), in.size[1] * width, [=] __device__(unsigned index) {
        const Place place = outputs.placeInChannel(index % width, index / width);
        windows.forEachTap(place.point, [&](int tap, Point input, bool isInside) {
          const int row = place.c * windows.taps() + (flips ? windows.taps() - 1 - tap : tap);
          matrix.store(row * width + index % width, isInside ? xs[inputs.offset({place.n, place.c, input})] : 0);
        });
      });
    });
  });
}
