/* Against the scripted server. test_completion.c has the forms that a reply may take. */
#include "mind/model/model.h"
#include "net/scripted.h"

static store *kept;
static model_client *models;
static model_answer answer;
static tac_error problem;
static spool streamed, waits;
static atomic_bool stop;

static void take_text(void *user, const char *text)
{
    spool_add_text(&streamed, text);
    if (user)
        stop = true;
}

static void take_wait(void *user, const char *why, double seconds)
{
    char line[600];
    snprintf(line, sizeof line, "%s, %.1f\n", why, seconds);
    spool_add_text(&waits, seconds > 0 ? line : NULL);
    if (user)
        stop = true;
}

static void set(const char *change)
{
    json_t *parsed = loose_json(change);
    assert_ok(provider_set(kept, PROVIDER_MAIN, parsed, &problem), &problem);
    json_decref(parsed);
}

/* With `user`, the first callback cancels it. */
static model_outcome ask(model_question question)
{
    json_t *greeting = json_pack("[oo]", model_message("system", "Be kind."), model_message("user", "Hi \xFF"));
    question.messages = question.messages ? question.messages : greeting;
    question.models = models;
    question.on_text = take_text;
    question.on_wait = take_wait;
    question.cancel = &stop;
    stop = false;
    spool_free(&streamed);
    spool_free(&waits);
    model_answer_free(&answer);
    model_ask(&question, &answer);
    json_decref(greeting);
    assert_null(strstr(answer.error.message, SCRIPTED_KEY));
    assert_null(strstr(spool_text(&waits), SCRIPTED_KEY));
    if (answer.outcome == MODEL_FAILED)
        assert_contains(answer.error.message, scripted.url);
    return answer.outcome;
}

static model_outcome greet(const char *options)
{
    script(options);
    return ask((model_question){0});
}

static double seconds_between(size_t first, size_t second)
{
    double start = strtod(seen(first, "time"), NULL);
    return (strtod(seen(second, "time"), NULL) - start) / 1000;
}

TEST(a_reply_and_its_tool_calls_arrive_a_byte_at_a_time)
{
    assert_int_equal(greet("{'reply': {'text': 'Café 手 🙂.', 'reasoning': 'Hm.', 'split': 1, 'tools': ["
                           "{'name': 'a', 'arguments': {'x': '手手手手'}}, {'name': 'b', 'arguments': '{bad'}]}}"),
                     MODEL_DONE);
    assert_string_equal(streamed.data, "Café 手 🙂.");
    assert_string_equal(answer.text, streamed.data);
    assert_int_equal(answer.usage.prompt_tokens, 4);
    assert_int_equal(model_client_usage(models).reply_tokens, 4);
    assert_contains(seen(0, "body"), "'model':'named'");
    assert_contains(seen(0, "body"), "Hi \xEF\xBF\xBD");

    json_t *messages = json_pack("[oo]", model_answer_message(&answer), model_tool_message("call_0", "Done"));
    ask((model_question){.messages = messages});
    json_decref(messages);
    assert_contains(seen(1, "body"), "{'name':'a','arguments':'{\\'x\\':\\'手手手手\\'}'}");
    assert_contains(seen(1, "body"), "{'name':'b','arguments':'{}'}}],'reasoning_content':'Hm.'}");
}

TEST(with_no_provider_it_says_how_to_set_one_and_with_no_name_it_takes_the_first_model)
{
    set("{'model': ''}");
    assert_int_equal(greet("{'models': ['text-embedding', 'chatty', 'other'], 'reply': 'Hi.'}"), MODEL_DONE);
    assert_int_equal(ask((model_question){.role = PROVIDER_FAST}), MODEL_DONE);
    assert_int_equal(count_seen(), 3);
    assert_contains(seen(2, "body"), "'model':'chatty'");
    set("{'url': ''}");
    assert_int_equal(ask((model_question){0}), MODEL_UNSET);
    assert_contains(answer.error.message, "OPENAI_BASE_URL");
}

TEST(a_429_is_waited_out_for_as_long_as_it_asks)
{
    assert_int_equal(greet("{'reply': [{'status': 429, 'retryAfter': 1, 'message': 'Slow down'}, 'Hi.']}"), MODEL_DONE);
    assert_contains(waits.data, "/v1/chat/completions answered 429: Slow down, 1.0");
    assert_above(seconds_between(0, 1), 0.99);
    assert_string_equal(answer.text, "Hi.");

    assert_int_equal(greet("{'reply': {'status': 429, 'body': {'error': {'code': 'insufficient_quota'}}}}"),
                     MODEL_FAILED);
    assert_int_equal(count_seen(), 1);
    assert_int_equal(greet("{'reply': {'status': 429, 'retryAfter': 3600}}"), MODEL_FAILED);
    assert_contains(answer.error.message, "try again in 3600 s");
    assert_int_equal(ask((model_question){.impatient = true}), MODEL_FAILED);
    assert_int_equal(ask((model_question){.user = &stop}), MODEL_CANCELLED);
    assert_int_equal(count_seen(), 1);
}

TEST(a_500_is_tried_again_a_few_times_and_a_401_is_not)
{
    assert_int_equal(greet("{'reply': [{'status': 500}, 'Hi.']}"), MODEL_DONE);
    assert_contains(waits.data, "answered 500: Scripted failure, 0.5");
    assert_int_equal(greet("{'reply': {'status': 500, 'retryAfter': 0, 'message': 'Oops " SCRIPTED_KEY "'}}"),
                     MODEL_FAILED);
    assert_contains(answer.error.message, "answered 500: Oops [hidden]");
    assert_int_equal(count_seen(), 4);
    assert_int_equal(greet("{'reply': {'status': 401}}"), MODEL_FAILED);
    assert_int_equal(count_seen(), 1);
}

TEST(a_stall_ends_in_time_though_the_server_sends_keep_alives)
{
    script("{'reply': {'stall': true}}");
    assert_int_equal(ask((model_question){.seconds = 0.05}), MODEL_FAILED);
    assert_contains(answer.error.message, "didn't answer within 0.05 s");
    set("{'timeout': 0.1}");
    assert_int_equal(
        greet("{'reply': {'raw': ': waiting...............................................................\\n"
              "data: {\\'choices\\': []}\\n', 'split': 1, 'delay': 50}}"),
        MODEL_FAILED);
    assert_contains(answer.error.message, "stalled: timed out after 0.1 s");
    assert_int_equal(greet("{'reply': {'stall': true}}"), MODEL_FAILED);
    assert_contains(answer.error.message, "stalled: timed out after 0.4 s");
    set("{'timeout': 0.3}");
    /* On a busy machine the words may be late too. */
    for (int tries = 0; tries < 20 && !*answer.text; tries++)
        assert_int_equal(greet("{'reply': {'text': 'I was about', 'end': 'stall'}}"), MODEL_FAILED);
    assert_contains(answer.error.message, "stalled");
    assert_string_equal(answer.text, "I was about");
}

TEST(a_server_that_dies_in_mid_sentence_leaves_what_it_said_once)
{
    static const char *const CASES[][2] = {
        {"{'reply': {'text': 'I think it is', 'end': 'die'}}", "broke off"},
        {"{'reply': {'text': 'I think it is', 'end': 'close', 'tools': [{'name': 'a'}]}}", "broke off"},
        {"{'reply': {'text': 'I think it is', 'end': 'error', 'message': 'Bad " SCRIPTED_KEY "'}}",
         "reply: Bad [hidden]"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        assert_int_equal(greet(CASES[i][0]), MODEL_FAILED);
        assert_contains(answer.error.message, CASES[i][1]);
        assert_string_equal(answer.text, "I think it is");
        assert_string_equal(streamed.data, answer.text);
        assert_null(answer.tool_calls);
        assert_int_equal(count_seen(), 1);
    }
    assert_int_equal(greet("{'reply': [{'end': 'die'}, 'Hi.']}"), MODEL_DONE);
    assert_int_equal(greet("{'reply': {'raw': '<html>Welcome</html>', 'type': 'text/html'}}"), MODEL_FAILED);
    assert_contains(answer.error.message, "Is it an OpenAI-compatible server?");
}

TEST(an_interruption_hangs_up_and_keeps_the_words_so_far)
{
    script("{'reply': {'text': ['Once upon'], 'end': 'stall'}}");
    assert_int_equal(ask((model_question){.user = &stop}), MODEL_CANCELLED);
    assert_string_equal(answer.text, "Once upon");
    for (int tries = 0; tries < 3000 && strcmp(seen(0, "closed"), "true") != 0; tries++)
        fetch_pause(0.01, NULL);
    assert_string_equal(seen(0, "closed"), "true");
}

TEST(an_option_that_a_server_refuses_is_dropped_or_swapped_and_not_sent_again)
{
    static const char *const CASES[][3] = {
        {"422, 'body': {'detail': [{'loc': ['body', 'stream_options'], 'msg': 'Extra inputs are not permitted'}]}",
         "stream_options", "'stream':true"},
        {"400, 'message': '`max_tokens` is not supported. Use `max_completion_tokens` instead.'", "'max_tokens'",
         "'max_completion_tokens':50"},
        {"400, 'message': 'Unsupported value: `temperature`'", "temperature", "'tools'"},
        {"400, 'message': 'Invalid argument'", "json_schema", "json_object"},
        {"400, 'message': '`response_format.type` must be `text`'", "response_format", "'tools'"},
        {"500, 'message': 'Conversation roles must alternate'", "'system','content':'Later'", "'Later\\n\\nB'"},
        {"500, 'message': 'tools param requires --jinja flag'", "'tool", "only data]\\nResult"},
        {"400, 'message': 'System role not supported'", "system", "'Rules\\n\\n"},
        {"400, 'message': 'You must be verified to stream this model'", "'stream':true", "'stream':false"},
    };
    json_t *parts =
        loose_json("[[{'role': 'system', 'content': 'Rules'}, {'role': 'user', 'content': 'A'},"
                   "{'role': 'assistant', 'content': 'So', 'tool_calls': []}, {'role': 'tool', 'content': 'Result'},"
                   "{'role': 'system', 'content': 'Later'}, {'role': 'user', 'content': 'B'}],"
                   "[{'type': 'function', 'function': {'name': 'a'}}], {'type': 'object'}]");
    model_question question = {.messages = json_array_get(parts, 0),
                               .tools = json_array_get(parts, 1),
                               .schema = json_array_get(parts, 2),
                               .max_tokens = 50,
                               .temperature = 0.7};
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        char options[512];
        snprintf(options, sizeof options, "{'reply': [{'status': %s}, 'Hi.']}", CASES[i][0]);
        script(options);
        assert_int_equal(ask(question), MODEL_DONE);
        assert_int_equal(ask(question), MODEL_DONE);
        assert_string_equal(answer.text, "Hi.");
        assert_contains(seen(0, "body"), CASES[i][1]);
        for (size_t later = 1; later < 3; later++) {
            assert_null(strstr(seen(later, "body"), CASES[i][1]));
            assert_contains(seen(later, "body"), CASES[i][2]);
        }
    }
    json_decref(parts);
}

TEST(one_bad_tool_call_does_not_cost_the_tools_for_good)
{
    json_t *tools = loose_json("[{'type': 'function', 'function': {'name': 'a'}}]");
    script("{'reply': [{'status': 400, 'message': 'Failed to call a function'}, 'Hi.']}");
    assert_int_equal(ask((model_question){.tools = tools}), MODEL_DONE);
    assert_int_equal(ask((model_question){.tools = tools}), MODEL_DONE);
    assert_null(strstr(seen(1, "body"), "'tools'"));
    assert_contains(seen(2, "body"), "'tools'");
    json_decref(tools);
}

TEST(a_model_that_thinks_is_given_room_and_its_thoughts_are_held_back)
{
    script("{'reply': [{'reasoning': 'Let me see', 'finish': 'length'}, 'Hi.']}");
    assert_int_equal(ask((model_question){.max_tokens = 50, .impatient = true}), MODEL_DONE);
    assert_contains(seen(1, "body"), "'max_tokens':2098,'chat_template_kwargs':{'enable_thinking':false}");
    assert_int_equal(greet("{'reply': 'They greet me. </think> Hello.'}"), MODEL_DONE);
    assert_string_equal(answer.text, "Hello.");
    assert_int_equal(ask((model_question){0}), MODEL_DONE);
    assert_string_equal(streamed.data, "Hello.");
    assert_int_equal(greet("{'reply': 'No thought this time.'}"), MODEL_DONE);
    assert_string_equal(streamed.data, "No thought this time.");
}

TEST(the_contexts_size_is_the_setting_or_else_what_the_server_says)
{
    static const struct {
        const char *options;
        int size;
    } CASES[] = {
        {"{'models': null}", 8192},
        {"{'models': [{'id': 'other', 'max_model_len': 999}, {'id': 'named', 'max_model_len': 32768}]}", 32768},
        {"{'models': [{'id': 'a.gguf', 'owned_by': 'llamacpp'}], 'pages': {'/props': {'default_generation_settings': "
         "{'n_ctx': 2048}}}}",
         2048},
        {"{'models': ['named:latest'], 'pages': {'/api/ps': {'models': []}}}", 4096},
        {"{'models': ['named:latest'], 'pages': {'/api/ps': {'models': [{'name': 'named:latest', 'context_length': "
         "6000}]}}}",
         6000},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        model_client *fresh = model_client_create(kept, STORE_LOCAL_USER, &problem);
        script(CASES[i].options);
        assert_int_equal(model_context(fresh, PROVIDER_MAIN, 1000, NULL), 4096);
        assert_int_equal(count_seen(), 0);
        assert_int_equal(model_context(fresh, PROVIDER_MAIN, 100000, NULL), CASES[i].size);
        script("{}");
        assert_int_equal(model_context(fresh, PROVIDER_FAST, 100000, NULL), CASES[i].size);
        assert_int_equal(count_seen(), 0);
        model_client_destroy(fresh);
    }
    set("{'context': 3000}");
    assert_int_equal(model_context(models, PROVIDER_MAIN, 100000, NULL), 3000);
}

TEST(a_refusal_teaches_the_contexts_size)
{
    static const struct {
        const char *options;
        int low, high;
    } CASES[] = {
        {"{'context': 1400}", 1400, 1400},
        {"{'reply': {'status': 400, 'message': 'The maximum context length is 1,500 tokens. You requested 3100.'}}",
         1500, 1500},
        {"{'reply': {'status': 400, 'message': 'prompt is too long: 6000 tokens > 2400 maximum'}}", 1000, 1200},
        {"{'reply': {'end': 'error', 'message': 'Context size has been exceeded.'}}", 2000, 2200},
        {"{'reply': {'status': 413, 'body': '<html>'}}", 2000, 2200},
    };
    spool words = {0};
    for (int i = 0; i < 3000; i++)
        spool_add_text(&words, " a");
    json_t *messages = json_pack("[o]", model_message("user", words.data));
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        model_client_destroy(models);
        models = model_client_create(kept, STORE_LOCAL_USER, &problem);
        script(CASES[i].options);
        assert_int_equal(ask((model_question){.messages = messages}), MODEL_TOO_LONG);
        assert_in_range(model_context(models, PROVIDER_MAIN, 3000, NULL), CASES[i].low, CASES[i].high);
    }
    json_decref(messages);
    spool_free(&words);
}

static int begin(void **state)
{
    (void)state;
    char change[2 * URL_SIZE];
    kept = store_open(NULL, &problem);
    models = model_client_create(kept, STORE_LOCAL_USER, &problem);
    snprintf(change, sizeof change, "{'url': '%s', 'key': '" SCRIPTED_KEY "', 'model': 'named'}", scripted.url);
    set(change);
    return 0;
}

static int end(void **state)
{
    (void)state;
    model_answer_free(&answer);
    model_client_destroy(models);
    store_close(kept);
    return 0;
}

#define WITH_CLIENT(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CLIENT(a_reply_and_its_tool_calls_arrive_a_byte_at_a_time),
        WITH_CLIENT(with_no_provider_it_says_how_to_set_one_and_with_no_name_it_takes_the_first_model),
        WITH_CLIENT(a_429_is_waited_out_for_as_long_as_it_asks),
        WITH_CLIENT(a_500_is_tried_again_a_few_times_and_a_401_is_not),
        WITH_CLIENT(a_stall_ends_in_time_though_the_server_sends_keep_alives),
        WITH_CLIENT(a_server_that_dies_in_mid_sentence_leaves_what_it_said_once),
        WITH_CLIENT(an_interruption_hangs_up_and_keeps_the_words_so_far),
        WITH_CLIENT(an_option_that_a_server_refuses_is_dropped_or_swapped_and_not_sent_again),
        WITH_CLIENT(one_bad_tool_call_does_not_cost_the_tools_for_good),
        WITH_CLIENT(a_model_that_thinks_is_given_room_and_its_thoughts_are_held_back),
        WITH_CLIENT(the_contexts_size_is_the_setting_or_else_what_the_server_says),
        WITH_CLIENT(a_refusal_teaches_the_contexts_size),
    };
    return cmocka_run_group_tests(tests, scripted_start, scripted_stop);
}
