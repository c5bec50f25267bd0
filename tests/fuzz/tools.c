/* tools.c: what `lockstep` and the compilers read: suppressions, the checker's journal, the
 * profiler's ledger and response files. What they accept is then reported in every form. */
#include "tests/fuzz/fuzz.h"
#include "tools/check/report.h"
#include "tools/compiler/compiler.h"
#include "tools/profile/profile.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const struct ls_finding finding = {
    .count = 3,
    .kind = LS_GLOBAL_RACE,
    .note_count = 3,
    .kernel = "void (anonymous namespace)::relax<int>(int*)",
    .has_thread = true,
    .has_memory = true,
    .notes = {{LS_ROLE_FAULT, 4, 9, "a write races", "", "tools.c", SOURCE_FOLDER, ""},
              {LS_ROLE_OTHER_SIDE, 6, 1, "with a read", "", SOURCE_FOLDER "/tools.c", "", ""},
              {LS_ROLE_LAUNCH, 0, 0, "launched", " with 1 block", "", "", "0x10 /app\n"}},
};

static bool
read_suppressions(const char *bytes, size_t size)
{
    static struct ls_entry entry;
    entry.finding = finding;
    entry.places[0] = (struct ls_places){{{"/src/bfs.hip", "Cache::fill()", 41, 1}}, 1};
    struct ls_report report = {.entries = (struct ls_entry *[]){&entry}, .count = 1};
    struct ls_suppressions suppressions = {0};
    ls_read_suppressions(as_file(bytes, size), &suppressions);
    ls_suppress(&suppressions, &report);
    REQUIRE(report.count + report.suppressed == 1);
    return true;
}

static bool
read_journal(const char *input, size_t size)
{
    static struct {
        struct ls_journal_head head;
        struct ls_finding findings[2];
    } journal;
    journal.head = (struct ls_journal_head){LS_JOURNAL_VERSION, 2, 0};
    journal.findings[0] = journal.findings[1] = finding;
    scribble(&journal, sizeof journal, input, size);
    const char *folder = ls_format("%s/journals", scratch_folder());
    mkdir(folder, 0700);
    write_file(ls_format("%s/1", folder), &journal, sizeof journal);

    struct ls_report report = {0};
    ls_collect(folder, &report);
    ls_print_report(nowhere(), &report);
    ls_write_json(nowhere(), &report);
    ls_write_suppressions(nowhere(), &report);
    return true;
}

static void *
add_record(struct ls_ledger *ledger, enum ls_record_kind kind, size_t bytes)
{
    struct ls_record *record = (void *)(ledger->records + ledger->used);
    *record = (struct ls_record){kind, (uint32_t)(bytes + 15) / 16 * 16, 0};
    ledger->used += record->bytes;
    return record;
}

static void
fill_ledger(struct ls_ledger *ledger)
{
    static const char source[] = "tools.c\0" SOURCE_FOLDER;
    struct ls_kernel_record *kernel = add_record(ledger, LS_RECORD_KERNEL, sizeof *kernel + 4);
    memcpy(kernel->architecture, "sm_80", sizeof "sm_80");
    memcpy(kernel->name, "k()", sizeof "k()");
    memcpy(kernel->block, (uint32_t[]){32, 2, 1}, sizeof kernel->block);
    for (uint32_t i = 0; i < 2; i++) {
        struct ls_line_record *line =
            add_record(ledger, LS_RECORD_LINE, sizeof *line + sizeof source);
        memcpy(line->file, source, sizeof source);
        line->line = 3 + i;
        line->counts = (struct ls_counts){10, 20, 1, 4, 2, {{1, 4, 1}, {0}, {1, 4, 1}}};
        line->worst[i] = (struct ls_sample){.lanes = 7,
                                            .cost = {1, 3, 1},
                                            .bytes = 4,
                                            .traffic = i ? LS_SHARED_LOADS : LS_GLOBAL_LOADS,
                                            .addresses = {0, 128, 512}};
        struct ls_span_record *span = add_record(ledger, LS_RECORD_SPAN, sizeof *span);
        span->kind = i;
        span->begin_ns = 5000 * (int64_t)i;
        span->end_ns = span->begin_ns + 2000;
    }
}

static bool
read_ledger(const char *input, size_t size)
{
    enum { USED_BYTES = 8192 };
    static struct ls_ledger *ledger;
    if (!ledger)
        ledger = mmap(NULL, LS_LEDGER_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(ledger != MAP_FAILED);
    memset(ledger, 0, USED_BYTES);
    fill_ledger(ledger);
    REQUIRE(sizeof *ledger + ledger->used <= USED_BYTES);
    scribble(ledger, sizeof *ledger + ledger->used, input, size);

    struct ls_run_profile profile = ls_gather_profile(ledger, "app");
    ls_write_summary(nowhere(), &profile);
    ls_write_page(nowhere(), &profile);
    ls_write_trace(nowhere(), &profile);
    ls_write_counts(nowhere(), &profile);
    return true;
}

/* With no slash, so that it can name no file outside the current folder. */
static bool
read_response_file(const char *bytes, size_t size)
{
    if (memchr(bytes, '/', size))
        return false;
    struct ls_words words = {0};
    ls_add_expanded(&words, ls_format("@%s", as_file(bytes, size)));
    REQUIRE(words.count <= size);
    return true;
}

const struct parser parsers[] = {
    {.name = "suppressions",
     .read = read_suppressions,
     .sample = "\xef\xbb\xbflockstep-suppressions 1\r\nleak function=\"Cache::*\"\n"
               "global-* kernel=relax file=bfs.hip line=41 # any writer's level will do\n",
     .leaves_memory = true},
    {.name = "journal", .read = read_journal, .leaves_memory = true},
    {.name = "ledger", .read = read_ledger, .leaves_memory = true},
    {.name = "response-file",
     .read = read_response_file,
     .sample = "-O2 \"-DNAME=\\\"a b\\\"\" 'two words.hip'\r\n@absent\n",
     .leaves_memory = true},
    {0},
};
