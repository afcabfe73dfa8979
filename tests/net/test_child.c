#include "net/child.h"
#include "support/check.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHELL(script) .arguments = ((const char *[]){"sh", "-c", script, NULL})

static const child_job PATIENT = {.max_output = 1 << 24, .seconds = 60};

TEST(more_than_a_pipe_holds_goes_in_and_comes_back)
{
    size_t length = 3000000, size;
    char *text = test_calloc(length + 1, 1);
    memset(text, 'a', length);
    child_job job = PATIENT;
    job.input = text;
    tac_error error;
    char *echoed = child_run(&(child_def){SHELL("cat")}, &job, &size, &error);
    assert_ok(echoed, &error);
    assert_int_equal(size, length);
    assert_string_equal(echoed, text);
    free(echoed);

    /* One that doesn't read raises no SIGPIPE. */
    echoed = child_run(&(child_def){SHELL("true")}, &job, &size, &error);
    assert_string_equal(echoed, "");
    free(echoed);
    test_free(text);
}

TEST(it_gets_no_key_and_no_descriptor)
{
    setenv("OPENAI_API_KEY", "secret", 1);
    int opened = open("/dev/null", O_RDONLY), kept = dup2(opened, 57);
    const child_def def = {SHELL("env; ls /proc/$$/fd; pwd"), .folder = "/",
                           .environment = (const char *[]){"HOME=/nowhere", "MINE=a b", NULL}};
    size_t size;
    tac_error error;
    char *said = child_run(&def, &PATIENT, &size, &error);
    assert_ok(said, &error);
    assert_null(strstr(said, "secret"));
    assert_null(strstr(said, "\n57\n"));
    assert_contains(said, "HOME=/nowhere\n");
    assert_contains(said, "MINE=a b\n");
    assert_contains(said, "\n/\n");
    free(said);
    close(opened);
    close(kept);
}

static void assert_fails(const child_def *def, const child_job *job, const char *message)
{
    size_t size;
    tac_error error;
    assert_null(child_run(def, job, &size, &error));
    assert_contains(error.message, message);
}

TEST(each_failure_names_its_cause)
{
    const atomic_bool cancel = true;
    assert_fails(&(child_def){.arguments = (const char *[]){"no-such-tactus", NULL}}, &PATIENT, "no such program");
    assert_fails(&(child_def){SHELL("true"), .folder = "/no/such"}, &PATIENT, "in /no/such: No such file");
    assert_fails(&(child_def){SHELL("echo bad voice >&2; exit 3")}, &PATIENT, "sh failed: bad voice");
    assert_fails(&(child_def){SHELL("yes")}, &PATIENT, "wrote too much");
    assert_fails(&(child_def){SHELL("sleep 100")}, &(child_job){.seconds = 0.05}, "took too long");
    assert_fails(&(child_def){SHELL("sleep 100")}, &(child_job){.seconds = 100, .cancel = &cancel}, "cancelled");
}

TEST(stopping_ends_a_stubborn_one_and_what_it_started)
{
    child stubborn;
    tac_error error;
    assert_ok(child_start(&stubborn, &(child_def){SHELL("trap '' TERM; sleep 100 & echo; wait")}, &error), &error);
    struct pollfd output = {.fd = dup(stubborn.output), .events = POLLIN};
    assert_int_equal(poll(&output, 1, 60000), 1);
    assert_int_equal(child_stop(&stubborn, 0), -1);

    /* The pipe hangs up only when the grandchild has gone too. */
    output.events = 0;
    assert_int_equal(poll(&output, 1, 60000), 1);
    close(output.fd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_than_a_pipe_holds_goes_in_and_comes_back),
        cmocka_unit_test(it_gets_no_key_and_no_descriptor),
        cmocka_unit_test(each_failure_names_its_cause),
        cmocka_unit_test(stopping_ends_a_stubborn_one_and_what_it_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
