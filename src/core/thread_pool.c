/* This file holds every OpenMP pragma. */
#include "thread_pool.h"

#include "atomic.h"
#include "clock.h"
#include "cpu.h"
#include "libgomp.h"
#include "numbers.h"

#if defined(_OPENMP)
#include <omp.h>
#include <stdlib.h>
#endif

/* Waking a sleeping thread takes about as long as a frame of this many circles. */
enum { CIRCLES_A_WORKER = 8192, CIRCLES_AN_AWAKE_WORKER = 2048, PIECES_A_WORKER = 4 };
enum {
    MOST_LOST_MICROSECONDS = 12000,
    SECOND_CHANCE_MICROSECONDS = 2000,
    MILLISECONDS_ALONE = 500
};

uint32_t threads_default_count(const thread_pool *team) {
    size_t threads = size_min(cpu_count(), SWATH_MAX_THREADS);
    if (team->parallel_for) return (uint32_t)threads;
#if defined(_OPENMP)
    /* Unless the program chose it, OpenMP's own count is only the CPUs that it saw at start-up. */
    if (getenv("OMP_NUM_THREADS") || omp_get_max_threads() != omp_get_num_procs())
        threads = size_min(threads, (size_t)omp_get_max_threads());
#if _OPENMP >= 200805
    threads = size_min(threads, (size_t)omp_get_thread_limit());
#endif
    return (uint32_t)threads;
#else
    return 1;
#endif
}

void threads_set_count(thread_pool *team, uint32_t threads) {
#if !defined(_OPENMP)
    if (!team->parallel_for) threads = 1;
#endif
    /* OpenMP's threads spin for each other, so more of them than CPUs would wreck a frame. */
    if (threads > 1 && !team->parallel_for) threads = (uint32_t)size_min(cpu_count(), threads);
    team->threads = threads ? threads : threads_default_count(team);
}

uint32_t threads_for_work(const thread_pool *team, size_t circles) {
    const size_t share = team->is_awake ? CIRCLES_AN_AWAKE_WORKER : CIRCLES_A_WORKER;
    return (uint32_t)size_min(team->threads, size_max(circles / share, 1));
}

typedef struct guarded_job {
    swath_task *task;
    void *context;
    bool in_order;
} guarded_job;

static void run_guarded(void *context, uint32_t index, uint32_t worker) {
    const guarded_job *job = context;
    float_mode mode = float_mode_enter();
    job->task(job->context, index, worker);
    float_mode_leave(mode);
}

#if defined(_OPENMP)
enum { MOST_SHARES = 16 };

/* A run of tasks that one worker starts on, in a cache line of its own. */
typedef struct task_share {
    _Alignas(64) size_t next;
    size_t end;
} task_share;

/* Takes its own share, and then helps with the others. Returns how many tasks it ran. */
static size_t run_shares(task_share *shares, size_t share_count, uint32_t worker,
                         const guarded_job *job) {
    size_t done = 0;
    for (size_t k = 0; k < share_count; k++) {
        task_share *share = &shares[(worker + k) % share_count];
        for (size_t index; (index = shared_add(&share->next, 1)) < share->end; done++)
            job->task(job->context, (uint32_t)index, worker);
    }
    return done;
}

/* Returns about how much sooner the calling thread would have been done alone. */
static double run_on_openmp(const thread_pool *team, uint32_t workers, size_t count,
                            guarded_job *job) {
    const double start = clock_seconds();
    double own_seconds = 0;
    size_t own_tasks = 0;
    task_share shares[MOST_SHARES];
    const size_t share_count = job->in_order ? 1 : size_min(workers, MOST_SHARES);
    for (size_t k = 0; k < share_count; k++)
        shares[k] = (task_share){divide_up(k * count, share_count),
                                 divide_up((k + 1) * count, share_count)};
    /* New threads inherit this mode, and may serve the caller's own regions later. */
    const float_mode ours = float_mode_yield(team->caller);
    /* Always the whole team: libgomp ends threads when one shrinks, and starts them as it grows. */
#pragma omp parallel num_threads((int)team->threads)
    {
        const uint32_t worker = (uint32_t)omp_get_thread_num();
        const float_mode mode = float_mode_enter();
        const double began = worker ? 0 : clock_seconds();
        const size_t done = worker < workers ? run_shares(shares, share_count, worker, job) : 0;
        if (worker == 0) own_seconds = clock_seconds() - began, own_tasks = done;
        float_mode_leave(mode);
    }
    float_mode_leave(ours);
    /* With no task of its own to go by, it cannot tell a stall from a long task. */
    return own_tasks ? clock_seconds() - start - own_seconds / (double)own_tasks * (double)count
                     : 0;
}

/* Where other programs hold the CPUs, every parallel region waits a whole time slice for some
 * thread. Once that has lost more than threads have lately gained, the caller works alone for a
 * while. Results do not depend on who does the work. */
static void run_if_it_pays(thread_pool *team, uint32_t workers, size_t count, guarded_job *job) {
    const size_t now = (size_t)(uint64_t)(clock_seconds() * 1e3),
                 rest = shared_load(&team->alone_until) - now;
    if (rest <= MILLISECONDS_ALONE || libgomp_may_hang()) {
        for (uint32_t index = 0; index < count; index++) job->task(job->context, index, 0);
        return;
    }
    double lost = (double)shared_load(&team->lost_microseconds) +
                  1e6 * run_on_openmp(team, workers, count, job);
    if (lost > MOST_LOST_MICROSECONDS) shared_store(&team->alone_until, now + MILLISECONDS_ALONE);
    if (lost > MOST_LOST_MICROSECONDS) lost = MOST_LOST_MICROSECONDS - SECOND_CHANCE_MICROSECONDS;
    shared_store(&team->lost_microseconds, (size_t)real_max(lost, 0));
}
#endif

static void run_job(const thread_pool *team, uint32_t workers, size_t count, guarded_job job) {
    if (workers == 1 || count <= 1) {
        for (uint32_t index = 0; index < count; index++) job.task(job.context, index, 0);
    } else if (team->parallel_for) {
        const float_mode ours = float_mode_yield(team->caller);
        team->parallel_for(team->user, (uint32_t)count, workers, run_guarded, &job);
        float_mode_leave(ours);
    } else {
#if defined(_OPENMP)
        /* The counters are a matter of timing, not state, and are safe to share. */
        run_if_it_pays((thread_pool *)team, workers, count, &job);
#endif
    }
}

void threads_run(const thread_pool *team, uint32_t workers, size_t count, swath_task *task,
                 void *context) {
    run_job(team, workers, count, (guarded_job){task, context, false});
}

void threads_run_in_order(const thread_pool *team, uint32_t workers, size_t count, swath_task *task,
                          void *context) {
    run_job(team, workers, count, (guarded_job){task, context, true});
}

typedef struct split_job {
    range_task *task;
    void *context;
    size_t count, length;
} split_job;

static void run_piece(void *context, uint32_t index, uint32_t worker) {
    const split_job *job = context;
    size_t first = index * job->length;
    job->task(job->context, first, size_min(first + job->length, job->count), worker);
}

void threads_split(const thread_pool *team, uint32_t workers, size_t count, size_t grain,
                   range_task *task, void *context) {
    if (count == 0) return;
    if (workers == 1) {
        task(context, 0, count, 0);
        return;
    }
    size_t length = round_up(divide_up(count, (size_t)workers * PIECES_A_WORKER), grain);
    split_job job = {task, context, count, length};
    threads_run(team, workers, divide_up(count, length), run_piece, &job);
}
