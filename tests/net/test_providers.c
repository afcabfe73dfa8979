#include "net/scripted.h"

static store *kept;
static provider to;
static tac_error problem;
static fetch_result got;

static bool set(provider_role role, const char *change)
{
    json_t *parsed = loose_json(change);
    bool ok = provider_set(kept, role, parsed, &problem);
    json_decref(parsed);
    return ok;
}

static bool get(provider_role role)
{
    return provider_get(kept, STORE_LOCAL_USER, role, &to);
}

static void use(const char *start, const char *end, const char *key)
{
    char change[2 * URL_SIZE];
    snprintf(change, sizeof change, "{'url': '%s%s', 'key': '%s'}", start, end, key);
    assert_ok(set(PROVIDER_MAIN, change), &problem);
    assert_true(get(PROVIDER_MAIN));
}

static const char *written(provider_role role)
{
    static jtext text;
    jtext_clear(&text);
    provider_write(kept, role, &text);
    return jtext_finish(&text, &problem);
}

static bool call(const char *path, fetch_def def)
{
    fetch_result_free(&got);
    return provider_fetch(&to, path, &def, &got);
}

TEST(there_is_no_host_until_one_is_set_and_the_advice_says_how)
{
    setenv("OPENAI_API_KEY", SCRIPTED_KEY, true);
    for (provider_role role = 0; role < PROVIDER_ROLE_COUNT; role++)
        assert_false(get(role));
    provider_advise(kept, PROVIDER_MAIN, &problem);
    assert_contains(problem.message, "No model is set");
    assert_contains(problem.message, "OPENAI_BASE_URL");
    setenv("OPENAI_BASE_URL", "ftp://example.test", true);
    assert_false(get(PROVIDER_MAIN));
    provider_advise(kept, PROVIDER_MAIN, &problem);
    assert_contains(problem.message, "OPENAI_BASE_URL is wrong");
}

TEST(an_address_is_understood_as_people_type_it)
{
    static const struct {
        const char *typed, *shown;
        bool local;
    } CASES[] = {
        {"localhost:8080", "http://localhost:8080/v1", true},
        {" http://127.0.0.1:11434/v1/ ", "http://127.0.0.1:11434/v1", true},
        {"HTTP://[::1]:8080/v1/chat/completions", "http://[::1]:8080/v1", true},
        {"0.0.0.0:8080/inference", "http://0.0.0.0:8080/v1", true},
        {"localhost:11434/api/chat#top", "http://localhost:11434/v1", true},
        {"192.168.1.20:1234/v1", "http://192.168.1.20:1234/v1", false},
        {"example.test/inference", "https://example.test/inference", false},
        {"desk:8080", "http://desk:8080/v1", false},
        {"example.test/api/v1/models", "https://example.test/api/v1", false},
        {"https://me:hunter22@example.test/v1beta/openai/?key=k", "https://example.test/v1beta/openai", false},
        {"http://localhost@example.test", "http://example.test/v1", false},
        {"http://127.0.0.1.example.test", "http://127.0.0.1.example.test/v1", false},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        use(CASES[i].typed, "", "");
        assert_string_equal(to.shown, CASES[i].shown);
        assert_int_equal(provider_is_local(&to), CASES[i].local);
    }
}

TEST(a_wrong_setting_is_named_without_being_quoted_and_changes_nothing)
{
    static const char *const CASES[][2] = {
        {"{'url': '" SCRIPTED_KEY "'}", "http or https"},
        {"{'url': 'file:///notes'}", "http or https"},
        {"{'url': 5}", "must be a string"},
        {"{'model': 'b', 'key': 'sk-test\\nHost: x'}", "one line"},
        {"{'model': 'b', 'context': 12}", "at least 256"},
        {"{'timeout': 'soon'}", "seconds"},
        {"{'url': '', 'key': 'sk-test'}", "needs the URL"},
        {"{'modle': 'b'}", "with only"},
    };
    assert_ok(set(PROVIDER_MAIN, "{'url': 'localhost:1', 'model': 'a', 'context': '8k', 'timeout': 2.5}"), &problem);
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        assert_false(set(PROVIDER_MAIN, CASES[i][0]));
        assert_contains(problem.message, CASES[i][1]);
        assert_null(strstr(problem.message, "sk-test"));
        assert_contains(written(PROVIDER_MAIN),
                        "\"http://localhost:1/v1\",\"model\":\"a\",\"context\":8192,\"timeout\":2.5");
    }
}

TEST(a_key_stays_with_the_origin_that_it_was_given_for)
{
    use("https://me:hunter22@example.test/v1", "", " Bearer " SCRIPTED_KEY "\\n");
    assert_string_equal(to.key, SCRIPTED_KEY);
    assert_contains(written(PROVIDER_MAIN), "\"has_key\":true");
    assert_null(strstr(written(PROVIDER_MAIN), "sk-test"));
    assert_null(strstr(written(PROVIDER_MAIN), "hunter"));
    assert_true(set(PROVIDER_MAIN, "{'url': 'https://example.test/v1'}") && get(PROVIDER_MAIN));
    assert_contains(to.url, "hunter22");

    assert_true(set(PROVIDER_SPEECH, "{'url': 'https://EXAMPLE.test:443/audio'}") && get(PROVIDER_SPEECH));
    assert_string_equal(to.key, SCRIPTED_KEY);
    assert_true(set(PROVIDER_FAST, "{'model': 'small'}") && get(PROVIDER_FAST));
    assert_string_equal(to.key, SCRIPTED_KEY);
    assert_string_equal(to.model, "small");
    assert_true(set(PROVIDER_FAST, "{'url': 'https://example.test:8443'}") && get(PROVIDER_FAST));
    assert_string_equal(to.key, "");

    setenv("OPENAI_API_KEY", "sk-from-the-environment", true);
    assert_true(set(PROVIDER_MAIN, "{'url': 'http://example.test/v1'}") && get(PROVIDER_MAIN));
    assert_string_equal(to.key, "");
}

TEST(the_environment_wins_and_leaves_the_settings_as_they_were)
{
    assert_true(set(PROVIDER_MAIN, "{'url': 'example.test', 'key': 'saved', 'model': 'mine'}"));
    setenv("OPENAI_BASE_URL", "localhost:1\r", true);
    assert_true(get(PROVIDER_MAIN) && to.from_environment && !*to.key && !*to.model);
    assert_false(set(PROVIDER_MAIN, "{'url': 'example.test'}"));
    assert_contains(problem.message, "set by OPENAI_BASE_URL");
    assert_true(set(PROVIDER_MAIN, "{'url': 'http://localhost:1/v1', 'model': 'theirs'}") && get(PROVIDER_MAIN));
    assert_string_equal(to.model, "theirs");
    setenv("OPENAI_BASE_URL", "", true);
    assert_true(get(PROVIDER_MAIN));
    assert_string_equal(to.model, "mine");
    assert_string_equal(to.key, "saved");
}

TEST(models_are_listed_whether_or_not_the_server_has_a_v1)
{
    static const char *const SCRIPTS[] = {"{'models': ['a', 'b']}",
                                          "{'models': null, 'pages': {'/models': [{'id': 'a'}, 7, {'id': 'b'}]}}"};
    use(scripted_origin, "", SCRIPTED_KEY);
    for (size_t i = 0; i < 2; i++) {
        script(SCRIPTS[i]);
        json_t *models = provider_list_models(&to, NULL, &problem);
        assert_int_equal(json_array_size(models), 2);
        json_decref(models);
    }
    script("{'models': null}");
    assert_null(provider_list_models(&to, NULL, &problem));
    assert_contains(problem.message, "/v1/models answered 404");
}

TEST(forms_go_out_and_sound_comes_back_within_a_limit)
{
    use(scripted.url, "", SCRIPTED_KEY);
    script("{'pages': {'/inference': {'text': 'hi'}}}");
    fetch_field fields[] = {{"model", "small", 0, NULL, NULL}, {"file", "a\0b", 3, "a.wav", "audio/wav"}};
    assert_ok(call("/../inference", (fetch_def){.fields = fields, .field_count = 2}), &got.error);
    assert_string_equal(seen(0, "body"), "{'model':'small','file':{'type':'Buffer','data':[97,0,98]}}");
    assert_ok(call("/audio/speech", (fetch_def){.json = "{}"}), &got.error);
    assert_string_equal(got.type, "audio/wav");
    assert_int_equal(got.body.size, 44 + 2 * 7200);
    assert_false(call("/audio/speech", (fetch_def){.json = "{}", .limit = 1000}));
    assert_int_equal(got.outcome, FETCH_TOO_LARGE);
}

TEST(a_refusal_is_one_clean_line_with_no_credential_and_a_redirect_is_not_followed)
{
    use("http://me:hunter22@", scripted.url + strlen("http://"), "sk-wrong-0123456789");
    assert_false(call("/models", (fetch_def){0}));
    assert_contains(got.error.message, "/v1/models answered 401: Incorrect key: [hidden]");
    assert_null(strstr(got.error.message, "hunter"));
    assert_null(strstr(got.body.data, "sk-wrong"));

    use(scripted.url, "?token=query-secret", SCRIPTED_KEY);
    script(
        "{'speech': [{'status': 502, 'body': '<html><title>Bad\\n\\u001bgateway query-secret sk-test-4e1f...</title>'},"
        "{'status': 307, 'headers': {'location': '/elsewhere'}},"
        "{'status': 429, 'retryAfter': 'Sun, 06 Nov 1994 08:49:44 GMT', 'headers': {'date': 'Sun, 06 Nov 1994 08:49:37 "
        "GMT'}}]}");
    assert_false(call("/audio/speech", (fetch_def){.json = "{}"}));
    assert_contains(got.error.message, "/v1/audio/speech answered 502: Bad gateway [hidden] [hidden]...");
    assert_false(call("/audio/speech", (fetch_def){.json = "{}"}));
    assert_contains(got.error.message, "redirects aren't followed");
    assert_false(call("/audio/speech", (fetch_def){.json = "{}"}));
    assert_near(got.retry_after, 7, 0);
    assert_int_equal(count_seen(), 3);
    assert_string_equal(seen(0, "url"), "'/v1/audio/speech?token=query-secret'");
}

TEST(this_machine_is_reached_without_the_proxy)
{
    use(scripted.url, "", SCRIPTED_KEY);
    script("{}");
    setenv("http_proxy", scripted_origin, true);
    setenv("no_proxy", "", true);
    assert_ok(call("/models", (fetch_def){0}), &got.error);
    /* A proxy would have been sent the whole URL. */
    assert_string_equal(seen(0, "url"), "'/v1/models'");
}

static int open_store(void **state)
{
    (void)state;
    kept = store_open(NULL, &problem);
    return !kept;
}

static int close_store(void **state)
{
    (void)state;
    fetch_result_free(&got);
    store_close(kept);
    return unsetenv("OPENAI_BASE_URL") || unsetenv("OPENAI_API_KEY");
}

#define WITH_STORE(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_STORE(there_is_no_host_until_one_is_set_and_the_advice_says_how),
        WITH_STORE(an_address_is_understood_as_people_type_it),
        WITH_STORE(a_wrong_setting_is_named_without_being_quoted_and_changes_nothing),
        WITH_STORE(a_key_stays_with_the_origin_that_it_was_given_for),
        WITH_STORE(the_environment_wins_and_leaves_the_settings_as_they_were),
        WITH_STORE(models_are_listed_whether_or_not_the_server_has_a_v1),
        WITH_STORE(forms_go_out_and_sound_comes_back_within_a_limit),
        WITH_STORE(a_refusal_is_one_clean_line_with_no_credential_and_a_redirect_is_not_followed),
        WITH_STORE(this_machine_is_reached_without_the_proxy),
    };
    return cmocka_run_group_tests(tests, scripted_start, scripted_stop);
}
