/* modifiers.c: takes an instruction's modifiers, in whichever order they come, and words errors. */
#include "jit/ptx/translator.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void
ls_ptx_fail(const struct ls_ptx *t, const char *format, ...)
{
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    const char *name = t->instruction ? t->instruction->name : "";
    for (unsigned i = 0; t->instruction && i < t->instruction->modifier_count; i++)
        name = ls_format("%s.%s", name, t->instruction->modifiers[i]);
    ls_refuse(LS_JIT_INVALID_PTX, "%.100s, line %u: %.120s%s%s", t->unit->name, t->line, name,
              *name ? ": " : "", reason);
}

static int
place_in(const char *words, const char *word)
{
    for (int place = 0;; place++) {
        const char *letter = word;
        while (*letter && *letter == *words)
            letter++, words++;
        if (!*letter && (*words == ' ' || !*words))
            return place;
        while (*words && *words != ' ')
            words++;
        if (!*words++)
            return -1;
    }
}

/* NULL if it has been taken. */
static const char *
modifier(const struct ls_ptx *t, unsigned index)
{
    return t->taken >> index & 1 ? NULL : t->instruction->modifiers[index];
}

int
ls_ptx_take_one(struct ls_ptx *t, const char *words)
{
    for (unsigned i = 0; i < t->instruction->modifier_count; i++) {
        int place = modifier(t, i) ? place_in(words, modifier(t, i)) : -1;
        if (place >= 0) {
            t->taken |= 1u << i;
            return place;
        }
    }
    return -1;
}

bool
ls_ptx_take(struct ls_ptx *t, const char *word)
{
    return ls_ptx_take_one(t, word) >= 0;
}

int
ls_ptx_need_one(struct ls_ptx *t, const char *words)
{
    int place = ls_ptx_take_one(t, words);
    if (place < 0)
        ls_ptx_fail(t, "it needs %s%s", strchr(words, ' ') ? "one of these modifiers: " : ".",
                    words);
    return place;
}

void
ls_ptx_need(struct ls_ptx *t, const char *word)
{
    ls_ptx_need_one(t, word);
}

struct ls_ptx_type
ls_ptx_take_type(struct ls_ptx *t, const char *allowed)
{
    for (unsigned i = 0; i < t->instruction->modifier_count; i++) {
        struct ls_ptx_type type = ls_ptx_type_named(modifier(t, i) ? modifier(t, i) : "");
        if (!type.kind)
            continue;
        if (place_in(allowed, modifier(t, i)) < 0)
            break;
        t->taken |= 1u << i;
        return type;
    }
    ls_ptx_fail(t, "it needs one of these types: %s", allowed);
}

enum ls_ptx_space
ls_ptx_take_space(struct ls_ptx *t)
{
    for (unsigned i = 0; i < t->instruction->modifier_count; i++) {
        enum ls_ptx_space space = ls_ptx_space_named(modifier(t, i) ? modifier(t, i) : "");
        if (space > LS_PTX_REG) {
            t->taken |= 1u << i;
            return space;
        }
    }
    return LS_PTX_GENERIC;
}

unsigned
ls_ptx_take_lanes(struct ls_ptx *t)
{
    return 1u << (ls_ptx_take_one(t, "v2 v4 v8") + 1);
}

void
ls_ptx_need_operands(const struct ls_ptx *t, unsigned least, unsigned most)
{
    if (t->count < least || t->count > most)
        ls_ptx_fail(t, "it takes %s%u operands, not %u",
                    least == most      ? ""
                    : t->count < least ? "at least "
                                       : "at most ",
                    t->count < least ? least : most, t->count);
}

const struct ls_ptx_operand *
ls_ptx_take_second(struct ls_ptx *t)
{
    t->took_second = true;
    return t->operands[0]->second;
}
