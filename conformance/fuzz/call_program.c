/* call_program.c: a transcript as a C program that stands alone, for a report to a vendor. */
#include "conformance/fuzz/calls.h"

#include <inttypes.h>

#define DRIVER_WORDS(header, T, f)                                                                 \
    {header,                                                                                       \
     T "stream",                                                                                   \
     T "event",                                                                                    \
     T "graph",                                                                                    \
     T "deviceptr",                                                                                \
     T "context context;\n    " f "Init(0);\n    " f                                               \
       "DevicePrimaryCtxRetain(&context, 0);\n    " f "CtxSetCurrent(context);",                   \
     T "graphExec"}

static const struct {
    const char *header, *stream, *event, *graph, *pointer, *start, *executable;
} words[] = {
    [LS_CASE_HIP] = {"hip/hip_runtime_api.h", "hipStream_t", "hipEvent_t", "hipGraph_t",
                     "hipDeviceptr_t", "(void)hipInit(0);", "hipGraphExec_t"},
    [LS_CASE_MUSA] = DRIVER_WORDS("musa.h", "MU", "mu"),
    [LS_CASE_CUDA] = DRIVER_WORDS("cuda.h", "CU", "cu"),
};

static const char support[] =
    "char *b[4];\nunsigned char host[4096];\nsize_t count;\nint status, wrong;\n\n"
    "int ready(int code) { return code == 600 ? 0 : code; }\n"
    "int sum(int size) {\n"
    "    int sum = 0;\n"
    "    for (int i = 0; i < size; i++) sum = (sum * 251 + host[i]) % 9973;\n"
    "    return sum;\n"
    "}\n"
    "void check(int line, long got, long right) {\n"
    "    if (got != right) wrong = printf(\"line %d gives %ld, not %ld\\n\", line, got, right);\n"
    "}\n"
    "#define GIVES(right, expression) check(__LINE__, expression, right)\n\n";

void
ls_write_call_program(FILE *out, const struct ls_stack *vendor, const struct transcript *transcript,
                      size_t last, int64_t right)
{
    const __typeof__(*words) *in = &words[vendor->id];
    fprintf(out, "#include <%s>\n#include <stdio.h>\n\n#define D(pointer) ((%s)(pointer))\n",
            in->header, in->pointer);
    fprintf(out, "%s s[%d];\n%s e[%d], done[%d];\n%s g;\n%s x[%d];\n%s", in->stream, STREAMS,
            in->event, EVENTS, BUFFERS, in->graph, in->executable, GRAPHS, support);
    fprintf(out, "int main(void) {\n    %s\n", in->start);
    for (size_t i = 0; i <= last; i++)
        fprintf(out, "    GIVES(%" PRId64 ", %s);\n",
                i == last ? right : transcript->observations[i].value,
                transcript->observations[i].text);
    fputs("    puts(wrong ? \"FAIL\" : \"PASS\");\n    return wrong != 0;\n}\n", out);
}
