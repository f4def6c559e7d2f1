/* Holds a world's answers to the model and the reference. A fault fails the running test. */
#ifndef TESTS_VERIFY_H
#define TESTS_VERIFY_H

#include "model.h"

/* Runs swath_detect, and checks all that it reports against every pair of bodies. Returns the
 * number of contacts. */
size_t verify_detect(const model *m);

/* Whether a contact may be of two bodies that were apart: it comes from a step, its rule separates,
 * its depth is zero, and it passed momentum. */
bool contact_is_blow(const model *m, const swath_contacts *contacts, size_t position);

/* Checks one listed contact. The model must hold the bodies as the frame began. */
void verify_contact(const model *m, const swath_contacts *contacts, size_t position);

/* Checks ids, counts and every column of every body. */
void verify_bodies(const model *m);

/* Runs swath_test_pair, checks its answer, and returns it. */
swath_touch verify_pair(const model *m, const body *a, const body *b);

/* Checks one answer; `actions` says whether containment and points were asked for. */
void verify_touch(const model *m, const body *a, const body *b, const swath_touch *touch,
                  uint32_t actions);

/* One entry of a frame's contacts. */
swath_touch contact_at(const swath_contacts *contacts, size_t position);

/* Prints the pair exactly enough to reproduce it, and fails the test. */
void fail_pair(const model *m, const body *a, const body *b, const swath_touch *touch,
               const char *fault);

#endif
