// Numbers that remember how they were computed, so that a reference needs no formulas for its gradients.
#pragma once

#include <cmath>
#include <vector>

class Taped {
 public:
  Taped(double number = 0) : Taped(number, 0, 0, 0, 0) {}

  // Sets the gradient of every number made so far to that of this one.
  void differentiate() const {
    tape()[index_].gradient = 1;
    for (size_t i = index_; i > 0; --i) {
      const Node node = tape()[i];
      tape()[node.left].gradient += node.left_slope * node.gradient;
      tape()[node.right].gradient += node.right_slope * node.gradient;
    }
  }
  double gradient() const { return tape()[index_].gradient; }
  static void forget_all() { tape().resize(1); }

  friend Taped operator+(Taped a, Taped b) { return {a.value + b.value, a.index_, 1, b.index_, 1}; }
  friend Taped operator-(Taped a, Taped b) { return {a.value - b.value, a.index_, 1, b.index_, -1}; }
  friend Taped operator*(Taped a, Taped b) { return {a.value * b.value, a.index_, b.value, b.index_, a.value}; }
  friend Taped operator/(Taped a, Taped b) { return a * pow(b, -1); }
  friend Taped exp(Taped a) { return a.through(std::exp(a.value), std::exp(a.value)); }
  friend Taped log(Taped a) { return a.through(std::log(a.value), 1 / a.value); }
  friend Taped tanh(Taped a) { return a.through(std::tanh(a.value), std::pow(std::cosh(a.value), -2)); }
  friend Taped pow(Taped a, double p) { return a.through(std::pow(a.value, p), p * std::pow(a.value, p - 1)); }

  double value;

 private:
  struct Node {
    size_t left, right;
    double left_slope, right_slope, gradient;
  };

  Taped(double number, size_t left, double left_slope, size_t right, double right_slope)
      : value(number), index_(tape().size()) {
    tape().push_back({left, right, left_slope, right_slope, 0});
  }
  Taped through(double result, double slope) const { return {result, index_, slope, 0, 0}; }

  // The first node stands for no operand.
  static std::vector<Node>& tape() {
    static std::vector<Node> nodes(1);
    return nodes;
  }

  size_t index_;
};

using TapedValues = std::vector<Taped>;

inline TapedValues taped(const std::vector<double>& values) { return {values.begin(), values.end()}; }

inline std::vector<double> values_of(const TapedValues& numbers) {
  std::vector<double> values;
  for (const Taped& number : numbers) values.push_back(number.value);
  return values;
}

inline std::vector<double> gradients_of(const TapedValues& numbers) {
  std::vector<double> gradients;
  for (const Taped& number : numbers) gradients.push_back(number.gradient());
  return gradients;
}

inline Taped dot(const TapedValues& numbers, const std::vector<double>& weights) {
  Taped sum;
  for (size_t i = 0; i < numbers.size(); ++i) sum = sum + numbers[i] * weights[i];
  return sum;
}
