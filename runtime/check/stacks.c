/* stacks.c: where on the host something was done. Only addresses are kept; the tool turns those of
 * the program's own frames into lines afterwards. */
#include "runtime/check/findings.h"

#include "base/util.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEPTH LS_COUNT_OF(((struct ls_stack *)NULL)->frames)

void
ls_stack_here(struct ls_stack *stack)
{
    *stack = (struct ls_stack){0};
    backtrace(stack->frames, DEPTH);
}

void
ls_stack_of_signal(struct ls_stack *stack, void *instruction)
{
    void *frames[2 * DEPTH] = {0};
    size_t count = (size_t)backtrace(frames, DEPTH + DEPTH / 2), first = 0;
    while (first < count && frames[first] != instruction)
        first++;
    *stack = (struct ls_stack){0};
    if (first < DEPTH)
        memcpy(stack->frames, frames + first, sizeof stack->frames);
    stack->frames[0] = (char *)instruction + 1; /* as if it were a return address */
}

uint64_t
ls_stack_key(const struct ls_stack *stack)
{
    uint64_t key = 0;
    for (size_t i = 0; i < DEPTH; i++)
        key = ls_mix(key, (uintptr_t)stack->frames[i]);
    return key;
}

struct frame {
    Dl_info about;
    uintptr_t address; /* within the call, as the module's file counts */
    char path[PATH_MAX];
};

static bool
look_up(const void *return_address, struct frame *frame)
{
    const char *call = (const char *)return_address - 1;
    struct link_map *module;
    if (!return_address || !dladdr1(call, &frame->about, (void **)&module, RTLD_DL_LINKMAP))
        return false;
    frame->address = (uintptr_t)call - module->l_addr;
    return realpath(*module->l_name ? module->l_name : "/proc/self/exe", frame->path) != NULL;
}

/* Every library in our folder, and in those below it, is ours. */
static bool
is_ours(const struct frame *frame)
{
    struct frame self;
    if (!look_up((const char *)is_ours + 1, &self))
        return false;
    size_t folder = (size_t)(strrchr(self.path, '/') - self.path) + 1;
    return strncmp(frame->path, self.path, folder) == 0 && strstr(frame->path + folder, ".so");
}

static bool
is_c_library(const struct frame *frame)
{
    return strstr(frame->path, "/libc.so") || strstr(frame->path, "/libstdc++.so");
}

const char *
ls_stack_call(const struct ls_stack *stack, const char *otherwise)
{
    struct frame frame;
    const char *name = NULL;
    for (size_t i = 0; i < DEPTH && look_up(stack->frames[i], &frame) && is_ours(&frame); i++)
        name = frame.about.dli_sname;
    return name && strncmp(name, "ls_", 3) != 0 ? name : otherwise;
}

bool
ls_stack_is_ours(const struct ls_stack *stack)
{
    struct frame frame;
    for (size_t i = 0; i < DEPTH && look_up(stack->frames[i], &frame); i++)
        if (!is_c_library(&frame))
            return is_ours(&frame);
    return false;
}

bool
ls_stack_is_in_mpi(const struct ls_stack *stack)
{
    struct frame frame;
    for (size_t i = 0; i < DEPTH && look_up(stack->frames[i], &frame); i++)
        if (strstr(frame.path, "/libmpi") || strstr(frame.path, "/libopen-pal"))
            return true;
    return false;
}

struct ls_note *
ls_note_stack(struct ls_note *note, const struct ls_stack *stack)
{
    struct frame frame;
    size_t used = 0;
    for (size_t i = 0; i < DEPTH && look_up(stack->frames[i], &frame); i++) {
        if (is_ours(&frame) || is_c_library(&frame))
            continue;
        size_t room = sizeof note->stack - used;
        int length = snprintf(note->stack + used, room, "%#zx %s\n", frame.address, frame.path);
        if (length < 0 || (size_t)length >= room)
            break;
        used += (size_t)length;
    }
    note->stack[used] = '\0';
    return note;
}
