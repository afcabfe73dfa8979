#include "net/fetch.h"

#include "net/excerpt.h"
#include "net/url.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <ctype.h>
#include <curl/curl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POLL_MILLISECONDS = 15,
    CONNECT_SECONDS = 10,
    STALL_SECONDS = 30,
    BODY_LIMIT = 32 << 20,
    REFUSAL_LIMIT = 16 << 10,
    QUOTE_SIZE = 260,
    LABEL_SIZE = 160,
};

typedef struct transfer {
    const fetch_def *def;
    fetch_result *result;
    CURL *easy;
    struct curl_slist *headers;
    curl_mime *form;
    char label[LABEL_SIZE], cause[CURL_ERROR_SIZE];

    size_t received;
    double last_progress, patience;
    bool has_progressed;
    bool ended; /* by us, with the result's outcome */
} transfer;

static void start_curl(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static double stall_seconds(const fetch_def *def)
{
    return def->stall_seconds > 0 ? def->stall_seconds : STALL_SECONDS;
}

static void end(transfer *self, fetch_outcome outcome)
{
    self->ended = true;
    self->result->outcome = outcome;
}

/* The reply. */

static const char *header(const transfer *self, const char *name)
{
    struct curl_header *found;
    return curl_easy_header(self->easy, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

static double read_retry_after(const transfer *self)
{
    const char *value = header(self, "Retry-After");
    char *rest;
    double seconds = strtod(value, &rest);
    if (rest != value && !*rest)
        return isfinite(seconds) ? seconds : -1;
    time_t then = curl_getdate(value, NULL);
    /* By the server's own clock, which may not agree with ours. */
    time_t now = curl_getdate(header(self, "Date"), NULL);
    return then < 0 ? -1 : fmax(0, difftime(then, now < 0 ? time(NULL) : now));
}

static void read_head(transfer *self)
{
    fetch_result *result = self->result;
    long status = 0;
    curl_easy_getinfo(self->easy, CURLINFO_RESPONSE_CODE, &status);
    if (result->status || status < 200)
        return;
    result->status = (int)status;
    const char *type = header(self, "Content-Type");
    for (size_t i = 0; i + 1 < sizeof result->type && !strchr("; ", type[i]); i++)
        result->type[i] = (char)tolower((unsigned char)type[i]);
    snprintf(result->session, sizeof result->session, "%s", header(self, "Mcp-Session-Id"));
    result->retry_after = read_retry_after(self);
}

static bool is_refusal(const fetch_result *result)
{
    return result->status >= 300;
}

static size_t take_data(char *data, size_t one, size_t size, void *user)
{
    (void)one;
    transfer *self = user;
    const fetch_def *def = self->def;
    fetch_result *result = self->result;
    read_head(self);
    self->received += size;
    fetch_flow flow = FETCH_MORE;
    if (is_refusal(result)) {
        spool_add(&result->body, data, size);
        flow = self->received > REFUSAL_LIMIT ? FETCH_ENOUGH : FETCH_IDLE;
    } else if (self->received > (def->limit ? def->limit : BODY_LIMIT) || result->body.failed) {
        end(self, FETCH_TOO_LARGE);
    } else if (def->on_data) {
        flow = def->on_data(def->user, result, data, size);
    } else {
        spool_add(&result->body, data, size);
    }

    if (flow == FETCH_ENOUGH)
        end(self, FETCH_DONE);
    if (flow == FETCH_MORE) {
        self->last_progress = clock_now();
        self->has_progressed = true;
        self->patience = stall_seconds(def);
    }
    return self->ended ? 0 : size;
}

/* The request. */

/* False for one that would break out of its line. */
static bool add_header(transfer *self, const char *start, const char *rest)
{
    spool line = {0};
    spool_add_text(&line, start);
    spool_add_text(&line, rest);
    struct curl_slist *longer = NULL;
    if (!line.failed && !strpbrk(spool_text(&line), "\r\n"))
        longer = curl_slist_append(self->headers, spool_text(&line));
    spool_free(&line);
    if (longer)
        self->headers = longer;
    return longer;
}

static bool add_headers(transfer *self)
{
    const fetch_def *def = self->def;
    /* Without the first, curl waits a second for leave to send a large body. */
    bool ok =
        add_header(self, "Expect:", NULL) && (!def->json || add_header(self, "Content-Type: ", "application/json"));
    if (def->key && *def->key)
        ok = ok && add_header(self, "Authorization: Bearer ", def->key);
    for (const char *const *each = def->headers; each && *each; each++)
        ok = ok && add_header(self, *each, NULL);
    return ok && curl_easy_setopt(self->easy, CURLOPT_HTTPHEADER, self->headers) == CURLE_OK;
}

static bool add_body(transfer *self)
{
    const fetch_def *def = self->def;
    if (def->json || def->form)
        return curl_easy_setopt(self->easy, CURLOPT_POSTFIELDS, def->json ? def->json : def->form) == CURLE_OK;
    if (def->field_count == 0)
        return true;
    self->form = curl_mime_init(self->easy);
    for (const fetch_field *field = def->fields; field < def->fields + def->field_count; field++) {
        curl_mimepart *part = curl_mime_addpart(self->form);
        size_t size = field->size || field->file_name ? field->size : CURL_ZERO_TERMINATED;
        if (curl_mime_name(part, field->name) || curl_mime_data(part, field->data, size) ||
            curl_mime_filename(part, field->file_name) || curl_mime_type(part, field->type))
            return false;
    }
    return curl_easy_setopt(self->easy, CURLOPT_MIMEPOST, self->form) == CURLE_OK;
}

static bool prepare(transfer *self)
{
    const fetch_def *def = self->def;
    CURL *easy = self->easy;
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "Tactus");
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, self->cause);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_data);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, self);
#if LIBCURL_VERSION_NUM >= 0x075700
    /* Or a cancelled request would wait for the name server. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
    return curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https") == CURLE_OK &&
           (!url_is_loopback(def->url) || curl_easy_setopt(easy, CURLOPT_PROXY, "") == CURLE_OK) &&
           curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, def->method) == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_URL, def->url) == CURLE_OK && add_headers(self) && add_body(self);
}

static CURLcode perform(transfer *self, CURLM *multi)
{
    const fetch_def *def = self->def;
    while (!self->ended) {
        int running = 0, queued;
        if (is_cancelled(def->cancel)) {
            end(self, FETCH_CANCELLED);
            break;
        }
        if (curl_multi_perform(multi, &running) != CURLM_OK)
            return CURLE_OUT_OF_MEMORY;
        const CURLMsg *message = curl_multi_info_read(multi, &queued);
        if (message)
            return message->data.result;
        double silence = clock_now() - self->last_progress;
        if (def->on_pause && !def->on_pause(def->user, silence))
            end(self, FETCH_CANCELLED);
        else if (silence > self->patience)
            end(self, FETCH_STALLED);
        else
            curl_multi_poll(multi, NULL, 0, POLL_MILLISECONDS, NULL);
    }
    return CURLE_OK;
}

/* What went wrong. */

static void scrub(const fetch_def *def, spool *text)
{
    excerpt_scrub(text, def->key);
    for (const char *const *each = def->secrets; each && *each; each++)
        excerpt_scrub(text, *each);
    url_scrub(def->url, text);
}

static void explain_refusal(transfer *self)
{
    fetch_result *result = self->result;
    spool words = {0};
    char quote[QUOTE_SIZE], target[URL_SIZE];
    if (result->status < 400 && url_follow(self->def->url, header(self, "Location"), target)) {
        spool_add_text(&words, "redirects aren't followed, and it leads to ");
        url_show(target, target);
        spool_add_text(&words, target);
    } else {
        excerpt_refusal(&words, spool_text(&result->body));
    }
    /* Apart, since JSON's escapes may disguise a key in the body. */
    scrub(self->def, &words);
    scrub(self->def, &result->body);
    excerpt_line(quote, sizeof quote, spool_text(&words));
    spool_free(&words);
    failure(&result->error, TAC_ERROR_IO, "%s answered %d%s%s", self->label, result->status, *quote ? ": " : "", quote);
}

static void explain_code(transfer *self, CURLcode code)
{
    long sent = 0;
    curl_easy_getinfo(self->easy, CURLINFO_REQUEST_SIZE, &sent);
    char cause[QUOTE_SIZE];
    excerpt_line(cause, sizeof cause, *self->cause ? self->cause : curl_easy_strerror(code));
    self->result->outcome = sent > 0 ? FETCH_BROKEN : FETCH_UNREACHABLE;
    if (code == CURLE_COULDNT_CONNECT)
        failure(&self->result->error, TAC_ERROR_IO, "can't connect to %s. Is its server running?", self->label);
    else if (sent > 0)
        failure(&self->result->error, TAC_ERROR_IO, "%s broke off its reply (%s)", self->label, cause);
    else
        failure(&self->result->error, TAC_ERROR_IO, "can't reach %s: %s", self->label, cause);
}

static void conclude(transfer *self, CURLcode code)
{
    fetch_result *result = self->result;
    read_head(self);
    if (result->outcome == FETCH_CANCELLED) {
        failure(&result->error, TAC_ERROR_IO, "the request to %s was cancelled", self->label);
    } else if (is_refusal(result)) {
        result->outcome = FETCH_REFUSED;
        explain_refusal(self);
    } else if (result->outcome == FETCH_STALLED) {
        failure(&result->error, TAC_ERROR_IO, "%s stalled: timed out after %.*f s %s", self->label, self->patience < 10,
                self->patience, self->has_progressed ? "in mid-reply" : "with no reply");
    } else if (result->outcome == FETCH_TOO_LARGE || result->body.failed) {
        result->outcome = FETCH_TOO_LARGE;
        failure(&result->error, TAC_ERROR_LIMIT, "%s sent too large a reply", self->label);
    } else if (!self->ended && code != CURLE_OK) {
        explain_code(self, code);
    }
}

bool fetch(const fetch_def *def, fetch_result *result)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_curl);
    *result = (fetch_result){.retry_after = -1};
    transfer self = {.def = def, .result = result, .easy = curl_easy_init(), .last_progress = clock_now()};
    self.patience = def->first_seconds > 0 ? def->first_seconds : stall_seconds(def);
    char shown[URL_SIZE];
    url_show(def->url, shown);
    excerpt_line(self.label, sizeof self.label, def->label ? def->label : shown);

    CURLM *multi = curl_multi_init();
    if (multi && self.easy && prepare(&self) && curl_multi_add_handle(multi, self.easy) == CURLM_OK) {
        conclude(&self, perform(&self, multi));
        curl_multi_remove_handle(multi, self.easy);
    } else {
        result->outcome = FETCH_UNREACHABLE;
        failure(&result->error, TAC_ERROR_INVALID,
                "can't ask %s: a key or a header has a line break in it, or memory ran out", self.label);
    }
    curl_easy_cleanup(self.easy);
    curl_multi_cleanup(multi);
    curl_mime_free(self.form);
    curl_slist_free_all(self.headers);
    return result->outcome == FETCH_DONE;
}

void fetch_result_free(fetch_result *result)
{
    spool_free(&result->body);
}

bool fetch_pause(double seconds, const atomic_bool *cancel)
{
    for (double until = clock_now() + seconds; !is_cancelled(cancel) && clock_now() < until;)
        clock_sleep_until(fmin(until, clock_now() + POLL_MILLISECONDS * 1e-3));
    return !is_cancelled(cancel);
}
