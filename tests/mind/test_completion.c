/* Replies in the forms that servers send. They are model-written, after those servers' manuals and bug reports.
 * Given a folder, it writes them there instead, as first inputs for the fuzzer. */
#include "fuzz/stream_target.h"

#include "mind/model/completion.h"
#include "mind/model/model.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DELTA(fields) "data: {'choices':[{'index':0,'delta':{" fields "},'finish_reason':null}]}\n\n"
#define SAY(text) DELTA("'content':'" text "'")
#define CALL(fields) DELTA("'tool_calls':[{" fields "}]")
#define FINISH(why) "data: {'choices':[{'delta':{},'finish_reason':'" why "'}]}\n\n"
#define DONE "data: [DONE]\n\n"

/* With single quotes for double. */
static const char *const SAMPLES[][2] = {
    {DELTA("'role':'assistant','content':null") SAY("Café ") SAY("手🙂\\ud83d\\ude42.")
         FINISH("stop") "data: {'choices':[],'usage':{'prompt_tokens':3}}\n\n" DONE,
     "Café 手🙂🙂.|done"},
    {"\xEF\xBB\xBF: PROCESSING\r\n\r\nid: 1\r\nevent: "
     "message\r\ndata:{'choices':[{'delta':\r\ndata:{'content':'A'}}]}\r\n\r\n"
     "retry: 5\rdata: {'choices':[{'delta':{'content':'B'}}]}\r\rdata:[DONE]",
     "AB|done"},
    {"data: {'choices':[{'delta':{'content':'A'}}]}\ndata: "
     "{'choices':[{'delta':{'content':'B'},'finish_reason':'stop'}]}",
     "AB|done"},
    {"{'choices':[{'delta':{'content':'A'}}]}\n{'choices':[{'delta':{'content':'B'},'finish_reason':'length'}]}\n",
     "AB|cut"},
    {"\n \n{\n 'choices': [{'message': {'content': 'Whole 手', 'tool_calls': [{'function': {'name': 'a', 'arguments': "
     "{'x': 1}}},"
     "{'function': {'name': 'a', 'arguments': {'x': 2}}}]}}]\n}",
     "Whole 手|a({'x':1})|a({'x':2})|done"},
    {SAY("A") "data: {'choices':[{'message':{'content':'A'},'finish_reason':'stop'}]}\n\n", "A|done"},
    {SAY("A\\ud83d") SAY("\\ude42\\u0000 \xFF") "data: {'choices':[{'delta':{'content':'!'},'logprobs':-Infinity}]}\n\n"
                                                "data: nonsense\n\n" DONE SAY("late"),
     "A🙂 \xEF\xBF\xBD!|done"},

    {CALL("'index':0,'id':'x','function':{'name':'look','arguments':''}") CALL(
         "'index':1,'id':'y','function':{'name':'wa'}") CALL("'index':0,'function':{'arguments':'{\\'at\\':\\'手'}")
         CALL("'index':1,'id':'','function':{'name':'ve'}")
             CALL("'index':0,'id':null,'function':{'name':null,'arguments':'\\'}'}") FINISH("tool_calls"),
     "|look({'at':'手'})|wave({})|done"},
    {CALL("'index':0,'id':'x','function':{'name':'a','arguments':'{}'}")
         CALL("'index':0,'id':'y','function':{'name':'a','arguments':'{}'}") DONE,
     "|a({})|a({})|done"},
    {CALL("'function':{'name':'a','arguments':'{\\'x\\''}") CALL("'function':{'name':'a','arguments':':1}'}")
         CALL("'function':{'name':'b','arguments':'{'}") CALL("'function':{'arguments':'}'}") DONE,
     "|a({'x':1})|b({})|done"},
    {CALL("'index':0,'id':'x','function':{'name':'a'}") CALL("'index':1,'id':'x','function':{'name':'b'}") DONE,
     "|a({})|b({})|done"},
    {SAY("Sure.<tool_") SAY("call>{\\'name\\':\\'a\\',\\'arguments\\':{}}</tool_call>") DONE, "Sure.|a({})|done"},

    {DELTA("'reasoning_content':'Hm'") DELTA("'reasoning':'Hm','content':''") SAY("\\n\\nHi") DONE, "Hi|done"},
    {SAY("<th") SAY("ink>Hm </b></thi") SAY("nk>\\n1 < 2 [th") SAY("is] <") DONE, "1 < 2 [this] <|done"},
    {SAY("[THINK]Hm[/THINK]Hi <think>and never ends") FINISH("length"), "Hi |cut"},
    {SAY("Use <think> tags, then answer.") DONE, "Use <think> tags, then answer.|done"},
    {SAY("Write <tool_call> to call it.") DONE, "Write <tool_call> to call it.|done"},
    {SAY("Use <think>...</think> or a </thought> tag.") DONE, "Use <think>...</think> or a </thought> tag.|done"},
    {SAY("Tags: <THINK>a, b: <tool_call>sk-test-4e1f09ab37c2d5") DONE, "Tags: <THINK>a, b: <tool_call>[hidden]|done"},
    {SAY("Hi. <think> Hm </think>Bye <think>") DONE, "Hi. Bye <think>|done"},
    {SAY("<think>Never closed") DONE, "|done"},
    {SAY("I will <tool_call> {\\'name\\':\\'a\\',\\'arguments\\':{}}") DONE, "I will |a({})|done"},
    {SAY("Hm</think>Hi") DONE, "Hi|done"},
    {DELTA("'content':[{'type':'thinking','text':'Hm'},{'type':'text','text':'Hi'}]") DONE, "Hi|done"},
    {SAY("It is sk-test-4e") SAY("1f09ab37c2d5, or s") SAY("o") DONE, "It is [hidden], or so|done"},

    {SAY("A") "data: {'error':{'message':'Gone'}}\n\n" SAY("B") DONE, "A|error"},
    {SAY("A") "error: {'code':500,'message':'Gone'}\n\n", "A|error"},
    {SAY("A") "event: error\ndata: Gone\n\n", "A|error"},
    {SAY("A") FINISH("error") DONE, "A|error"},
    {"{'object':'error','message':'Gone'}", "|error"},
    {SAY("A") "data: {'choices':[{'delta':{'content':'\xE6\x89", "A|broken"},
};
#define SAMPLE_COUNT (sizeof SAMPLES / sizeof SAMPLES[0])

static size_t requote(const char *text, char *copy)
{
    size_t size = 0;
    do
        copy[size] = text[size] == '\'' ? '"' : text[size];
    while (text[size++]);
    return size - 1;
}

TEST(a_reply_reads_the_same_when_split_at_any_byte)
{
    size_t splits = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        char data[2048], expected[256];
        size_t size = requote(SAMPLES[i][0], data);
        requote(SAMPLES[i][1], expected);
        for (size_t first = 0; first <= size; first++, splits++) {
            char *summary = read_stream((const uint8_t *)data, size, first, first ? size : 1);
            assert_string_equal(summary, expected);
            free(summary);
        }
    }
    print_message("%zu replies, %zu ways of splitting them\n", SAMPLE_COUNT, splits);
}

TEST(a_damaged_reply_is_read_or_refused)
{
    size_t done = 0, tried = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        char data[2048];
        size_t size = requote(SAMPLES[i][0], data);
        for (size_t at = i % 5; at < size; at += 5, tried++) {
            data[at] ^= 1 << at % 8;
            done += try_stream((const uint8_t *)data, size);
            data[at] ^= 1 << at % 8;
            try_stream((const uint8_t *)data, at);
        }
    }
    assert_in_range(done, tried / 2, tried - 1);
}

TEST(a_model_that_never_stops_is_cut_short)
{
    char data[2048];
    size_t size =
        requote(SAY("and on and on and on and on and on and on and on and on and on and on and on and on "), data);
    chat_completion reading = {0};
    for (int i = 0; i < 10000 && !reading.over; i++)
        assert_true(completion_feed(&reading, data, size));
    assert_true(reading.cut_short);
    assert_near(reading.sieve.said.size, COMPLETION_TEXT_LIMIT, 100);
    completion_free(&reading);
}

TEST(estimates_allow_for_scripts_and_numbers_that_take_more_tokens)
{
    assert_in_range(model_text_tokens("You are sitting on the couch, and Ada is beside you."), 13, 20);
    assert_in_range(model_text_tokens("あなたはソファに座っています"), 14, 28);
    assert_in_range(model_text_tokens("3.14159265"), 10, 12);
    assert_int_equal(model_text_tokens(NULL), 0);
}

static bool write_seeds(const char *folder)
{
    bool ok = true;
    for (size_t i = 0; ok && i < SAMPLE_COUNT; i++) {
        char data[2048], path[4096];
        size_t size = requote(SAMPLES[i][0], data);
        snprintf(path, sizeof path, "%s/seed%zu", folder, i);
        FILE *file = fopen(path, "wbe");
        ok = file && fwrite(data, size, 1, file) == 1;
        ok = file && fclose(file) == 0 && ok;
    }
    return ok;
}

int main(int count, char **arguments)
{
    if (count > 1)
        return !write_seeds(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reply_reads_the_same_when_split_at_any_byte),
        cmocka_unit_test(a_damaged_reply_is_read_or_refused),
        cmocka_unit_test(a_model_that_never_stops_is_cut_short),
        cmocka_unit_test(estimates_allow_for_scripts_and_numbers_that_take_more_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
