/* windows.h, without the macros that would take ordinary words from the rest of the library. */
#ifndef SWATH_CORE_WIN32_H
#define SWATH_CORE_WIN32_H

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#ifndef NOUSER
#define NOUSER
#endif

#include <windows.h>

#undef near
#undef far
#undef small
#undef NEAR
#undef FAR
#undef IN
#undef OUT
#undef IGNORE

#endif
