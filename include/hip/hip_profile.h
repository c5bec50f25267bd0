/* hip_profile.h: the markers of early HIP. As in ROCm they do nothing; roctx replaced them. */
#ifndef LS_HIP_PROFILE_H
#define LS_HIP_PROFILE_H

#define HIP_SCOPED_MARKER(name, group)
#define HIP_BEGIN_MARKER(name, group)
#define HIP_END_MARKER()

#endif
