/* printf.c: device printf. A thread sends its format and arguments one by one, and the message is
 * written whole, so that threads never interleave within one. */
#include "runtime/exec/worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct argument {
    uint64_t word;
    char *string; /* a copy, if it was sent as one; `word` is then its address */
};

struct ls_message {
    struct ls_message *next, **link;
    bool to_stderr;
    struct argument *arguments;
    size_t count, capacity, used;
    bool is_packed; /* then the arguments after the format lie at `packed` */
    uintptr_t packed;
    FILE *output;
    char *text;
    size_t length;
};

static struct ls_message *
begin(bool to_stderr)
{
    struct ls_message *message = calloc(1, sizeof *message);
    if (!message)
        ls_fiber_fail(LS_FAULT_NO_MEMORY);
    *message = (struct ls_message){
        .next = ls_worker.messages, .link = &ls_worker.messages, .to_stderr = to_stderr};
    if (message->next)
        message->next->link = &message->next;
    return ls_worker.messages = message;
}

static void
discard(struct ls_message *message)
{
    *message->link = message->next;
    if (message->next)
        message->next->link = message->link;
    if (message->output)
        fclose(message->output);
    for (size_t i = 0; i < message->count; i++)
        free(message->arguments[i].string);
    free(message->arguments);
    free(message->text);
    free(message);
}

void
ls_printf_discard(void)
{
    for (struct ls_message *next, *message = ls_worker.messages; message; message = next) {
        next = message->next;
        discard(message);
    }
}

static void
add(struct ls_message *message, uint64_t word, bool is_string)
{
    if (message->count == message->capacity) {
        message->capacity = 2 * message->capacity + 8;
        struct argument *arguments =
            realloc(message->arguments, message->capacity * sizeof *arguments);
        if (!arguments)
            ls_fiber_fail(LS_FAULT_NO_MEMORY);
        message->arguments = arguments;
    }
    char *copy = is_string && word ? strdup((const char *)word) : NULL;
    message->arguments[message->count++] = (struct argument){word, copy};
}

/* One that is missing reads as zero. */
static struct argument
next_argument(struct ls_message *message, size_t bytes)
{
    if (message->is_packed && message->used > 0) {
        struct argument argument = {0};
        message->packed = (message->packed + bytes - 1) / bytes * bytes + bytes;
        memcpy(&argument.word, (const void *)(message->packed - bytes), bytes);
        message->used++;
        return argument;
    }
    return message->used < message->count ? message->arguments[message->used++]
                                          : (struct argument){0};
}

/* A conversion, rewritten for the host: stars are filled in, and the length is left out. */
struct conversion {
    char text[64];
    size_t length;
    unsigned bits; /* of an integer argument */
};

static void
append(struct conversion *conversion, const char *text, size_t length)
{
    if (conversion->length + length < sizeof conversion->text) {
        memcpy(conversion->text + conversion->length, text, length);
        conversion->length += length;
    }
}

static const char *
read_number(struct ls_message *message, struct conversion *conversion, const char *format,
            const char *prefix)
{
    if (*format != '*') {
        size_t digits = strspn(format, "0123456789");
        append(conversion, prefix, strlen(prefix));
        append(conversion, format, digits);
        return format + digits;
    }
    char digits[16];
    int number = (int)next_argument(message, sizeof(int)).word;
    if (number >= 0 || !*prefix) /* a negative precision counts as none */
        append(conversion, digits, (size_t)snprintf(digits, sizeof digits, "%s%d", prefix, number));
    return format + 1;
}

/* `format` points at the percent sign. Returns the place of the conversion's letter. */
static const char *
read_conversion(struct ls_message *message, struct conversion *conversion, const char *format)
{
    size_t head = 1 + strspn(format + 1, "-+ #0");
    append(conversion, format, head);
    format = read_number(message, conversion, format + head, "");
    if (*format == '.')
        format = read_number(message, conversion, format + 1, ".");
    size_t length = strspn(format, "hljztL");
    conversion->bits = length == 0 ? 32 : *format != 'h' ? 64 : length == 1 ? 16 : 8;
    return format + length;
}

static void
print_argument(struct ls_message *message, struct conversion *conversion, char letter)
{
    bool is_short = letter == 'c' || (strchr("diouxX", letter) && conversion->bits < 64);
    struct argument argument = next_argument(message, is_short ? sizeof(int) : sizeof(uint64_t));
    unsigned unused = 64 - conversion->bits;
    if (strchr("diouxX", letter))
        append(conversion, "ll", 2);
    append(conversion, &letter, 1);
    double real;
    memcpy(&real, &argument.word, sizeof real);

    const char *text = conversion->text;
    if (strchr("di", letter))
        fprintf(message->output, text, (long long)(argument.word << unused) >> unused);
    else if (strchr("ouxX", letter))
        fprintf(message->output, text, (unsigned long long)(argument.word << unused) >> unused);
    else if (letter == 'c')
        fprintf(message->output, text, (int)argument.word);
    else if (letter == 'p')
        fprintf(message->output, text, (void *)argument.word);
    else if (letter == 's')
        fprintf(message->output, text,
                argument.string      ? argument.string
                : argument.word      ? (char *)argument.word
                : message->is_packed ? "(null)" /* as on NVIDIA's devices, and else AMD's */
                                     : "");
    else
        fprintf(message->output, text, real);
}

static void
print_all(struct ls_message *message, const char *format)
{
    while (*format) {
        size_t plain = strcspn(format, "%");
        fwrite(format, 1, plain, message->output);
        format += plain;
        if (!*format)
            return;
        struct conversion conversion = {0};
        const char *letter = read_conversion(message, &conversion, format),
                   *end = letter + (*letter != '\0');
        if (*letter == '%')
            fputc('%', message->output);
        else if (*letter == 'n')
            next_argument(message, sizeof(void *));
        else if (*letter && strchr("diouxXcpsfFeEgGaA", *letter) &&
                 conversion.length + 4 < sizeof conversion.text)
            print_argument(message, &conversion, *letter);
        else
            fwrite(format, 1, (size_t)(end - format), message->output);
        format = end;
    }
}

static uint64_t
end(struct ls_message *message)
{
    const char *format = next_argument(message, sizeof(char *)).string;
    int64_t written = -1;
    if (format && (message->output = open_memstream(&message->text, &message->length))) {
        print_all(message, format);
        if (fflush(message->output) == 0)
            written = (int64_t)message->length;
    }
    if (written > 0 && !ls_worker.run->is_replay) {
        fwrite(message->text, 1, message->length, message->to_stderr ? stderr : stdout);
        ls_worker.run->printed = true;
    }
    if (written >= 0 && message->is_packed)
        written = (int64_t)message->used - 1;
    discard(message);
    return (uint64_t)written;
}

uint64_t
ls_printf_serve(enum ls_service step, uint64_t message, uint64_t operand)
{
    if (step == LS_SERVICE_PRINTF_BEGIN)
        return (uintptr_t)begin(message);
    if (step == LS_SERVICE_PRINTF_END)
        return end((struct ls_message *)message);
    struct ls_message *own = (struct ls_message *)message;
    if (step == LS_SERVICE_PRINTF_PACKED) {
        own->is_packed = true;
        own->packed = operand;
    } else {
        add(own, operand, step == LS_SERVICE_PRINTF_STRING);
    }
    return message;
}
