/* suggest.h: with LOCKSTEP_DEVICES unset, the device matches the program's own code. */
#ifndef LS_SUGGEST_H
#define LS_SUGGEST_H

#include "base/profile.h"

/* Tells of an image that the program carries. */
void ls_suggest_image(const void *image, size_t size);

/* The vendor's profile for which the program has the most code, or its default. */
const struct ls_profile *ls_suggested_profile(enum ls_vendor vendor);

#endif
