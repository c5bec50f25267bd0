add_library(lockstep_exec OBJECT
    barriers.c blocks.c carriers.c cores.c faults.c fiber.c grid.c handlers.c hangs.c listener.c machine.c
    pool.c printf.c regions.c repeatable.c report.c services.c threads.c watchdog.c)
target_link_libraries(lockstep_exec PUBLIC lockstep_jit lockstep_sanitize Threads::Threads)
