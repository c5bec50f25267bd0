/* cuda_pipeline.h: programs include this for the functions of cuda_pipeline_primitives.h. */
#include "cuda_pipeline_primitives.h"
