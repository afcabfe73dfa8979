#include "server/certificate.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DAY (24L * 60 * 60)
#define START 1800000000L

/* Addresses that RFC 5737 keeps for examples. They are only written into certificates. */
static const lan_addresses home = {{"192.0.2.10"}, 1};
static const lan_addresses away = {{"192.0.2.10", "198.51.100.7"}, 2};

typedef struct fixture {
    char folder[32];
    certificate last;
} fixture;

static bool is_renewed(fixture *kept, const lan_addresses *addresses, time_t now)
{
    tac_error error;
    certificate before = kept->last;
    assert_ok(certificate_prepare(kept->folder, addresses, now, &kept->last, &error), &error);
    return strcmp(before.fingerprint, kept->last.fingerprint) != 0;
}

TEST(it_is_kept_until_shortly_before_it_expires)
{
    assert_false(is_renewed(*state, &home, START + 350 * DAY));
    assert_true(is_renewed(*state, &home, START + 360 * DAY));
    assert_false(is_renewed(*state, &home, START + 400 * DAY));
}

TEST(a_new_address_renews_it_and_a_lost_one_does_not)
{
    assert_true(is_renewed(*state, &away, START));
    assert_false(is_renewed(*state, &home, START));
}

TEST(a_damaged_key_is_replaced_by_a_private_one)
{
    fixture *kept = *state;
    assert_int_equal(truncate(kept->last.key_path, 40), 0);
    assert_int_equal(chmod(kept->last.key_path, 0644), 0);
    assert_true(is_renewed(kept, &home, START));

    struct stat status;
    assert_int_equal(stat(kept->last.key_path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_folder_that_cannot_be_written_is_named)
{
    const char *file = ((fixture *)*state)->last.path;
    certificate none;
    tac_error error;
    assert_false(certificate_prepare(file, &home, START, &none, &error));
    assert_contains(error.message, file);
}

static int create_certificate(void **state)
{
    static fixture kept;
    kept = (fixture){.folder = "/tmp/tactus-XXXXXX"};
    *state = &kept;
    return !mkdtemp(kept.folder) || !is_renewed(&kept, &home, START);
}

static int remove_certificate(void **state)
{
    fixture *kept = *state;
    return remove(kept->last.path) || remove(kept->last.key_path) || remove(kept->folder);
}

#define WITH_CERTIFICATE(name) cmocka_unit_test_setup_teardown(name, create_certificate, remove_certificate)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CERTIFICATE(it_is_kept_until_shortly_before_it_expires),
        WITH_CERTIFICATE(a_new_address_renews_it_and_a_lost_one_does_not),
        WITH_CERTIFICATE(a_damaged_key_is_replaced_by_a_private_one),
        WITH_CERTIFICATE(a_folder_that_cannot_be_written_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
