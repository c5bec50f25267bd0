/* freed.h: memory that is used after its end. */
#pragma once

#include "streams.h"

READER(read_freed_words) // FINDS use-after-free
CASE(freed, kernel_reads_it)
{
    Buffer<> output(THREADS);
    int *words;
    OK(API(Malloc)(&words, BYTES));
    OK(API(Memset)(words, 0, BYTES));
    if (bug)
        OK(API(Free)(words));
    read_freed_words<<<1, THREADS>>>(words, output);
    if (!bug)
        OK(API(Free)(words));
}

WRITER(write_after_the_free) // FINDS use-after-free
CASE(freed, in_stream_order)
{
    Stream stream;
    int *words;
    OK(API(MallocAsync)(reinterpret_cast<void **>(&words), BYTES, stream));
    write_words<<<1, THREADS, 0, stream>>>(words);
    OK(API(FreeAsync)(words, stream));
    if (bug)
        write_after_the_free<<<1, THREADS, 0, stream>>>(words);
}

WRITER(write_while_it_is_freed) // FINDS use-after-free
CASE(freed, in_another_stream)
{
    Stream first, second;
    int *words;
    OK(API(MallocAsync)(reinterpret_cast<void **>(&words), BYTES, first));
    write_while_it_is_freed<<<1, THREADS, 0, first>>>(words);
    OK(API(FreeAsync)(words, bug ? second.handle : first.handle));
}

CASE(freed, twice_and_then_copied)
{
    int *words, host;
    OK(API(Malloc)(&words, BYTES));
    OK(API(Free)(words));
    if (bug) {
        (void)API(Free)(words);                                      // FINDS use-after-free
        (void)API(Memcpy)(&host, words, 4, API(MemcpyDeviceToHost)); // FINDS use-after-free
    }
}

KERNEL(freed, by_the_kernel_itself, 1, 1)
{
    int *own = static_cast<int *>(malloc(sizeof(int)));
    *static_cast<volatile int *>(own) = 1;
    if (bug)
        free(own);
    data[0] = *static_cast<volatile int *>(own); // FINDS use-after-free
    if (!bug)
        free(own);
}
