/* The hand-written rivals are compiled once for each instruction set, each time under another name.
 */
#ifndef PERF_BUILD_NAME_H
#define PERF_BUILD_NAME_H

#define JOIN_NAMES(name, build) name##_##build
#define NAME_IN_BUILD(name, build) JOIN_NAMES(name, build)
#define IN_THIS_BUILD(name) NAME_IN_BUILD(name, BASELINE_BUILD)

#endif
