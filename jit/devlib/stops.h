/* stops.h: why a lane has stopped, as simt/free_lanes.c tells stops.c. */
#ifndef LS_STOPS_H
#define LS_STOPS_H

enum ls_stop {
    LS_NO_STOP,
    LS_STOP_IN_STEP, /* only so that lanes which can go on together do */
    LS_STOP_FOR_MEMBERS,
    LS_STOP_AT_BARRIER,
    LS_STOP_POLLING,
};

#endif
