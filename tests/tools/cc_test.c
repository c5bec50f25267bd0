/* cc_test.c: `lockstep cc`, from source to a program's output. */
#include "tests/tools/shell.h"

static void
port_programs(void)
{
    enter_scratch_folder();
    succeeds(PORT_PROGRAMS("cuda") " && cp \"$PROGRAMS/main.c\" .");
}

TestSuite(cc, .init = port_programs, .fini = leave_scratch_folder);

Test(cc, takes_the_options_of_nvcc_and_none_of_its_headers)
{
    expect_output(
        succeeds("cat caller.cu callee.cu | grep -v '^extern __device__' | sed "
                 "'s/twice(base)/twice(BASE)/' >whole.cu &&"
                 "lockstep cc -O2 -g -G -std c++17 -m64 -ccbin g++ -lineinfo -Xptxas -v -Werror "
                 "all-warnings "
                 "-gencode arch=compute_75,code=sm_75 "
                 "--generate-code=arch=compute_80,code=[sm_80,compute_80] "
                 "-Xcompiler -Wall,-fPIC --define-macro BASE=21,OTHER --expt-relaxed-constexpr "
                 "--default-stream per-thread -MD -MF whole.d -c whole.cu &&"
                 "lockstep cc -cudart static main.c whole.o -Xlinker -z,now -lcudart_static -o app "
                 "&& ./app"),
        "42\n");
    expect_output(succeeds("nm whole.o | grep -c cudaLaunchKernel_ptsz"), "1\n");
    expect_output(succeeds("grep -c cuda_runtime.h whole.d && ! grep /usr/local whole.d"),
                  "[1-9]\n");
}

Test(cc, names_what_is_wrong_with_an_option)
{
    expect_output(fails("lockstep cc -rdc=yes module.cu"),
                  "*error: -rdc is true or false, not yes\n");
    expect_output(fails("lockstep cc module.cu -Xcompiler"), "*error: -Xcompiler needs a value\n");
    expect_output(fails("lockstep cc -arch=mp_31 module.cu"),
                  "*\"mp_31\" is not an NVIDIA architecture*");
}

Test(cc, writes_ptx_with_lines_and_without_optimisation)
{
    succeeds("echo '__global__ void k(float *x) { x[0] = 1; x[0] = x[1] * x[2] + x[3]; }' >k.cu");
    expect_output(succeeds("lockstep cc -ptx k.cu && cat k.ptx"),
                  "*.target sm_80\n*.loc*st.global*fma.rn.f32*st.global*.file*k.cu\"\n");
    expect_output(succeeds("lockstep cc -ptx --fmad=false k.cu && cat k.ptx"),
                  "*mul.rn.f32*add.rn.f32*");
    expect_output(succeeds("lockstep cc -ptx -rdc=true callee.cu && cat callee.ptx"),
                  "*.visible .func*twice*");
}

Test(cc, links_device_code_from_sources_objects_and_libraries)
{
    succeeds("lockstep cc -dc caller.cu callee.cu && ar rc libcallee.a callee.o");
    static const char *const links[] = {
        "lockstep cc main.c caller.o -L. -lcallee -o app",
        ("lockstep cc -dlink caller.o callee.o -o linked.o &&"
         "$CC main.c caller.o callee.o linked.o $(lockstep cc --ldflags) -o app"),
        "lockstep cc main.c caller.o callee.o linked.o -o app",
    };
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        expect_output(succeeds(links[i]), "");
        expect_output(succeeds("./app && rm app"), "42\n");
    }
}

Test(cc, the_host_reaches_static_names_in_relocatable_code)
{
    succeeds("printf '%s\\n' 'static __device__ int x = 41;' 'static __global__ void k() { x++; }' "
             "'int main() { int y = 0; k<<<1, 1>>>(); cudaMemcpyFromSymbol(&y, x, 4); return y - "
             "42; }' >own.cu &&"
             "lockstep cc -rdc=true own.cu -o app && ./app &&"
             "sed s/cuda/musa/ own.cu >own.mu && mcc -fgpu-rdc own.mu -o app && ./app");
}

Test(cc, a_fault_names_its_line)
{
    succeeds("printf '%s\\n' '__global__ void k(int *x) {' 'frexpf(1, x); }' "
             "'int main() { k<<<1, 1>>>(0); return cudaDeviceSynchronize() != 700; }' >null.cu");
    expect_output(succeeds("lockstep cc null.cu -o app && ./app"), "*null.cu:2:*");
}
