#ifndef KNOB
#include <stdlib.h>
#define KNOB(name, value)                                                                          \
    (__extension__({                                                                               \
        static float v_;                                                                           \
        static int s_;                                                                             \
        if (!s_) {                                                                                 \
            const char *t_ = getenv(#name);                                                        \
            v_ = t_ ? (float)atof(t_) : (float)(value);                                            \
            s_ = 1;                                                                                \
        }                                                                                          \
        v_;                                                                                        \
    }))
#endif
