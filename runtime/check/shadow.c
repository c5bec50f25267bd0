/* shadow.c: the memory behind an area's shadow (see areas.h). */
#include "runtime/check/areas.h"

#include <stdlib.h>
#include <sys/mman.h>

#define MAPPED_BYTES (256 * LS_KIB)
#define HUGE_BYTES (16 * LS_MIB)
#define RECORD_BYTES (sizeof(uint64_t) + sizeof(uint32_t))

/* Arrays that began at the same place in a page would fight over the same cache sets. */
enum { STAGGER_CELLS = 80 };

static void *
take_zeros(size_t bytes)
{
    if (bytes < MAPPED_BYTES)
        return calloc(1, bytes);
    void *zeros = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (zeros != MAP_FAILED && bytes >= HUGE_BYTES)
        madvise(zeros, bytes, MADV_HUGEPAGE);
    return zeros == MAP_FAILED ? NULL : zeros;
}

static void
give_back(void *zeros, size_t bytes)
{
    if (bytes < MAPPED_BYTES)
        free(zeros);
    else if (zeros)
        munmap(zeros, bytes);
}

static size_t
padded(size_t count)
{
    return count < 1024 ? count : ls_round_up(count, 1024) + STAGGER_CELLS;
}

static size_t
cell_bytes(size_t count)
{
    return padded(count) * LS_RECORDS * RECORD_BYTES;
}

static bool
make_cells(struct ls_cells *cells, size_t count)
{
    uint64_t *moments = take_zeros(cell_bytes(count));
    if (!moments)
        return false;
    uint32_t *who = (uint32_t *)(moments + LS_RECORDS * padded(count));
    for (size_t i = 0; i < LS_RECORDS; i++) {
        cells->moments[i] = moments + i * padded(count);
        cells->who[i] = who + i * padded(count);
    }
    return true;
}

static size_t
page_bytes(const struct ls_area *area)
{
    return (area->span / LS_PAGE_BYTES + 1) * sizeof *area->pages;
}

static size_t
bitmap_bytes(const struct ls_area *area)
{
    return (area->span / 64 + 1) * LS_PAGE_READERS * sizeof(uint64_t);
}

bool
ls_area_make_shadow(struct ls_area *area)
{
    area->span = ls_round_up(area->base + area->size - area->start, 16);
    area->pages = take_zeros(page_bytes(area));
    area->states = take_zeros(area->span);
    uint64_t *bits = area->bytes_read[0] = take_zeros(bitmap_bytes(area));
    if (area->pages && area->states && bits && make_cells(&area->words, area->span / 4)) {
        area->bytes_read[1] = bits + area->span / 64 + 1;
        return true;
    }
    ls_area_drop_shadow(area);
    return false;
}

void
ls_area_drop_shadow(struct ls_area *area)
{
    give_back(area->pages, page_bytes(area));
    give_back(area->states, area->span);
    give_back(area->words.moments[0], cell_bytes(area->span / 4));
    give_back(area->bytes.moments[0], cell_bytes(area->span));
    give_back(area->bytes_read[0], bitmap_bytes(area));
    area->bytes_read[0] = NULL;
    area->pages = NULL;
    area->states = NULL;
    area->words = area->bytes = (struct ls_cells){0};
}

bool
ls_area_split_page(struct ls_area *area, size_t page)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    LS_LOCK(&lock);
    if (area->pages[page].is_split)
        return true;
    if (!area->bytes.moments[0] && !make_cells(&area->bytes, area->span))
        return false;
    size_t end = ls_min((page + 1) * LS_PAGE_BYTES, area->span);
    for (size_t i = 0; i < LS_RECORDS; i++)
        for (size_t byte = page * LS_PAGE_BYTES; byte < end; byte++) {
            uint64_t moment = area->words.moments[i][byte / 4];
            uint32_t who = area->words.who[i][byte / 4];
            if (moment && !(who & LS_WHO_PARTIAL)) {
                area->bytes.moments[i][byte] = moment;
                area->bytes.who[i][byte] = who;
            }
        }
    area->pages[page].is_split = true;
    return true;
}
