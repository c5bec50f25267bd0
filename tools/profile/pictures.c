/* pictures.c: draws a warp's access, and the streams over time. Lengths are in pixels. */
#include "base/markup.h"
#include "runtime/profiler/costs.h"
#include "tools/profile/profile.h"

#include <string.h>

#define WIDTH 640.0
#define ROW 14.0

/* In a picture of the banks. A deeper conflict shows as a count. */
enum { MAX_ROWS = 8 };

static void
begin_picture(FILE *out, double width, double height)
{
    ls_markup(out, "<svg role=\"img\" width=\"%f\" viewBox=\"-1 -1 %f %f\">", width + 2, width + 2,
              height + 2);
}

static void
draw_box(FILE *out, const char *style, double x, double y, double width, double height)
{
    ls_markup(out, "<rect class=\"%s\" x=\"%f\" y=\"%f\" width=\"%f\" height=\"%f\"/>", style, x, y,
              width, height);
}

/* `y` is the top of its row. */
static void
draw_text(FILE *out, const char *style, double x, double y, const char *text)
{
    ls_markup(out, "<text class=\"%s\" x=\"%f\" y=\"%f\">%s</text>", style, x, y + ROW - 3.5, text);
}

/* The pieces of memory that the warp touches, side by side, with a gap where they are not
 * neighbours. */
struct strip {
    uint64_t pieces[2 * LS_MAX_LANES];
    double places[2 * LS_MAX_LANES], piece_width;
    size_t count;
    uint32_t piece_bytes;
};

static void
add_piece(struct strip *strip, uint64_t piece)
{
    size_t place = 0;
    while (place < strip->count && strip->pieces[place] < piece)
        place++;
    if (place < strip->count && strip->pieces[place] == piece)
        return;
    memmove(&strip->pieces[place + 1], &strip->pieces[place],
            (strip->count++ - place) * sizeof piece);
    strip->pieces[place] = piece;
}

static void
lay_out(struct strip *strip, const struct ls_sample *sample)
{
    for (ls_lane_set left = sample->lanes; left;) {
        uint64_t address = sample->addresses[ls_take_lane(&left)];
        add_piece(strip, address / strip->piece_bytes);
        add_piece(strip, (address + sample->bytes - 1) / strip->piece_bytes);
    }
    double end = 0;
    for (size_t i = 0; i < strip->count; i++) {
        strip->places[i] = end + (i > 0 && strip->pieces[i] != strip->pieces[i - 1] + 1 ? 0.25 : 0);
        end = strip->places[i] + 1;
    }
    strip->piece_width = WIDTH / end;
}

static double
place_of(const struct strip *strip, uint64_t address)
{
    size_t i = 0;
    while (strip->pieces[i] != address / strip->piece_bytes)
        i++;
    return (strip->places[i] + (double)(address % strip->piece_bytes) / strip->piece_bytes) *
           strip->piece_width;
}

static void
draw_global_access(FILE *out, const struct ls_sample *sample, const struct ls_profile *device)
{
    struct strip strip = {.piece_bytes = device->transaction_bytes};
    lay_out(&strip, sample);
    double lane_width = WIDTH / device->warp_size, top = 3.5 * ROW;
    double access_width = strip.piece_width * sample->bytes / strip.piece_bytes;
    begin_picture(out, WIDTH, top + 2 * ROW + 2);
    for (size_t i = 0; i < strip.count; i++)
        draw_box(out, "wasted", strip.places[i] * strip.piece_width, top, strip.piece_width, ROW);
    for (uint32_t lane = 0; lane < device->warp_size; lane++) {
        bool active = sample->lanes >> lane & 1;
        double middle = (lane + 0.5) * lane_width;
        draw_box(out, active ? "used" : "idle", lane * lane_width, 0, lane_width - 1, ROW);
        if (device->warp_size <= 32)
            draw_text(out, "middle", middle - 0.5, 0, ls_count_text(lane));
        if (!active)
            continue;
        double x = place_of(&strip, sample->addresses[lane]);
        draw_box(out, "used", x, top, access_width < 1.5 ? 1.5 : access_width, ROW);
        ls_markup(out, "<line x1=\"%f\" y1=\"%f\" x2=\"%f\" y2=\"%f\"/>", middle, ROW,
                  x + access_width / 2, top);
    }
    for (size_t i = 0; i < strip.count; i++)
        draw_box(out, "frame", strip.places[i] * strip.piece_width, top, strip.piece_width, ROW);
    draw_text(
        out, "", 0, top + ROW + 2,
        ls_format("Above, the lanes. Below, each box is a transaction of %u bytes; what is red "
                  "is moved and not used.",
                  strip.piece_bytes));
    fputs("</svg>", out);
}

struct bank {
    uint64_t words[LS_MAX_LANES];
    uint32_t lanes[LS_MAX_LANES]; /* the lowest that wants each word */
    uint32_t count;
};

static struct bank
words_in_bank(const struct ls_sample *sample, uint32_t number)
{
    struct bank bank = {0};
    for (ls_lane_set left = sample->lanes; left;) {
        uint32_t lane = ls_take_lane(&left), known = 0;
        uint64_t address = sample->addresses[lane], word = address / LS_BANK_BYTES;
        word += (number - word) % LS_BANK_COUNT;
        while (known < bank.count && bank.words[known] != word)
            known++;
        if (known == bank.count && word * LS_BANK_BYTES < address + sample->bytes) {
            bank.words[bank.count] = word;
            bank.lanes[bank.count++] = lane;
        }
    }
    return bank;
}

static void
draw_shared_access(FILE *out, const struct ls_sample *sample)
{
    double width = WIDTH / LS_BANK_COUNT;
    uint64_t rows = sample->cost.transactions < MAX_ROWS ? sample->cost.transactions : MAX_ROWS;
    begin_picture(out, WIDTH, (double)(rows + 2) * ROW + 2);
    for (uint32_t number = 0; number < LS_BANK_COUNT; number++) {
        struct bank bank = words_in_bank(sample, number);
        draw_text(out, "middle", (number + 0.5) * width, 0, ls_count_text(number));
        for (uint32_t row = 0; row < rows; row++) {
            const char *style = row >= bank.count           ? "idle"
                                : row < sample->cost.fewest ? "used"
                                                            : "late";
            draw_box(out, style, number * width, (row + 1) * ROW, width - 1, ROW - 1);
            bool stands_for_rest = row + 1 == rows && bank.count > rows;
            if (row < bank.count)
                draw_text(out, "middle", (number + 0.5) * width - 0.5, (row + 1) * ROW,
                          stands_for_rest ? ls_format("+%u", bank.count - row)
                                          : ls_count_text(bank.lanes[row]));
        }
    }
    draw_text(
        out, "", 0, (double)(rows + 1) * ROW + 2,
        "Each column is a bank, with the lanes that want a different word of it. A bank gives "
        "one word in a pass.");
    fputs("</svg>", out);
}

void
ls_draw_access(FILE *out, const struct ls_sample *sample, const struct ls_profile *device)
{
    if (ls_is_shared_traffic(sample->traffic))
        draw_shared_access(out, sample);
    else
        draw_global_access(out, sample, device);
}

static void
draw_span(FILE *out, const struct ls_span *span, double x, double y, double width)
{
    enum { LETTER_WIDTH = 6 };
    const char *detail =
        span->kernel ? "" : ls_format(", %s bytes", ls_count_text(span->record->bytes));
    ls_markup(out, "<g><title>%s%s: %f \u00b5s</title>", span->name, detail, span->length_us);
    draw_box(out, span->kernel ? "kernel" : "memory", x, y, width, ROW + 2);
    const char *name = ls_after(span->name, "void ") ? ls_after(span->name, "void ") : span->name;
    size_t length = strcspn(name, "(");
    if ((double)(length + 1) * LETTER_WIDTH < width)
        draw_text(out, "", x + 3, y + 1, ls_format("%.*s", (int)length, name));
    fputs("</g>\n", out);
}

void
ls_draw_timeline(FILE *out, const struct ls_run_profile *profile)
{
    double left = profile->has_several_processes ? 190 : 110, width = 1100, pitch = ROW + 6;
    double scale = profile->close_up_us > 0 ? (width - left) / profile->close_up_us : 0;
    double bottom = (double)profile->row_count * pitch, drawn_to = 0;
    begin_picture(out, width, bottom + ROW);
    for (size_t i = 0; i < profile->span_count; i++) {
        const struct ls_span *span = &profile->spans[i];
        double y = (double)span->row * pitch, x = left + span->close_up_us * scale;
        double length = span->length_us * scale;
        if (i == 0 || span->row != span[-1].row) {
            draw_text(out, "", 0, y + 1, ls_describe_stream(profile, span));
            draw_box(out, "idle", left, y, width - left, ROW + 2);
            drawn_to = 0;
        }
        /* One that falls within the last one's pixel would not be seen. */
        if (x + length > drawn_to) {
            draw_span(out, span, x, y, length < 2 ? 1 : length - 0.5);
            drawn_to = x + (length < 1 ? 1 : length);
        }
    }
    draw_text(out, "", left, bottom,
              ls_format("Busy for %.3f ms. Pauses in which no stream works are cut short.",
                        profile->busy_us / 1e3));
    fputs("</svg>\n", out);
}
