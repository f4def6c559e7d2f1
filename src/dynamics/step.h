/* The phases that a step adds to a frame. */
#ifndef DYNAMICS_STEP_H
#define DYNAMICS_STEP_H

#include "../collide/detect.h"
#include "bounces.h"
#include "buried.h"
#include "constraints.h"
#include "continuous.h"
#include "crush.h"
#include "events.h"
#include "seams.h"
#include "solver.h"
#include "step_contacts.h"

typedef struct stepper {
    motion moves;
    contact_scratch contacts;
    constraint_scratch constraints;
    island_set islands;
    seam_scratch seams;
    burial_scratch burials;
    crush_scratch crushes;
    bounce_scratch bounces;
    solver solver;
    continuous_scratch continuous;
    meeting_log log;
} stepper;

/* Works out a step from the pairs that were just found, which become its contacts. It changes no
 * body. `pairs` must have the last table, and gets what the step adds to the next. */
INTERNAL swath_status plan_step(stepper *state, const frame_inputs *in, const physics *settings,
                                float dt, list *found, frame_pairs *pairs);

#endif
