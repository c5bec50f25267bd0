// kernels.hip: one program for all kernel tests, since the headers take most of the build's time.
#include "tests/engine/arithmetic.h"
#include "tests/engine/barriers.h"
#include "tests/engine/memory.h"
#include "tests/engine/shapes.h"
#include "tests/engine/waiting.h"
