/* bfloat.h: see bfloat.c. */
#ifndef LS_BFLOAT_H
#define LS_BFLOAT_H

float ls_float_to_bfloat(float value);
float ls_double_to_bfloat(double value);

#endif
