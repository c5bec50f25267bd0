/* format.c: the table of the kinds of channel. */
#include "runtime/core/format.h"

#include "base/util.h"

/* In the order of the formats of views, which come in threes: of one, two and four channels. */
static const struct {
    unsigned int code;
    enum ls_channel_kind kind;
    uint32_t bits;
} channel_types[] = {
    {0x01, LS_CHANNEL_UNSIGNED, 8},  {0x08, LS_CHANNEL_SIGNED, 8},
    {0x02, LS_CHANNEL_UNSIGNED, 16}, {0x09, LS_CHANNEL_SIGNED, 16},
    {0x03, LS_CHANNEL_UNSIGNED, 32}, {0x0a, LS_CHANNEL_SIGNED, 32},
    {0x10, LS_CHANNEL_FLOAT, 16},    {0x20, LS_CHANNEL_FLOAT, 32},
};

enum { PLAIN_VIEWS = 3 * LS_COUNT_OF(channel_types), COMPRESSED_VIEWS = 10 };

ls_status
ls_format_check(struct ls_format format)
{
    uint32_t bits = format.channel_bits, channels = format.channels;
    if (channels != 1 && channels != 2 && channels != 4)
        return ls_fail(LS_INVALID_VALUE, "a texel has 1, 2 or 4 channels, not %u", channels);
    if ((unsigned)format.kind > LS_CHANNEL_FLOAT)
        return ls_fail(LS_INVALID_VALUE, "the channels are neither integers nor floats");
    if (bits != 16 && bits != 32 && (bits != 8 || format.kind == LS_CHANNEL_FLOAT))
        return ls_fail(LS_INVALID_VALUE, "no channel of this kind has %u bits", bits);
    return LS_OK;
}

struct ls_format
ls_format_of_code(unsigned int code, unsigned int channels)
{
    for (size_t i = 0; i < LS_COUNT_OF(channel_types); i++)
        if (channel_types[i].code == code)
            return (struct ls_format){channel_types[i].kind, channel_types[i].bits, channels};
    return (struct ls_format){.channels = channels};
}

unsigned int
ls_format_code(struct ls_format format)
{
    for (size_t i = 0; i < LS_COUNT_OF(channel_types); i++)
        if (channel_types[i].kind == format.kind && channel_types[i].bits == format.channel_bits)
            return channel_types[i].code;
    return 0;
}

ls_status
ls_format_of_view(unsigned int code, struct ls_format *format)
{
    if (code > PLAIN_VIEWS + COMPRESSED_VIEWS)
        return ls_fail(LS_INVALID_VALUE, "%u is no format of a view", code);
    if (code > PLAIN_VIEWS)
        return ls_fail(LS_NOT_SUPPORTED, "block-compressed formats are not supported");
    *format = code ? ls_format_of_code(channel_types[(code - 1) / 3].code, 1U << (code - 1) % 3)
                   : (struct ls_format){0};
    return LS_OK;
}
