/* streams.h: races between streams, and between the host and work that it has not waited for. */
#pragma once

#include "support.h"

struct Stream {
    API(Stream_t) handle = nullptr;

    explicit Stream(unsigned flags = API(StreamNonBlocking))
    {
        OK(API(DeviceSynchronize)());
        OK(API(StreamCreateWithFlags)(&handle, flags));
    }
    Stream(const Stream &) = delete;
    ~Stream() { (void)API(StreamDestroy)(handle); }
    operator API(Stream_t)() const { return handle; }
};

struct Event {
    API(Event_t) handle = nullptr;

    Event() { OK(API(EventCreate)(&handle)); }
    Event(const Event &) = delete;
    ~Event() { (void)API(EventDestroy)(handle); }
    operator API(Event_t)() const { return handle; }
};

struct Pinned {
    int *data = nullptr;

    Pinned()
    {
        OK(API(MallocHost)(reinterpret_cast<void **>(&data), WORDS * sizeof(int)));
        memset(data, 0, WORDS * sizeof(int));
    }
    Pinned(const Pinned &) = delete;
    ~Pinned() { (void)API(FreeHost)(data); }
    operator volatile int *() const { return data; }
};

/* A race is known by its two lines, so each case has kernels of its own. */
#define WRITER(name)                                                                               \
    __global__ void name(int *words)                                                               \
    {                                                                                              \
        words[GID] = GID;                                                                          \
    }
#define READER(name)                                                                               \
    __global__ void name(const int *from, int *to)                                                 \
    {                                                                                              \
        to[GID] = from[GID] + 1;                                                                   \
    }

WRITER(write_words)
READER(read_words)
constexpr size_t BYTES = THREADS * sizeof(int);

READER(read_before_it_is_overwritten) // FINDS stream-race
CASE(streams, write_after_a_read_elsewhere)
{
    Buffer<> input(THREADS), output(THREADS);
    Stream first, second;
    read_before_it_is_overwritten<<<1, THREADS, 0, first>>>(input, output);
    if (!bug)
        OK(API(StreamSynchronize)(first));
    write_words<<<1, THREADS, 0, second>>>(input);
}

WRITER(write_after_the_event) // FINDS stream-race
CASE(streams, event_recorded_too_soon)
{
    Buffer<> words(THREADS), output(THREADS);
    Stream first, second, third;
    Event written, passed_on;
    OK(API(EventRecord)(written, first));
    write_after_the_event<<<1, THREADS, 0, first>>>(words);
    if (!bug)
        OK(API(EventRecord)(written, first));
    OK(API(StreamWaitEvent)(second, written, 0));
    OK(API(EventRecord)(passed_on, second));
    OK(API(StreamWaitEvent)(third, passed_on, 0));
    read_words<<<1, THREADS, 0, third>>>(words, output);
}

CASE(streams, null_stream_does_not_wait_for_a_non_blocking_one)
{
    Buffer<> words(THREADS);
    Stream stream(bug ? API(StreamNonBlocking) : API(StreamDefault));
    int host[THREADS];
    write_words<<<1, THREADS, 0, stream>>>(words);
    OK(API(Memcpy)(host, words, BYTES, API(MemcpyDeviceToHost))); // FINDS stream-race
}

CASE(streams, upload_in_another_stream)
{
    Buffer<> words(THREADS), output(THREADS);
    Stream first, second;
    const int host[THREADS] = {};
    OK(API(MemcpyAsync)(words, host, BYTES, API(MemcpyHostToDevice), first)); // FINDS stream-race
    read_words<<<1, THREADS, 0, bug ? second.handle : first.handle>>>(words, output);
}

WRITER(write_a_part) // FINDS stream-race
CASE(streams, parts_of_one_buffer)
{
    Buffer<> words(WORDS), output(WORDS);
    Stream first, second;
    for (int round = 0; round < 2; round++) {
        write_a_part<<<1, 100, 0, first>>>(words);
        read_words<<<1, 100, 0, second>>>(words + 100 - bug, output + 100);
        read_words<<<1, 100, 0, first>>>(words, output);
        OK(API(MemsetAsync)(words + 100, 1, 100 * sizeof(int), second));
    }
}

CASE(streams, successful_query_is_a_wait)
{
    Buffer<> words(THREADS), output(THREADS);
    Stream first, second;
    write_words<<<1, THREADS, 0, first>>>(words);
    while (API(StreamQuery)(first) != API(Success))
        continue;
    read_words<<<1, THREADS, 0, second>>>(words, output);
}

CASE(streams, download_read_too_soon)
{
    Buffer<> words(THREADS);
    Pinned host;
    Stream stream;
    OK(API(MemcpyAsync)(host.data, words, BYTES, API(MemcpyDeviceToHost), stream));
    host[THREADS] = host[THREADS + 1]; /* on the same page, and no part of the copy */
    if (!bug)
        OK(API(StreamSynchronize)(stream));
    printf("%d\n", host[THREADS - 1]); // FINDS stream-race
}

CASE(streams, source_reused_too_soon)
{
    Buffer<> words(THREADS);
    Pinned host;
    Stream stream;
    Event sent;
    OK(API(MemcpyAsync)(words, host.data, BYTES, API(MemcpyHostToDevice), stream));
    OK(API(EventRecord)(sent, stream));
    const int first = host[0];
    if (!bug)
        OK(API(EventSynchronize)(sent));
    host[1] = first; // FINDS stream-race
}

CASE(streams, managed_result_read_too_soon)
{
    int *words;
    OK(API(MallocManaged)(&words, BYTES));
    write_words<<<1, THREADS>>>(words);
    if (!bug)
        OK(API(DeviceSynchronize)());
    printf("%d\n", words[7]); // FINDS stream-race
    OK(API(Free)(words));
}

CASE(streams, host_function_reads_what_came_before_it)
{
    Pinned host;
    Stream stream;
    write_words<<<1, THREADS, 0, stream>>>(host.data);
    OK(API(LaunchHostFunc)(stream, [](void *words) { static_cast<int *>(words)[1]++; }, host.data));
    OK(API(StreamSynchronize)(stream));
}

__global__ void
answer_when_asked(volatile int *words)
{
    while (!words[0])
        continue;
    const_cast<int *>(words)[2] = 42;
    __threadfence_system();
    words[1] = 1;
}

CASE(streams, kernel_and_host_talk_through_flags)
{
    Pinned host;
    answer_when_asked<<<1, 1>>>(host);
    host[0] = 1;
    while (!host[1])
        continue;
    printf("%d\n", host[2]);
}

WRITER(write_in_a_branch) // FINDS stream-race
CASE(streams, branches_of_a_graph)
{
    Buffer<> words(THREADS), left(THREADS), right(THREADS);
    Stream first, second;
    Event forked, joined;
    API(Graph_t) graph;
    API(GraphExec_t) executable;
    OK(API(StreamBeginCapture)(first, API(StreamCaptureModeGlobal)));
    OK(API(EventRecord)(forked, first));
    write_in_a_branch<<<1, THREADS, 0, first>>>(words);
    if (!bug)
        OK(API(EventRecord)(forked, first));
    OK(API(StreamWaitEvent)(second, forked, 0));
    read_words<<<1, THREADS, 0, second>>>(words, right);
    read_words<<<1, THREADS, 0, first>>>(words, left);
    OK(API(EventRecord)(joined, second));
    OK(API(StreamWaitEvent)(first, joined, 0));
    read_words<<<1, THREADS, 0, first>>>(right, left);
    OK(API(StreamEndCapture)(first, &graph));
    OK(API(GraphInstantiateWithFlags)(&executable, graph, 0));
    for (int round = 0; round < 2; round++)
        OK(API(GraphLaunch)(executable, first));
    read_words<<<1, THREADS, 0, first>>>(left, right);
    OK(API(GraphExecDestroy)(executable));
    OK(API(GraphDestroy)(graph));
}
