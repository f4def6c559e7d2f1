#include "jobs.h"

void run_backwards(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context) {
    (void)user;
    for (uint32_t index = count; index-- > 0;) task(context, index, (index * 7 + 1) % workers);
}

#ifdef HAVE_PTHREADS

#include <pthread.h>

typedef struct share {
    swath_task *task;
    void *context;
    uint32_t count, workers, worker;
    pthread_t thread;
} share;

static void *run_share(void *argument) {
    const share *own = argument;
    for (uint32_t index = own->worker; index < own->count; index += own->workers)
        own->task(own->context, index, own->worker);
    return NULL;
}

void run_on_threads(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context) {
    (void)user;
    share shares[SWATH_MAX_THREADS];
    assert_between(workers, 1, SWATH_MAX_THREADS);
    for (uint32_t i = 0; i < workers; i++) {
        shares[i] = (share){
            .task = task, .context = context, .count = count, .workers = workers, .worker = i};
        assert_int_equal(pthread_create(&shares[i].thread, NULL, run_share, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < workers; i++)
        assert_int_equal(pthread_join(shares[i].thread, NULL), 0);
}

#else

void run_on_threads(void *user, uint32_t count, uint32_t workers, swath_task *task, void *context) {
    run_backwards(user, count, workers, task, context);
}

#endif
