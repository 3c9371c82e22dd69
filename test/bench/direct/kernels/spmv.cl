kernel void spmv(int matrix_rows, global const int* matrix_rowStarts, global const int* matrix_columns,
                 global const float* matrix_values, global const float* restrict x, global float* restrict y) {
  const int row = get_global_id(0);
  if (row >= matrix_rows) return;
  float sum = 0;
  for (int k = matrix_rowStarts[row]; k < matrix_rowStarts[row + 1]; ++k)
    sum += matrix_values[k] * x[matrix_columns[k]];
  y[row] = sum;
}
