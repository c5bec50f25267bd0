"""gdb's settings and commands for kernels that run on Lockstep's debug engine."""

from __future__ import annotations

import contextlib
import itertools
import re
from dataclasses import dataclass

import gdb  # type: ignore[import-untyped]

Index = tuple[int, ...]

SETTINGS = (
    "set breakpoint pending on",
    "set print thread-events off",
    "set print inferior-events off",
    r"skip -rfunction ^ls_(serve|debuggable_wait)$",
)


@dataclass
class GpuThread:
    """A thread of a kernel, and the host thread that carries it."""

    block: Index
    index: Index
    place: str
    host: gdb.InferiorThread


def kernel_frame() -> gdb.Frame | None:
    """Find the selected thread's innermost frame in a kernel."""
    frame = gdb.newest_frame()
    while frame is not None:
        source = frame.find_sal().symtab
        if source is not None and not source.objfile.is_file and has_indices(frame):
            return frame
        frame = frame.older()
    return None


def has_indices(frame: gdb.Frame) -> bool:
    """Tell a function of the user's from one of the device headers."""
    return gdb.lookup_symbol("threadIdx", frame.block())[0] is not None


def read_index(frame: gdb.Frame, name: str) -> Index:
    """Read threadIdx or one of its kin."""
    return tuple(int(frame.read_var(name)[axis]) for axis in "xyz")


def show(index: Index) -> str:
    """Write an index as reports do."""
    return f"({','.join(map(str, index))})"


def selected_thread() -> GpuThread | None:
    """Describe the selected thread, if it is in a kernel."""
    frame = kernel_frame()
    if frame is None:
        return None
    line = frame.find_sal()
    place = f"{frame.name()} at {line.symtab.filename}:{line.line}"
    return GpuThread(
        read_index(frame, "blockIdx"),
        read_index(frame, "threadIdx"),
        place,
        gdb.selected_thread(),
    )


def threads_of_block() -> tuple[GpuThread, list[GpuThread]]:
    """Find the selected thread, and all of its block in the order of their indices."""
    current = selected_thread() if gdb.selected_thread() else None
    if current is None:
        raise gdb.GdbError("The selected thread is not in a kernel.")
    frame = gdb.selected_frame()
    found = []
    for host in gdb.selected_inferior().threads():
        if host == current.host or (host.name or "").startswith("gpu "):
            host.switch()
            found.append(selected_thread())
    current.host.switch()
    frame.select()
    block = [thread for thread in found if thread and thread.block == current.block]
    return current, sorted(block, key=lambda thread: thread.index[::-1])


class Gpu(gdb.Command):  # type: ignore[misc]
    """Commands for the threads of a kernel."""

    def __init__(self) -> None:
        super().__init__("gpu", gdb.COMMAND_RUNNING, prefix=True)


class ListThreads(gdb.Command):  # type: ignore[misc]
    """List the threads of the current block, and where each is.

    Usage: gpu threads
    """

    def __init__(self) -> None:
        super().__init__("gpu threads", gdb.COMMAND_STATUS)

    def invoke(self, _arguments: str, _from_terminal: bool) -> None:
        """Print a line for each run of threads that stand at one place."""
        current, threads = threads_of_block()
        print(f"Block {show(current.block)}")
        for (is_current, place), group in itertools.groupby(
            threads, lambda thread: (thread == current, thread.place)
        ):
            run = [show(thread.index) for thread in group]
            names = run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}"
            print(f"{'*' if is_current else ' '} {names:<26} {place}")


class SwitchThread(gdb.Command):  # type: ignore[misc]
    """Switch to a thread of the current block, or say which is selected.

    Usage: gpu thread [X[,Y[,Z]]]
    """

    def __init__(self) -> None:
        super().__init__("gpu thread", gdb.COMMAND_RUNNING)

    def invoke(self, arguments: str, _from_terminal: bool) -> None:
        """Select the thread and show its line."""
        words = re.findall(r"[^\s,()]+", arguments)
        if len(words) > 3 or not all(word.isdecimal() for word in words):
            raise gdb.GdbError("Give the thread's index as X, X,Y or X,Y,Z.")
        current, threads = threads_of_block()
        wanted = tuple(map(int, [*words, "0", "0"][:3])) if words else current.index
        chosen = next((thread for thread in threads if thread.index == wanted), None)
        if chosen is None:
            raise gdb.GdbError(
                f"There is no thread {show(wanted)} to switch to; `gpu threads` lists them."
            )
        chosen.host.switch()
        announce(chosen)
        gdb.execute("frame")


def announce(thread: GpuThread) -> None:
    """Say which thread is selected."""
    print(f"[block {show(thread.block)}, thread {show(thread.index)}]")


def on_stop(event: gdb.StopEvent) -> None:
    """Name the thread after a breakpoint or a signal, and show its own frame."""
    if not isinstance(event, (gdb.BreakpointEvent, gdb.SignalEvent)):
        return
    thread, frame = selected_thread(), kernel_frame()
    if thread is not None and frame is not None:
        announce(thread)
        if frame != gdb.newest_frame():
            frame.select()
            gdb.execute("frame")


class FailureStop(gdb.Breakpoint):  # type: ignore[misc]
    """Stops where a kernel fails an assertion or traps. A wild access stops by its signal."""

    def stop(self) -> bool:
        """Leave alone a failure whose frames are gone."""
        if kernel_frame() is None:
            return False
        print("\nThe kernel has failed here. Continue, for Lockstep's account of it.")
        return True


def watch_for_failures(event: gdb.NewObjFileEvent) -> None:
    """Set that breakpoint once the runtime is there."""
    if "/liblockstep.so" in (event.new_objfile.filename or ""):
        gdb.events.new_objfile.disconnect(watch_for_failures)
        FailureStop("ls_fiber_fail", internal=True)


class RestartGuard(gdb.Command):  # type: ignore[misc]
    """Keep the breakpoints in kernels when the program is started again.

    Their code goes with the old process, and gdb then disables them for want of a source file.
    """

    def __init__(self) -> None:
        super().__init__("gpu keep-breakpoints", gdb.COMMAND_NONE)
        self.enabled: list[gdb.Breakpoint] = []
        gdb.events.new_objfile.connect(self.restore)
        for command in ("run", "start"):
            gdb.execute(f"define hook-{command}\ngpu keep-breakpoints\nend")

    def invoke(self, _arguments: str, _from_terminal: bool) -> None:
        """Note which are enabled now."""
        self.enabled = [point for point in gdb.breakpoints() if point.enabled]

    def restore(self, event: gdb.NewObjFileEvent) -> None:
        """Enable each again when its code is back."""
        if event.new_objfile.is_file:
            return
        for point in [
            point for point in self.enabled if point.is_valid() and point.location
        ]:
            with contextlib.suppress(gdb.error):
                gdb.decode_line(point.location)
                point.enabled = True
                self.enabled.remove(point)


for setting in SETTINGS:
    gdb.execute(setting, to_string=True)
Gpu()
ListThreads()
SwitchThread()
RestartGuard()
gdb.events.stop.connect(on_stop)
gdb.events.new_objfile.connect(watch_for_failures)
