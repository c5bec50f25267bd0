/* format.h: the formats of texels, and the numbers by which all vendors' APIs name them. */
#ifndef LS_FORMAT_H
#define LS_FORMAT_H

#include "runtime/core/status.h"

#include <stdint.h>

struct ls_format {
    enum ls_channel_kind { LS_CHANNEL_SIGNED, LS_CHANNEL_UNSIGNED, LS_CHANNEL_FLOAT } kind;
    uint32_t channel_bits, channels;
};

ls_status ls_format_check(struct ls_format format);

static inline uint32_t
ls_texel_bytes(struct ls_format format)
{
    return format.channel_bits / 8 * format.channels;
}

/* The code of an array's format. An unknown one gives a format that ls_format_check refuses. */
struct ls_format ls_format_of_code(unsigned int code, unsigned int channels);
unsigned int ls_format_code(struct ls_format format);

/* The code of a view's format. 0 gives a format with no channels. */
ls_status ls_format_of_view(unsigned int code, struct ls_format *format);

#endif
