// The spatial transformer: an affine grid, and bilinear samples at its points. A grid has an x and a y for each point
// of each output image. They are -1 and 1 at the centres of an image's outer pixels, and beyond those an image is 0.
#include <type_traits>

#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"
#include "runtime/libraries/dnn/windows.h"

using namespace cocl::dnn;

struct cudnnSpatialTransformerStruct {
  Layout output;
};

namespace {

Tensor dense(cudnnDataType_t type, std::initializer_list<int> sizes, const void* address) {
  Layout layout;
  const cudnnStatus_t status =
      cudnnSetTensorNdDescriptorEx(&layout, CUDNN_TENSOR_NCHW, type, sizes.size(), sizes.begin());
  require(status == CUDNN_STATUS_SUCCESS, status);
  return tensorOf(&layout, address);
}

Tensor gridOf(const Layout& output, const void* address) {
  return dense(output.type, {output.size[0], output.size[2], output.size[3], 2}, address);
}

template <class Real>
__device__ Real coordinateOf(int index, int size) {
  return size > 1 ? Real(2 * index - (size - 1)) / (size - 1) : 0;
}

// The four pixels around a point of the grid.
template <class Real>
struct Square {
  __device__ Square(const Images& images, const Elements<Real>& grid, int point) : size(images.size) {
    const Real x = (grid[2 * point] + 1) * (size.w - 1) / 2, y = (grid[2 * point + 1] + 1) * (size.h - 1) / 2;
    // The limits keep a far point, or one that is no number, within an int and outside the image.
    left = fmin(fmax(floor(x), Real(-2)), Real(size.w));
    top = fmin(fmax(floor(y), Real(-2)), Real(size.h));
    across = x - left;
    down = y - top;
  }

  // Calls visit(pixel, weight, the weight's slope along x, and along y) for those inside the image.
  template <class Visit>
  __device__ void forEachPixel(Visit visit) const {
    for (int below = 0; below < 2; ++below) {
      for (int right = 0; right < 2; ++right) {
        const Point pixel{0, top + below, left + right};
        if (pixel.h < 0 || pixel.h >= size.h || pixel.w < 0 || pixel.w >= size.w) continue;
        const Real wide = right ? across : 1 - across, high = below ? down : 1 - down;
        visit(pixel, wide * high, right ? high : -high, below ? wide : -wide);
      }
    }
  }

  Point size;
  int left, top;
  Real across, down;
};

void requireSampling(cudnnSpatialTransformerDescriptor_t desc, const Layout& x, const Layout& y) {
  require(at(desc).output.rank > 0 && x.rank == 4 && y.rank == 4 && x.type == y.type);
  require(x.size[0] == y.size[0] && x.size[1] == y.size[1]);
}

// Floats are added atomically, as NVIDIA does. Not every device can do that for doubles, so one thread takes a whole
// channel of those.
template <class Real>
void spreadGradients(const Handle& handle, const Tensor& dy, const Tensor& grid, const Tensor& sums) {
  constexpr bool kIsAtomic = std::is_same_v<Real, float>;
  const Images inputs(sums), outputs(dy);
  const Elements<Real> dys(dy), points(grid);
  Real* totals = sums.as<Real>();
  const int area = outputs.size.volume(), share = kIsAtomic ? 1 : area;
  forEachIndex(handle, dy.count() / share, [=] __device__(unsigned thread) {
    for (unsigned index = thread * share; index < (thread + 1) * share; ++index) {
      const int channel = index / area, point = channel / outputs.channels * area + index % area;
      const Place place = outputs.placeInChannel(point, channel % outputs.channels);
      const Real gradient = dys[outputs.offset(place)];
      Square<Real>(inputs, points, point).forEachPixel([&](Point pixel, Real weight, Real, Real) {
        Real* total = &totals[inputs.offset({place.n, place.c, pixel})];
        if constexpr (kIsAtomic) {
          atomicAdd(total, weight * gradient);
        } else {
          *total += weight * gradient;
        }
      });
    }
  });
}

template <class Real>
void differentiateGrid(const Handle& handle, const Tensor& x, const Tensor& dy, const Tensor& grid,
                       Result<Real> dGrid) {
  const Images inputs(x), outputs(dy);
  const Elements<Real> xs(x), dys(dy), points(grid);
  forEachIndex(handle, grid.count() / 2, [=] __device__(unsigned point) {
    const Square<Real> square(inputs, points, point);
    Real alongX = 0, alongY = 0;
    for (Place place = outputs.placeInChannel(point, 0); place.c < outputs.channels; ++place.c) {
      square.forEachPixel([&](Point pixel, Real, Real slopeX, Real slopeY) {
        const Real product = xs[inputs.offset({place.n, place.c, pixel})] * dys[outputs.offset(place)];
        alongX += slopeX * product;
        alongY += slopeY * product;
      });
    }
    dGrid.put(2 * point, alongX * (inputs.size.w - 1) / 2);
    dGrid.put(2 * point + 1, alongY * (inputs.size.h - 1) / 2);
  });
}

}  // namespace

cudnnStatus_t cudnnCreateSpatialTransformerDescriptor(cudnnSpatialTransformerDescriptor_t* desc) {
  return create(desc);
}
cudnnStatus_t cudnnDestroySpatialTransformerDescriptor(cudnnSpatialTransformerDescriptor_t desc) {
  return destroy(desc);
}

cudnnStatus_t cudnnSetSpatialTransformerNdDescriptor(cudnnSpatialTransformerDescriptor_t desc,
                                                     cudnnSamplerType_t sampler, cudnnDataType_t type, int rank,
                                                     const int sizes[]) {
  return guarded([&] {
    require(sampler == CUDNN_SAMPLER_BILINEAR && sizes != nullptr);
    if (rank != 4) unsupported("a spatial transformer of other than 2 dimensions");
    at(desc).output = dense(type, {sizes[0], sizes[1], sizes[2], sizes[3]}, desc);
  });
}

cudnnStatus_t cudnnSpatialTfGridGeneratorForward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                                 const void* theta, void* grid) {
  return guarded([&] {
    const Layout& output = layoutOf(&at(desc).output);
    const Tensor maps = dense(output.type, {output.size[0], 2, 3}, theta), points = gridOf(output, grid);
    const int height = output.size[2], width = output.size[3];
    inPrecisionOf(output, [&]<class Real>() {
      const Elements<Real> thetas(maps), results(points);
      forEachIndex(at(handle), points.count(), [=] __device__(unsigned index) {
        const int point = index / 2, row = 3 * (point / width / height * 2 + index % 2);
        const Real x = coordinateOf<Real>(point % width, width), y = coordinateOf<Real>(point / width % height, height);
        results.store(index, thetas[row] * x + thetas[row + 1] * y + thetas[row + 2]);
      });
    });
  });
}

cudnnStatus_t cudnnSpatialTfGridGeneratorBackward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                                  const void* dGrid, void* dTheta) {
  return guarded([&] {
    const Layout& output = layoutOf(&at(desc).output);
    const int batch = output.size[0], height = output.size[2], width = output.size[3], area = height * width;
    const Tensor dMaps = dense(output.type, {batch, 2, 3}, dTheta), dPoints = gridOf(output, dGrid);
    const Temporaries sums(at(handle), dMaps);
    // Each of a map's six numbers sums over all points. The last two layouts give a term's column and its point.
    const Layout terms{output.type, 4, {batch, 2, 3, area, 1, 1, 1, 1}, {2 * area, 1, 0, 2}};
    const Layout columns{output.type, 4, {1, 1, 3, 1, 1, 1, 1, 1}, {0, 0, 1}};
    const Layout points{output.type, 4, {1, 1, 1, area, 1, 1, 1, 1}, {0, 0, 0, 1}};
    inPrecisionOf(output, [&]<class Real>() {
      const Elements<Real> gradients(dPoints);
      reduce(*handle, {terms, sums[0], columns, points}, {}, sums[0].as<Real>(), [=] __device__(const int* at) {
        const Real factors[] = {coordinateOf<Real>(at[3] % width, width), coordinateOf<Real>(at[3] / width, height), 1};
        return gradients[at[0]] * factors[at[2]];
      });
    });
    transform(*handle, sums[0], dMaps);
  });
}

cudnnStatus_t cudnnSpatialTfSamplerForward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                           const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                           const void* grid, const void* beta, cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), out = tensorOf(yDesc, y);
    requireSampling(desc, in, out);
    inPrecisionOf(out, [&]<class Real>() {
      const Images inputs(in), outputs(out);
      const Elements<Real> xs(in), points(gridOf(out, grid));
      const Result<Real> ys(out, blendFor(out, alpha, beta));
      forEachIndex(at(handle), out.count(), [=] __device__(unsigned index) {
        const Place place = outputs.place(index);
        Real sum = 0;
        Square<Real>(inputs, points, outputs.pointIndex(place.n, place.point))
            .forEachPixel([&](Point pixel, Real weight, Real, Real) {
              sum += weight * xs[inputs.offset({place.n, place.c, pixel})];
            });
        ys.put(outputs.offset(place), sum);
      });
    });
  });
}

cudnnStatus_t cudnnSpatialTfSamplerBackward(cudnnHandle_t handle, cudnnSpatialTransformerDescriptor_t desc,
                                            const void* alpha, cudnnTensorDescriptor_t xDesc, const void* x,
                                            const void* beta, cudnnTensorDescriptor_t dxDesc, void* dx,
                                            const void* gridAlpha, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                            const void* grid, const void* gridBeta, void* dGrid) {
  return guarded([&] {
    const Tensor in = tensorOf(xDesc, x), dIn = tensorOf(dxDesc, dx), dOut = tensorOf(dyDesc, dy);
    requireSampling(desc, in, dOut);
    requireAlike(in, {dIn});
    const Tensor points = gridOf(dOut, grid), dPoints = gridOf(dOut, dGrid);
    const Blend blend = blendFor(in, alpha, beta), gridBlend = blendFor(in, gridAlpha, gridBeta);
    const Temporaries sums(at(handle), dIn);
    clear(*handle, sums[0]);
    inPrecisionOf(in, [&]<class Real>() {
      spreadGradients<Real>(*handle, dOut, points, sums[0]);
      differentiateGrid<Real>(*handle, in, dOut, points, {dPoints, gridBlend});
    });
    transform(*handle, sums[0], dIn, blend);
  });
}
