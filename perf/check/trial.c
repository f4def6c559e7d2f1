#include "check/trial.h"

#include "common/support.h"
#include "common/system.h"

#include <stdlib.h>

trial *trial_create(scene_recipe recipe) {
    trial *t = allocate(1, sizeof *t);
    t->scene = scene_create(recipe);
    t->playback = playback_create(&t->scene);
    t->judge.scene = &t->scene;
    t->grid = rival_at(RIVAL_GRID);
    t->grid_state = t->grid->create(&t->scene);
    return t;
}

void trial_destroy(trial *t) {
    t->grid->destroy(t->grid_state);
    judge_destroy(&t->judge);
    playback_destroy(&t->playback);
    scene_destroy(&t->scene);
    free(t);
}

void trial_advance(trial *t) {
    const scene_recipe *recipe = &t->scene.recipe;
    show_progress("%s, %s, %u bodies: frame %d", scene_names[recipe->kind],
                  variant_names[recipe->variant], (unsigned)recipe->count, t->playback.frame + 1);
    playback_advance(&t->playback);
}

double trial_run_grid(trial *t) {
    double start = now_seconds();
    t->grid->run_frame(t->grid_state, &t->playback);
    return now_seconds() - start;
}

void trial_check(trial *t, const char *name, answer given, float tolerance) {
    if (t->judge.frame != t->playback.frame)
        judge_expect(&t->judge, t->playback.frame, t->grid->last_answer(t->grid_state));
    const char *fault = judge_find_fault(&t->judge, given, tolerance);
    const scene_recipe *recipe = &t->scene.recipe;
    if (fault)
        quit(EXIT_FAULT, "wrong answer from %s in frame %d of %s, %s, %u bodies: %s", name,
             t->playback.frame, scene_names[recipe->kind], variant_names[recipe->variant],
             (unsigned)recipe->count, fault);
}
