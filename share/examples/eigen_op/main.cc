// Compiled by the host compiler.
#include <cstdio>

#include "eigen_op/functors.h"

template <class T>
void run(const Eigen::GpuDevice& gpu, const char* name, float value) {
  using Op = Functors<Eigen::GpuDevice, T>;
  constexpr int kRows = 6, kColumns = 300;
  const auto allocate = [&](int count) { return static_cast<T*>(gpu.allocate(count * sizeof(T))); };
  Tensor<T, 2> matrix(allocate(kRows * kColumns), kRows, kColumns);
  Tensor<T, 1> rows(allocate(kRows), kRows);
  Tensor<T, 0> total(allocate(1));

  Op::fill(gpu, matrix, T(value));
  Op::sumRows(gpu, rows, matrix);
  Op::sum(gpu, total, matrix);

  T hostRows[kRows], hostTotal;
  gpu.memcpyDeviceToHost(hostRows, rows.data(), sizeof hostRows);
  gpu.memcpyDeviceToHost(&hostTotal, total.data(), sizeof hostTotal);
  gpu.synchronize();
  std::printf("%s: rows", name);
  for (const T row : hostRows) std::printf(" %g", float(row));
  std::printf(", total %g\n", float(hostTotal));
  for (T* memory : {matrix.data(), rows.data(), total.data()}) gpu.deallocate(memory);
}

int main() {
  Eigen::GpuStreamDevice stream;
  const Eigen::GpuDevice gpu(&stream);
  run<float>(gpu, "float", 1.5F);
  run<Eigen::half>(gpu, "half", 0.5F);
}
