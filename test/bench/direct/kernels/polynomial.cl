#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void polynomial(global const half2* x, global const half2* coefficients, global half2* y, int degree, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const half2 argument = x[i] * (half)0.5f;
  half2 sum = coefficients[0];
  for (int k = 1; k <= degree; ++k) sum = sum * argument + coefficients[k];
  y[i] = sum;
}

#else

kernel void polynomial(global const half* x, global const half* coefficients, global half* y, int degree, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const float2 argument = vloada_half2(i, x) * 0.5f;
  float2 sum = vloada_half2(0, coefficients);
  for (int k = 1; k <= degree; ++k) sum = sum * argument + vloada_half2(k, coefficients);
  vstorea_half2(sum, i, y);
}

#endif
