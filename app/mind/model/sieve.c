#include "mind/model/sieve.h"

#include "net/excerpt.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct sieve_block {
    const char *open, *close;
    bool is_call;
} sieve_block;

static const sieve_block BLOCKS[] = {
    {"<think>", "</think>", false},        {"<thinking>", "</thinking>", false},
    {"<thought>", "</thought>", false},    {"<reasoning>", "</reasoning>", false},
    {"[think]", "[/think]", false},        {"<|channel|>analysis", "final<|message|>", false},
    {"<tool_call>", "</tool_call>", true},
};
static const sieve_block *const BLOCKS_END = BLOCKS + sizeof BLOCKS / sizeof BLOCKS[0];

typedef enum likeness {
    UNLIKE,
    BEGUN, /* the text ends before it can be told */
    ALIKE,
} likeness;

static likeness compare(const char *text, const char *mark, int (*differ)(const char *, const char *, size_t))
{
    size_t whole = strlen(mark), size = strnlen(text, whole);
    return differ(text, mark, size) ? UNLIKE : size == whole ? ALIKE : BEGUN;
}

static void say(reply_sieve *self, const char *text, size_t size)
{
    for (; size > 0 && self->said.size == 0 && strchr(" \t\r\n", *text); size--)
        text++;
    spool_add(&self->said, text, size);
}

static void close_block(reply_sieve *self)
{
    if (self->inside->is_call && self->on_call)
        self->on_call(self->user, spool_text(&self->held));
    self->inside = NULL;
    self->searched = 0;
}

/* False if it needs more text. */
static bool leave_block(reply_sieve *self)
{
    const char *close = excerpt_find(spool_text(&self->held) + self->searched, self->inside->close);
    if (!close) {
        self->searched = self->held.size > SIEVE_LONGEST_TAG ? self->held.size - SIEVE_LONGEST_TAG : 0;
        return false;
    }
    size_t size = (size_t)(close - self->held.data), tag = strlen(self->inside->close);
    self->held.data[size] = '\0';
    close_block(self);
    spool_drop(&self->held, size + tag);
    return true;
}

/* Whether a tag is a word of a sentence, as in "use <think> tags", by what is said before it and what follows. */
static likeness compare_to_mention(const reply_sieve *self, const sieve_block *block, const char *after)
{
    const char *said = spool_text(&self->said), *end = said + self->said.size;
    bool is_quoted = end > said && strchr("`'(", end[-1]);
    bool follows_word = end - said > 1 && end[-1] == ' ' && (isalpha((unsigned char)end[-2]) || end[-2] == ',');
    if (self->doubtful || !(is_quoted || follows_word || self->mentioned == block))
        return UNLIKE;
    if (!after[0] || (block->is_call && after[0] == ' ' && !after[1]))
        return BEGUN;
    bool holds_call = block->is_call && after[0] == ' ' && after[1] == '{';
    return strchr(" `').,;:!?", after[0]) && !holds_call ? ALIKE : UNLIKE;
}

/* Acts on a tag or the key at `text`, and gives its size. */
static likeness meet_mark(reply_sieve *self, const char *text, size_t *size)
{
    likeness key = excerpt_is_secret(self->key) ? compare(text, self->key, strncmp) : UNLIKE;
    /* Not inside a word, or every piece that ends in the key's first letter would be kept waiting. */
    bool begun =
        key == BEGUN && (self->said.size == 0 || !isalpha((unsigned char)self->said.data[self->said.size - 1]));
    if (key == ALIKE) {
        *size = strlen(self->key);
        spool_add_text(&self->said, EXCERPT_HIDDEN);
        return ALIKE;
    }
    for (const sieve_block *block = BLOCKS; block < BLOCKS_END && strchr("<[", *text); block++) {
        likeness open = compare(text, block->open, strncasecmp), close = compare(text, block->close, strncasecmp);
        begun |= open == BEGUN || close == BEGUN;
        if (open != ALIKE && close != ALIKE)
            continue;
        size_t tag = strlen(open == ALIKE ? block->open : block->close);
        likeness mention = compare_to_mention(self, block, text + tag);
        if (mention == BEGUN)
            return BEGUN;
        *size = tag;
        if (mention == ALIKE) {
            self->mentioned = block;
            return UNLIKE;
        }
        self->inside = open == ALIKE ? block : NULL;
        snprintf(self->opener, sizeof self->opener, "%.*s", self->said.size > 0 ? (int)tag : 0, text);
        if (block->is_call)
            return ALIKE;
        if (close == ALIKE && !self->thought) {
            self->unopened = true;
            spool_cut(&self->said, self->taken = 0);
        }
        self->thought = true;
        self->doubtful = false;
        return ALIKE;
    }
    return begun ? BEGUN : UNLIKE;
}

/* False if it needs more text. */
static bool pass_speech(reply_sieve *self)
{
    const char *text = spool_text(&self->held);
    size_t at = 0;
    while (text[at] && !self->inside) {
        size_t size = 1;
        likeness mark = meet_mark(self, text + at, &size);
        if (mark == BEGUN)
            break;
        if (mark == UNLIKE)
            say(self, text + at, size);
        at += size;
    }
    spool_drop(&self->held, at);
    return self->inside;
}

void sieve_add(reply_sieve *self, const char *text)
{
    spool_add_text(&self->held, text);
    while (self->inside ? leave_block(self) : pass_speech(self))
        continue;
}

/* A server may have taken a call's closing tag for the sign to stop. */
static bool holds_speech(const reply_sieve *self)
{
    const char *held = spool_text(&self->held);
    return self->inside && self->opener[0] && !(self->inside->is_call && held[strspn(held, " \t\r\n")] == '{');
}

void sieve_finish(reply_sieve *self, bool whole)
{
    while (whole && holds_speech(self)) {
        spool_add_text(&self->said, self->opener);
        self->inside = NULL;
        self->searched = 0;
        sieve_add(self, "");
    }
    if (self->inside && whole)
        close_block(self);
    else if (!self->inside && whole)
        say(self, spool_text(&self->held), self->held.size);
    spool_cut(&self->held, self->searched = 0);
    if (self->doubtful && !whole)
        spool_cut(&self->said, 0);
    self->doubtful = false;
}

const char *sieve_take(reply_sieve *self)
{
    if (self->doubtful)
        return "";
    const char *fresh = spool_text(&self->said) + self->taken;
    self->taken = self->said.size;
    return fresh;
}

void sieve_free(reply_sieve *self)
{
    spool_free(&self->said);
    spool_free(&self->held);
}
