// Breadth-first search of a random graph, one launch for each level and one thread for each vertex.
// Tolerance: exact.
#include "bench.h"

#if KERNELS
__global__ void
search(GLOBAL const int *first_edge, GLOBAL const int *targets, GLOBAL int *levels, int level,
       int n)
{
    int vertex = blockIdx.x * blockDim.x + threadIdx.x;
    if (vertex < n && levels[vertex] == level)
        for (int edge = first_edge[vertex]; edge < first_edge[vertex + 1]; edge++)
            if (levels[targets[edge]] < 0)
                levels[targets[edge]] = level + 1;
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(500001, 3001);
    std::vector<int> first_edge(n + 1), start(n, -1);
    for (int vertex = 0; vertex < n; vertex++)
        first_edge[vertex + 1] = first_edge[vertex] + 2 + random_below(11);
    std::vector<int> targets(first_edge[n]);
    for (int &target : targets)
        target = random_below(n);
    start[0] = 0;

    std::vector<int> want = start, queue = {0};
    for (size_t i = 0; i < queue.size(); i++)
        for (int edge = first_edge[queue[i]]; edge < first_edge[queue[i] + 1]; edge++)
            if (want[targets[edge]] < 0) {
                want[targets[edge]] = want[queue[i]] + 1;
                queue.push_back(targets[edge]);
            }
    Buffer<int> d_first_edge(first_edge), d_targets(targets), d_levels(start);

    double ms = best_ms(
        [&] {
            for (int level = 0; level <= want[queue.back()]; level++)
                LAUNCH(search, ceil_div(n, 256), 256, d_first_edge.ptr, d_targets.ptr, d_levels.ptr,
                       level, n);
        },
        [&] { d_levels.upload(start); });

    auto levels = d_levels.download();
    Check check;
    for (int vertex = 0; vertex < n; vertex++)
        check(levels[vertex], want[vertex]);
    return report("search", ms, check.ok());
}
#endif
