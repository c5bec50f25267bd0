/* mpi_test.c: the halo-exchange example under Open MPI. */
#include "tests/tools/shell.h"

TestSuite(mpi, .init = enter_scratch_folder, .fini = leave_scratch_folder);

/* CI runs as root, and may have fewer cores than ranks. */
#define HALO(before, ranks)                                                                        \
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "                                   \
    "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1 "                          \
    "OMPI_MCA_btl=self,vader " before "\"$MPIEXEC\" -n " #ranks                                    \
    " \"$BUILD/examples/programs/halo\""

Test(mpi, several_ranks_give_the_answer_of_one)
{
    expect_output(succeeds(HALO("", 1) " > one && cat one"),
                  "checksum ????????* after 200 steps\n");
    succeeds(HALO("", 2) " | cmp - one");
    succeeds(HALO("", 5) " | cmp - one");
}

Test(mpi, the_checker_lets_it_take_device_pointers)
{
    expect_output(succeeds(HALO("lockstep check ", 2)), "checksum *no findings\n");
}
