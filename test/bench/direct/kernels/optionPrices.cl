#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void optionPrices(global const double* spots, global const double* terms, global double* prices, int scenarios,
                         int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const double spot = 50 + 100 * spots[i], years = 0.25 + terms[i], strike = 100, rate = 0.02;
  double sum = 0;
  for (int s = 0; s < scenarios; ++s) {
    const double volatility = 0.1 + 0.02 * s, spread = volatility * sqrt(years);
    const double d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread, d2 = d1 - spread;
    sum += 0.5 * (spot * erfc(-d1 * M_SQRT1_2) - strike * exp(-rate * years) * erfc(-d2 * M_SQRT1_2));
  }
  prices[i] = sum / scenarios;
}
