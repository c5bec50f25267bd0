// halo.hip: heat spreads over a plate, of which each MPI rank has a strip of rows.
//
// After each step, neighbours exchange their edge rows. MPI is given device pointers, as a
// GPU-aware MPI would be. The result is the same to the last bit for any number of ranks.
//
//     hipcc halo.hip $(mpicxx --showme:compile) $(mpicxx --showme:link) -o halo
//     mpirun -n 4 ./halo
#include "check.h"

#define OMPI_SKIP_MPICXX
#include <mpi.h>

#include <utility>
#include <vector>

constexpr int WIDTH = 256, HEIGHT = 203, STEPS = 200;

// A strip has a row above and below it, which are its neighbours' edges or the plate's rim.
__global__ void
relax(float *next, const float *now, int rows)
{
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = static_cast<int>(blockIdx.y) + 1, i = y * WIDTH + x;
    if (x > 0 && x < WIDTH - 1 && y <= rows)
        next[i] = (now[i - 1] + now[i + 1] + now[i - WIDTH] + now[i + WIDTH]) / 4;
}

__global__ void
heat_in_stripes(float *strip, int first_row)
{
    const int x = static_cast<int>(threadIdx.x), y = static_cast<int>(blockIdx.x);
    if (x > 0 && x < WIDTH - 1)
        strip[(y + 1) * WIDTH + x] = static_cast<float>((x + 3 * (first_row + y)) % 101);
}

static void
exchange(float *strip, int rows, int above, int below)
{
    // MPI knows nothing of streams, so the kernel must have finished.
    CHECK(hipDeviceSynchronize());
    MPI_Sendrecv(strip + WIDTH, WIDTH, MPI_FLOAT, above, 0, strip + (rows + 1) * WIDTH, WIDTH,
                 MPI_FLOAT, below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(strip + rows * WIDTH, WIDTH, MPI_FLOAT, below, 1, strip, WIDTH, MPI_FLOAT, above,
                 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// A sum of the cells' bits, each weighted by its place.
static unsigned long long
checksum(const float *strip, int first_row, int rows)
{
    std::vector<unsigned int> bits(static_cast<size_t>(rows) * WIDTH);
    CHECK(hipMemcpy(bits.data(), strip + WIDTH, bits.size() * sizeof(float), hipMemcpyDefault));
    unsigned long long mine = 0, all = 0, place = first_row * WIDTH;
    for (const unsigned int cell : bits)
        mine += ++place * cell;
    MPI_Reduce(&mine, &all, 1, MPI_UNSIGNED_LONG_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    return all;
}

int
main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const int first_row = HEIGHT * rank / ranks, rows = HEIGHT * (rank + 1) / ranks - first_row;

    float *now, *next;
    const size_t bytes = sizeof(float) * WIDTH * (rows + 2);
    for (float **strip : {&now, &next}) {
        CHECK(hipMalloc(strip, bytes));
        CHECK(hipMemset(*strip, 0, bytes));
    }
    heat_in_stripes<<<rows, WIDTH>>>(now, first_row);
    CHECK(hipGetLastError());
    for (int step = 0; step < STEPS; step++) {
        exchange(now, rows, rank > 0 ? rank - 1 : MPI_PROC_NULL,
                 rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL);
        relax<<<dim3(WIDTH / 64, rows), 64>>>(next, now, rows);
        std::swap(now, next);
    }

    const unsigned long long sum = checksum(now, first_row, rows);
    if (rank == 0)
        std::printf("checksum %llx after %d steps\n", sum, STEPS);
    CHECK(hipFree(now));
    CHECK(hipFree(next));
    MPI_Finalize();
}
