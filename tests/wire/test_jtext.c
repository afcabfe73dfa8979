#include "support/check.h"
#include "wire/jtext.h"

#include <stdlib.h>
#include <string.h>

static void assert_text(jtext *text, const char *expected)
{
    jtext_close(text, '\0');
    assert_string_equal(text->data, expected);
    jtext_free(text);
}

TEST(commas_come_by_themselves_and_numbers_are_short)
{
    jtext text = {0};
    jtext_open(&text, '{');
    jtext_pose(jtext_key(&text, "a"), (tac_pose){{0.1f, -250, 0.00001f}, {1e-30f, 1e10f, NAN, 1}});
    jtext_double(jtext_key(&text, "b"), 0.1);
    jtext_uint(jtext_key(&text, "c"), UINT64_MAX);
    jtext_close(&text, '}');
    jtext_newline(&text);
    jtext_uint(&text, 0);
    assert_text(&text, "{\"a\":[0.1,-250,0.00001,1e-30,1e+10,null,1],\"b\":0.1,\"c\":18446744073709551615}\n0");
}

TEST(any_bytes_make_a_valid_string)
{
    jtext text = {0};
    jtext_string(&text, "\"\\\n手\xFF\xE6");
    assert_text(&text, "\"\\\"\\\\\\u000a手\\ufffd\\ufffd\"");
}

TEST(floats_of_every_size_read_back_the_same)
{
    jtext text = {0};
    for (uint32_t bits = 1; bits < 0x7F800000; bits += 9973) {
        float value;
        memcpy(&value, &bits, sizeof value);
        jtext_clear(&text);
        jtext_float(&text, -value);
        jtext_close(&text, '\0');
        assert_true((float)strtod(text.data, NULL) == -value);
    }
    jtext_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_come_by_themselves_and_numbers_are_short),
        cmocka_unit_test(any_bytes_make_a_valid_string),
        cmocka_unit_test(floats_of_every_size_read_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
