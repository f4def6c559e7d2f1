/* What the pairs that met during a step add up to: impacts, and blows that belong among the
 * contacts. */
#ifndef DYNAMICS_MEETINGS_H
#define DYNAMICS_MEETINGS_H

#include "step_context.h"

/* A pair may meet several times in a step. */
typedef struct meeting {
    uint32_t a, b;
    float time, normal[MAX_AXES], point[MAX_AXES];
    float blow, solved; /* Momentum from the continuous pass, and from the solver. */
    bool is_new;        /* It is swept, and has not been in touch since the last step. */
} meeting;

/* All of one pair's blows. */
typedef struct struck_pair {
    uint32_t a, b, group;
    float impulse[MAX_AXES], point[MAX_AXES];
    bool is_contact;
    size_t contact; /* Where it was added to the contacts, if it was not one. */
} struck_pair;

enum { IMPACT_A, IMPACT_B, IMPACT_TIME, IMPACT_IMPULSE, IMPACT_NORMAL };

/* The impacts have more columns than one list holds. */
typedef struct impact_list {
    list rows, points;
    byte_array layers[2];
} impact_list;

typedef struct meeting_log {
    ARRAY(meeting) meetings;
    size_t count;
    keyed_array order;
    ARRAY(struck_pair) struck; /* By rising group. */
    ARRAY(pair_entry) met;     /* The swept pairs. */
    size_t struck_count, met_count;
    impact_list impacts;
} meeting_log;

/* Fills in `is_new` and the point. `a` and `b` are where the two are at its time. */
INTERNAL swath_status log_meeting(meeting_log *log, const step_context *step, meeting met,
                                  const solid *a, const solid *b);

/* Each pair's meetings must have been logged in the order of time. */
INTERNAL swath_status sum_meetings(meeting_log *log, const step_context *step);

#endif
