#include "runtime/libraries/rand/poisson_table.h"

#include <curand_discrete.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace cocl::rand {
namespace {

using Column = curandDiscreteDistribution_st::Column;

double probability(unsigned count, double mean) {
  int sign = 0;
  return std::exp(count * std::log(mean) - mean - lgamma_r(count + 1.0, &sign));
}

std::vector<Column> cumulativeColumns(const std::vector<double>& shares) {
  std::vector<Column> columns;
  columns.reserve(shares.size());
  double sum = 0;
  for (const double share : shares) columns.push_back({sum += share, 0});
  return columns;
}

// Walker's alias method. Any pairing of columns is right; sweeping upwards, and topping up from the highest value that
// has some to spare, gives cuRAND's numbers.
std::vector<Column> aliasColumns(std::vector<double> shares) {
  const unsigned length = shares.size();
  const double width = 1.0 / length;
  std::vector<Column> columns(length);
  for (unsigned i = 0; i < length; ++i) columns[i] = {(i + 1) * width, i};

  unsigned donor = length - 1;
  for (bool toppedUp = true; toppedUp;) {
    toppedUp = false;
    for (unsigned i = 0; i < length; ++i) {
      if (shares[i] >= width || columns[i].alias != i) continue;
      while (shares[donor] < width)
        if (donor-- == 0) return columns;
      columns[i] = {i * width + shares[i], donor};
      shares[donor] -= width - shares[i];
      toppedUp = true;
    }
  }
  return columns;
}

}  // namespace

std::vector<std::byte> tabulatePoisson(double mean, curandMethod_t method) {
  curandDiscreteDistribution_st head{mean, std::sqrt(mean), method, static_cast<unsigned>(mean), 0};
  std::vector<Column> columns;
  if (method != CURAND_DISCRETE_GAUSS) {
    // Every count whose probability does not underflow has a column.
    while (head.least > 0 && probability(head.least - 1, mean) > 0) --head.least;
    std::vector<double> shares;
    while (const double share = probability(head.least + shares.size(), mean)) shares.push_back(share);
    columns = method == CURAND_M2 ? aliasColumns(shares) : cumulativeColumns(shares);
    head.length = columns.size();
  }
  const auto tail = std::as_bytes(std::span(columns));
  std::vector<std::byte> bytes(sizeof head + tail.size());
  std::memcpy(bytes.data(), &head, sizeof head);
  std::ranges::copy(tail, bytes.data() + sizeof head);
  return bytes;
}

const curandDiscreteDistribution_st* PoissonTableCache::get(Backend& backend, double mean, curandMethod_t method) {
  if (mean != mean_ || method != method_) {
    backend.replace(table_, backend.copy(tabulatePoisson(mean, method)));
    mean_ = mean;
    method_ = method;
  }
  return static_cast<const curandDiscreteDistribution_st*>(table_.get());
}

}  // namespace cocl::rand
