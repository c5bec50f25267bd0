/* util.h: small things that every part uses. */
#ifndef LS_UTIL_H
#define LS_UTIL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define LS_COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define LS_KIB ((size_t)1 << 10)
#define LS_MIB ((size_t)1 << 20)

#ifdef __x86_64__
#define LS_PAGE_BYTES (4 * LS_KIB)
#else
/* 4, 16 or 64 KiB, as the kernel was built. Written so that dividing by it is a shift. */
#define LS_PAGE_BYTES ((size_t)1 << __builtin_ctz((unsigned)getpagesize()))
#endif

static inline size_t
ls_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t
ls_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline int
ls_clamp(int value, int least, int most)
{
    if (value < least)
        return least;
    return value > most ? most : value;
}

static inline size_t
ls_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline bool
ls_is_power_of_two(uint64_t value)
{
    return value && !(value & (value - 1));
}

static inline bool
ls_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* What follows `start` in `text`, or NULL if `text` begins otherwise. */
static inline const char *
ls_after(const char *text, const char *start)
{
    return ls_starts_with(text, start) ? text + strlen(start) : NULL;
}

/* The article before a number, as in "an 8-byte read" and "a 16-byte read". */
static inline const char *
ls_article(uint64_t number)
{
    while (number >= 1000)
        number /= 1000;
    bool begins_with_eight = number == 8 || number / 10 == 8 || number / 100 == 8;
    return begins_with_eight || number == 11 || number == 18 ? "an" : "a";
}

/* The clock of events, of traces and of kernels. */
static inline int64_t
ls_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline pthread_mutex_t *
ls_lock_scope(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    return mutex;
}

static inline void
ls_unlock_scope(pthread_mutex_t **mutex)
{
    pthread_mutex_unlock(*mutex);
}

/* Holds a mutex until the end of the enclosing block. */
#define LS_LOCK(mutex)                                                                             \
    pthread_mutex_t *held __attribute__((cleanup(ls_unlock_scope), unused)) = ls_lock_scope(mutex)

#endif
