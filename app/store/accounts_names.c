/* What an account may be called. */
#include "store/accounts.h"
#include "wire/failure.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyz0123456789"

/* The owner's before they choose one, and words that stand where a player's name does. */
static bool is_reserved(const char *name)
{
    static const char *const words[] = {"local", "computer", "everybody", "nobody"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(name, words[i]) == 0)
            return true;
    return false;
}

/* Returns the size of what is left. */
static size_t trim(const char **text)
{
    *text += strspn(*text, " ");
    size_t size = strlen(*text);
    while (size > 0 && (*text)[size - 1] == ' ')
        size--;
    return size;
}

bool accounts_read_name(const char *typed, char name[ACCOUNT_NAME_SIZE], tac_error *error)
{
    size_t size = trim(&typed);
    snprintf(name, ACCOUNT_NAME_SIZE, "%.*s", (int)size, typed);
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (strspn(name, ALPHANUMERIC) == 0 || strspn(name, ALPHANUMERIC "-_") != size)
        return failure(error, TAC_ERROR_INVALID,
                       "A name has 1 to %d of a-z, 0-9, - and _, and starts with a letter or a digit.",
                       ACCOUNT_NAME_SIZE - 1);
    return !is_reserved(name) || failure(error, TAC_ERROR_INVALID, "The name \"%s\" is reserved.", name);
}

/* Controls, line breaks, and the marks that would reverse the text around a name. */
static bool is_unfit(const unsigned char *at)
{
    return at[0] < 0x20 || at[0] == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0) ||
           (at[0] == 0xe2 && at[1] == 0x80 && at[2] >= 0xa8 && at[2] <= 0xae) ||
           (at[0] == 0xe2 && at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9);
}

bool accounts_read_display_name(const char *typed, char name[ACCOUNT_DISPLAY_SIZE], tac_error *error)
{
    size_t size = trim(&typed);
    if (size >= ACCOUNT_DISPLAY_SIZE)
        return failure(error, TAC_ERROR_INVALID, "It may have at most %d bytes.", ACCOUNT_DISPLAY_SIZE - 1);
    for (size_t at = 0, step; at < size; at += step) {
        step = jtext_character_size(typed + at);
        if (step == 0 || is_unfit((const unsigned char *)typed + at))
            return failure(error, TAC_ERROR_INVALID, "It must be one line of UTF-8 text, with no control characters.");
    }
    snprintf(name, ACCOUNT_DISPLAY_SIZE, "%.*s", (int)size, typed);
    return true;
}

void accounts_derive_name(const char *text, int number, char name[ACCOUNT_NAME_SIZE])
{
    char stem[ACCOUNT_NAME_SIZE - 12] = "";
    size_t size = 0;
    for (; *text && size < sizeof stem - 1; text++) {
        char letter = (char)tolower((unsigned char)*text);
        if (strchr(ALPHANUMERIC, letter))
            stem[size++] = letter;
        else if (size > 0 && stem[size - 1] != '-' && (unsigned char)letter < 0x80)
            stem[size++] = '-';
    }
    if (size > 0 && stem[size - 1] == '-')
        stem[--size] = '\0';
    const char *chosen = size > 0 && !is_reserved(stem) ? stem : "visitor";
    if (number > 1)
        snprintf(name, ACCOUNT_NAME_SIZE, "%s-%d", chosen, number);
    else
        snprintf(name, ACCOUNT_NAME_SIZE, "%s", chosen);
}
