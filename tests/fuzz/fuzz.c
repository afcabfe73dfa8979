/* libFuzzer's entry points, for the function that TARGET names. tools/fuzz.sh runs them.
 *
 * libFuzzer's limits are by the wall clock, so these are by processor time instead: the run ends at the process's soft
 * limit (`ulimit -S -t`), and one input may take SLOW_SECONDS. */
#include "json_mutator.h"
#include "model_target.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#define SLOW_SECONDS 20

bool TARGET(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static json_t *known_words;

static void take_signal(int number)
{
    if (number == SIGXCPU)
        raise(SIGUSR1); /* libFuzzer then ends after this input */
    else
        abort();
}

/* Each line of the dictionary is a word in quotes. */
static void read_words(const char *path)
{
    FILE *file = fopen(path, "re");
    for (char line[256]; file && fgets(line, sizeof line, file);)
        json_array_append_new(known_words, json_loads(line, JSON_DECODE_ANY, NULL));
    if (file)
        fclose(file);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    fuzz_in_haste = true;
    known_words = json_array();
    for (int i = 1; i < *count; i++)
        if (strncmp((*arguments)[i], "-dict=", strlen("-dict=")) == 0)
            read_words((*arguments)[i] + strlen("-dict="));
    const struct sigaction action = {.sa_handler = take_signal, .sa_flags = SA_RESTART};
    sigaction(SIGXCPU, &action, NULL);
    sigaction(SIGPROF, &action, NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SLOW_SECONDS}, NULL);
    TARGET(data, size);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (seed % 8 == 0)
        return replace_number(data, size, room, seed);
    size_t changed = seed % 8 > 2 ? json_mutate(data, size, room, known_words, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(data, size, room);
}

/* A graft, or else some lines of one and then some of the other. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t room, unsigned seed)
{
    size_t size = first_size < room ? first_size : room;
    memcpy(out, first, size);
    size_t grafted = seed % 3 ? json_graft(out, size, room, second, second_size, seed) : 0;
    if (grafted || size == 0 || second_size == 0)
        return grafted;
    size_t kept = seed / 3 % size, skipped = seed / 4099 % second_size;
    const uint8_t *cut = memchr(out + kept, '\n', size - kept),
                  *rest = memchr(second + skipped, '\n', second_size - skipped);
    if (cut && rest) {
        kept = (size_t)(cut - out);
        skipped = (size_t)(rest - second);
    }
    size_t added = second_size - skipped < room - kept ? second_size - skipped : room - kept;
    memcpy(out + kept, second + skipped, added);
    return kept + added;
}
