// y = A * x for a CSR matrix, one thread per row: gathers, and rows of 4 to 28
// entries. Tolerance: 1e-5 absolute against double-precision sums.
#include "bench.h"

#if KERNELS
__global__ void
spmv(GLOBAL const int *row_start, GLOBAL const int *columns, GLOBAL const float *values,
     GLOBAL const float *x, GLOBAL float *y, int rows)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float sum = 0.0f;
        for (int j = row_start[row]; j < row_start[row + 1]; j++)
            sum += values[j] * x[columns[j]];
        y[row] = sum;
    }
}
#endif

#if HOST
int
main()
{
    const int rows = problem_size(1000001, 3001), band = problem_size(20000, 500);
    std::vector<int> row_start(rows + 1);
    for (int row = 0; row < rows; row++)
        row_start[row + 1] = row_start[row] + 4 + random_below(25);
    std::vector<int> columns(row_start[rows]);
    for (int row = 0; row < rows; row++)
        for (int j = row_start[row]; j < row_start[row + 1]; j++)
            columns[j] = std::clamp(row - band / 2, 0, rows - band) + random_below(band);
    auto values = random_floats(columns.size(), -1, 1), x = random_floats(rows, -1, 1);
    Buffer<int> d_row_start(row_start), d_columns(columns);
    Buffer<float> d_values(values), d_x(x), d_y(rows);

    double ms = best_ms([&] {
        LAUNCH(spmv, ceil_div(rows, 256), 256, d_row_start.ptr, d_columns.ptr, d_values.ptr,
               d_x.ptr, d_y.ptr, rows);
    });

    auto y = d_y.download();
    Check check(1e-5);
    for (int row = 0; row < rows; row++) {
        double want = 0;
        for (int j = row_start[row]; j < row_start[row + 1]; j++)
            want += double(values[j]) * x[columns[j]];
        check(y[row], want);
    }
    return report("spmv", ms, check.ok());
}
#endif
