/* text.h: what both the runtime and the compiler know of PTX as text. */
#ifndef LS_PTX_TEXT_H
#define LS_PTX_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* In joined PTX, each input follows a line of this character and the input's name. */
enum { LS_PTX_INPUT_MARK = '\x1c' };

enum { LS_PTX_MAX_BYTES = 1 << 28 };

/* Past a byte-order mark, if there is one. */
const char *ls_ptx_skip_mark(const char *text, const char *end);
/* Past spaces and comments. It stops at a comment that is never closed. */
const char *ls_ptx_skip_blanks(const char *text, const char *end);

/* Whether it starts as PTX does, with a directive. */
bool ls_is_ptx(const char *text, size_t size);

#endif
