/* Statistics, the projection's schedule, reports and charts. */
#include "perf_testing.h"

#include "common/chart.h"
#include "common/report.h"
#include "common/schedule.h"
#include "common/statistics.h"

#include <math.h>

static void statistics_skip_what_was_not_measured(void **state) {
    (void)state;
    const double samples[] = {8, NAN, 1, 4, 2}, others[] = {2, 1, 1, NAN, 1};
    assert_true(median(samples, 5) == 3);
    assert_true(median(samples, 4) == 4);
    assert_true(percentile(samples, 5, 0) == 1);
    assert_true(percentile(samples, 5, 99) == 8);
    assert_true(median_ratio(samples, others, 5) == 2);
    assert_true(fabs(geomean(samples, 5) - sqrt(8)) < 1e-12);
    assert_true(!is_measured(median(samples + 1, 1)) && !is_measured(geomean(samples + 1, 1)));

    double ramp[200];
    for (int i = 0; i < 200; i++) ramp[i] = 200 - i;
    assert_true(percentile(ramp, 200, 99) == 198);
}

static double pretend_time;

static double pretend_clock(void) {
    return pretend_time;
}

static void pretend_task(void *context, uint32_t index, uint32_t worker) {
    static const double lengths[] = {5, 1, 2, 4, 1};
    ((uint32_t *)context)[index] = worker;
    pretend_time += lengths[index];
}

static void tasks_go_in_order_to_the_first_free_worker(void **state) {
    (void)state;
    schedule s = {.clock = pretend_clock};
    uint32_t workers[5] = {0};
    const uint32_t expected[5] = {0, 1, 1, 1, 0};
    schedule_tasks(&s, 5, 2, pretend_task, workers);
    assert_memory_equal(workers, expected, sizeof expected);
    assert_true(s.task_seconds == 13 && s.span_seconds == 7);
    schedule_tasks(&s, 5, 16, pretend_task, workers);
    assert_true(s.task_seconds == 26 && s.span_seconds == 12 && s.calls == 2 && s.tasks == 10);
}

static const char *const scratch_path = "perf_figures.tmp";

static FILE *open_scratch(void) {
    FILE *file = fopen(scratch_path, "w+b");
    assert_non_null(file);
    return file;
}

static const char *read_back(FILE *file) {
    static char text[8192];
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    remove(scratch_path);
    return text;
}

static const char *write_sample(report_format format) {
    report r = {0};
    table_row(report_table(&r, "other", "Other"));
    table *t = report_table(&r, "sample", "Sample");
    table_row(t);
    table_text(t, "name", "=1+1");
    table_number(t, "ms", -1.5, 2);
    table_number(t, "ratio", NAN, 2);
    table_row(t);
    table_number(t, "ms", INFINITY, 2);
    table_text(t, "name", "a,\"b\"\t\\");
    FILE *file = open_scratch();
    report_write(&r, format, "sample", file);
    report_free(&r);
    return read_back(file);
}

static void a_report_keeps_text_as_text_in_each_format(void **state) {
    (void)state;
    assert_string_equal(write_sample(FORMAT_TABLE),
                        "Sample\nname        ms\n=1+1     -1.50\na,\"b\"\t\\      -\n");
    assert_string_equal(write_sample(FORMAT_CSV),
                        "name,ms,ratio\n\"'=1+1\",-1.50,\n\"a,\"\"b\"\"\t\\\",,\n");
    assert_string_equal(
        write_sample(FORMAT_JSON),
        "{\n  \"sample\": [\n"
        "    {\"name\": \"=1+1\", \"ms\": -1.50, \"ratio\": null},\n"
        "    {\"name\": \"a,\\\"b\\\"\\u0009\\\\\", \"ms\": null, \"ratio\": null}\n"
        "  ]\n}\n");
}

static void a_chart_escapes_text_and_joins_points_in_order(void **state) {
    (void)state;
    chart_line line = {"<b>&", {100, 1, NAN, 10}};
    chart c = {"title", "", "x", "y", {4, {100, 1, 50, 10}}, &line, 1, 1};
    FILE *file = open_scratch();
    chart_write(&c, file);
    const char *svg = read_back(file);
    assert_non_null(strstr(svg, ">&#60;b&#62;&#38;</text>"));
    assert_non_null(strstr(svg, "M99.4 385.0L333.0 235.0L566.6 85.0'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statistics_skip_what_was_not_measured),
        cmocka_unit_test(tasks_go_in_order_to_the_first_free_worker),
        cmocka_unit_test(a_report_keeps_text_as_text_in_each_format),
        cmocka_unit_test(a_chart_escapes_text_and_joins_points_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
