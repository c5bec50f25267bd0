/* compare_calls.c: runs sequences on two libraries, or on one and a record of the other.
 *
 * A record is text. Its first line is "lockstep-fuzz-calls VERSION BACKEND", and each other has a
 * seed and then the values of its transcript. */
#include "conformance/fuzz/calls.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { RECORD_VERSION = 1, RECORD_BATCH = 100 };

#define RECORD_NAME "lockstep-fuzz-calls"

/* In memory that the child shares. */
struct performance {
    const struct setup *setup;
    const struct sequence *sequences;
    size_t count;
    volatile size_t begun;
    struct transcript transcripts[];
};

static void
perform_as_child(void *context)
{
    struct performance *all = context;
    ls_use_device(all->setup->device);
    for (bool is_fit = true; is_fit && all->begun < all->count;) {
        size_t i = all->begun++;
        alarm(all->setup->seconds);
        is_fit = ls_interpret(all->setup->subject.backend->vendor, &all->sequences[i],
                              &all->transcripts[i]);
    }
}

/* Sequences share a process for as long as it lasts. The caller frees the transcripts. */
static struct transcript *
perform(const struct setup *setup, const struct sequence *sequences, size_t count)
{
    size_t bytes = count * sizeof(struct transcript);
    struct performance *all = ls_allocate_shared(sizeof *all + bytes);
    *all = (struct performance){setup, sequences, count, 0};
    for (size_t before = 0; before < count; before = all->begun) {
        char text[2048];
        enum outcome outcome =
            ls_run_apart(&setup->subject, perform_as_child, all, setup->seconds, text, sizeof text);
        if (outcome == API_ERROR || all->begun == before)
            ls_die("%s cannot be used: %s", ls_subject_name(&setup->subject), text);
    }
    struct transcript *transcripts = memcpy(ls_zeros(1, bytes), all->transcripts, bytes);
    ls_free_shared(all, sizeof *all + bytes);
    return transcripts;
}

static struct transcript *
perform_seeds(const struct setup *setup, uint64_t seed, size_t count)
{
    struct sequence *sequences = ls_zeros(count, sizeof *sequences);
    for (size_t i = 0; i < count; i++)
        ls_generate_sequence(&sequences[i], seed + i);
    struct transcript *transcripts = perform(setup, sequences, count);
    free(sequences);
    return transcripts;
}

struct difference {
    struct transcript ours;
    size_t place;
    int64_t theirs;
};

/* A call that never returns is a difference even if it does so on both sides. Transcripts also part
 * if the libraries disagree on whether a stream is capturing, which is asked without a note. */
static bool
differ(const struct transcript *ours, const struct transcript *theirs,
       struct difference *difference)
{
    for (size_t i = 0; i < ours->count; i++) {
        int64_t value = i < theirs->count ? theirs->observations[i].value : NEVER_RETURNED;
        const char *text = i < theirs->count ? theirs->observations[i].text : "";
        if (value != ours->observations[i].value || value == NEVER_RETURNED ||
            (*text && strcmp(text, ours->observations[i].text) != 0)) {
            *difference = (struct difference){*ours, i, value};
            return true;
        }
    }
    return false;
}

static bool
differs_alone(const struct comparison *comparison, const struct sequence *sequence,
              struct difference *difference)
{
    struct transcript *ours = perform(comparison->ours, sequence, 1);
    struct transcript *theirs = perform(comparison->theirs, sequence, 1);
    bool result = differ(ours, theirs, difference);
    free(ours);
    free(theirs);
    return result;
}

/* Takes out runs of steps, long ones first, while the libraries still disagree. */
static void
shrink(const struct comparison *comparison, struct sequence *sequence,
       struct difference *difference)
{
    time_t deadline = time(NULL) + comparison->campaign->shrink_seconds;
    for (size_t run = sequence->count / 2; run > 0; run /= 2)
        for (size_t end = sequence->count; end >= run && time(NULL) < deadline; end -= run) {
            struct sequence less = *sequence;
            memmove(&less.steps[end - run], &less.steps[end],
                    (less.count - end) * sizeof *less.steps);
            less.count -= run;
            if (differs_alone(comparison, &less, difference))
                *sequence = less;
        }
}

static char *
describe_value(int64_t value)
{
    return value == NEVER_RETURNED ? ls_format("a crash or a hang") : ls_format("%" PRId64, value);
}

static void
show(const struct comparison *comparison, uint64_t seed, const struct difference *difference,
     const char *other)
{
    const struct observation *ours = &difference->ours.observations[difference->place];
    char *our_value = describe_value(ours->value),
         *their_value = describe_value(difference->theirs);
    char *head = ls_format("// Calls of seed %" PRIu64 ": %s gives %s on %s, and %s on %s\n", seed,
                           ours->text, our_value, ls_subject_name(&comparison->ours->subject),
                           their_value, other);
    char *name = ls_format("calls-%" PRIu64 ".c", seed);
    comparison->campaign->failures++;
    FILE *out = ls_open_finding(comparison->campaign, name);
    if (out != stdout)
        fputs(head, stdout);
    fputs(head, out);
    ls_write_call_program(out, comparison->ours->subject.backend->vendor, &difference->ours,
                          difference->place, difference->theirs);
    ls_close_finding(out);
    free(name);
    free(head);
    free(our_value);
    free(their_value);
}

void
ls_compare_calls(const struct comparison *comparison, uint64_t seed, size_t count)
{
    struct transcript *ours = perform_seeds(comparison->ours, seed, count);
    struct transcript *theirs = perform_seeds(comparison->theirs, seed, count);
    struct difference *difference = ls_zeros(1, sizeof *difference);
    for (size_t i = 0; i < count && !ls_has_seen_enough(comparison->campaign); i++) {
        comparison->campaign->done++;
        if (!differ(&ours[i], &theirs[i], difference))
            continue;
        struct sequence sequence;
        ls_generate_sequence(&sequence, seed + i);
        shrink(comparison, &sequence, difference);
        show(comparison, seed + i, difference, ls_subject_name(&comparison->theirs->subject));
    }
    free(difference);
    free(ours);
    free(theirs);
}

void
ls_record_calls(const struct setup *setup, uint64_t seed, uint64_t count, const char *path)
{
    FILE *out = ls_open_output(path, "we");
    fprintf(out, RECORD_NAME " %d %s\n", RECORD_VERSION, setup->subject.backend->name);
    for (uint64_t done = 0, batch; done < count; done += batch) {
        batch = count - done < RECORD_BATCH ? count - done : RECORD_BATCH;
        struct transcript *transcripts = perform_seeds(setup, seed + done, batch);
        for (size_t i = 0; i < batch; i++) {
            fprintf(out, "%" PRIu64, seed + done + i);
            for (size_t j = 0; j < transcripts[i].count; j++)
                fprintf(out, " %" PRId64, transcripts[i].observations[j].value);
            fputc('\n', out);
        }
        free(transcripts);
    }
    ls_close_output(out, path);
}

static void
read_head(const char *line, const char *path)
{
    const char *start = strstr(line, RECORD_NAME " ");
    if (!start)
        ls_die("%s is not a record of `lockstep fuzz --record`", path);
    long version = strtol(start + strlen(RECORD_NAME), NULL, 10);
    if (version != RECORD_VERSION)
        ls_die("%s has version %ld, and this program reads %d", path, version, RECORD_VERSION);
}

static bool
read_transcript(char *line, uint64_t *seed, struct transcript *transcript)
{
    char *end;
    *seed = strtoull(line, &end, 10);
    for (transcript->count = 0; end != line && transcript->count < MAX_OBSERVATIONS;) {
        line = end;
        int64_t value = strtoll(line, &end, 10);
        if (end != line)
            transcript->observations[transcript->count++].value = value;
    }
    return transcript->count > 0 && strcmp(end + strspn(end, " \r"), "\n") == 0;
}

void
ls_compare_with_record(const struct comparison *comparison, const char *path)
{
    FILE *in = fopen(path, "re");
    if (!in)
        ls_die("%s: %m", path);
    struct transcript *theirs = ls_zeros(1, sizeof *theirs);
    struct difference *difference = ls_zeros(1, sizeof *difference);
    char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, in) <= 0)
        ls_die("%s is empty, or cannot be read", path);
    read_head(line, path);
    for (size_t number = 2;
         !ls_has_seen_enough(comparison->campaign) && getline(&line, &capacity, in) > 0; number++) {
        uint64_t seed;
        if (!read_transcript(line, &seed, theirs))
            ls_die("%s:%zu: the line is damaged or cut short", path, number);
        struct transcript *ours = perform_seeds(comparison->ours, seed, 1);
        comparison->campaign->done++;
        if (differ(ours, theirs, difference))
            show(comparison, seed, difference, "the recorded library");
        free(ours);
    }
    free(line);
    free(difference);
    free(theirs);
    fclose(in);
}
