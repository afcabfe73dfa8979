#include "net/url.h"

#include "net/excerpt.h"
#include "wire/failure.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <curl/curl.h>
#include <stdio.h>
#include <string.h>

/* NULL if it isn't one, which every function here allows. */
static CURLU *parse(const char *url)
{
    CURLU *parts = curl_url();
    if (curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK)
        return parts;
    curl_url_cleanup(parts);
    return NULL;
}

/* Empty, and false, if it has no such part or that doesn't fit. */
static bool get_part(CURLU *parts, CURLUPart which, unsigned flags, char *into)
{
    char *part = NULL;
    bool fits = curl_url_get(parts, which, &part, flags) == CURLUE_OK && strlen(part) < URL_SIZE;
    snprintf(into, URL_SIZE, "%s", fits ? part : "");
    curl_free(part);
    return fits;
}

static void read_part(const char *url, CURLUPart which, char *into)
{
    CURLU *parts = parse(url);
    get_part(parts, which, 0, into);
    curl_url_cleanup(parts);
}

static void lower(char *text)
{
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

bool url_is_loopback(const char *url)
{
    char host[URL_SIZE];
    read_part(url, CURLUPART_HOST, host);
    lower(host);
    unsigned char number[4];
    /* Servers print 0.0.0.0 as their address, and a connection to that stays on this machine. */
    if (inet_pton(AF_INET, host, number) == 1)
        return number[0] == 127 || strcmp(host, "0.0.0.0") == 0;
    return strcmp(host, "localhost") == 0 || excerpt_ends_with(host, ".localhost") || strcmp(host, "[::1]") == 0;
}

static bool is_nearby(const char *url)
{
    char host[URL_SIZE], port[URL_SIZE];
    read_part(url, CURLUPART_HOST, host);
    read_part(url, CURLUPART_PORT, port);
    lower(host);
    unsigned char number[4];
    if (url_is_loopback(url))
        return true;
    if (inet_pton(AF_INET, host, number) == 1)
        return number[0] == 10 || (number[0] == 192 && number[1] == 168) || (number[0] == 172 && number[1] >> 4 == 1);
    return (*port && !strpbrk(host, ".[")) || excerpt_ends_with(host, ".local") || excerpt_ends_with(host, ".lan") ||
           excerpt_ends_with(host, ".internal");
}

static bool add_scheme(const char *bare, char *whole, size_t capacity)
{
    snprintf(whole, capacity, "http://%s", bare);
    if (is_nearby(whole))
        return true;
    char host[URL_SIZE];
    read_part(whole, CURLUPART_HOST, host);
    snprintf(whole, capacity, "https://%s", bare);
    return strpbrk(host, ".[");
}

bool url_read(const char *typed, char *url, tac_error *error)
{
    char trimmed[URL_SIZE - 64], whole[URL_SIZE], scheme[URL_SIZE];
    if (!excerpt_trim(trimmed, sizeof trimmed, typed))
        return failure(error, TAC_ERROR_LIMIT, "the URL is longer than %zu bytes", sizeof trimmed - 1);
    snprintf(whole, sizeof whole, "%s", trimmed);
    CURLU *parts = strstr(trimmed, "://") || add_scheme(trimmed, whole, sizeof whole) ? parse(whole) : NULL;
    curl_url_set(parts, CURLUPART_FRAGMENT, NULL, 0);
    get_part(parts, CURLUPART_SCHEME, 0, scheme);
    bool ok = (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0) && get_part(parts, CURLUPART_URL, 0, url);
    curl_url_cleanup(parts);
    return ok || failure(error, TAC_ERROR_INVALID, "the URL must be http or https, such as http://localhost:8080/v1");
}

static void write_public(const char *url, bool with_path, char *shown)
{
    static const CURLUPart PRIVATE[] = {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_OPTIONS, CURLUPART_QUERY,
                                        CURLUPART_FRAGMENT};
    CURLU *parts = parse(url);
    for (size_t i = 0; i < sizeof PRIVATE / sizeof PRIVATE[0]; i++)
        curl_url_set(parts, PRIVATE[i], NULL, 0);
    if (!with_path)
        curl_url_set(parts, CURLUPART_PATH, NULL, 0);
    if (get_part(parts, CURLUPART_URL, CURLU_NO_DEFAULT_PORT, shown) && excerpt_ends_with(shown, "/"))
        shown[strlen(shown) - 1] = '\0';
    curl_url_cleanup(parts);
}

void url_show(const char *url, char *shown)
{
    write_public(url, true, shown);
}

void url_origin(const char *url, char *origin)
{
    write_public(url, false, origin);
    lower(origin);
}

bool url_same_origin(const char *one, const char *other)
{
    char first[URL_SIZE], second[URL_SIZE];
    url_origin(one, first);
    url_origin(other, second);
    return *first && strcmp(first, second) == 0;
}

void url_path(const char *url, char *path)
{
    read_part(url, CURLUPART_PATH, path);
    for (size_t size = strlen(path); size > 0 && path[size - 1] == '/';)
        path[--size] = '\0';
}

static bool change_part(const char *url, CURLUPart which, const char *part, char *changed)
{
    CURLU *parts = parse(url);
    bool ok = curl_url_set(parts, which, part, 0) == CURLUE_OK && get_part(parts, CURLUPART_URL, 0, changed);
    curl_url_cleanup(parts);
    return ok;
}

bool url_with_path(const char *url, const char *path, char *changed)
{
    return change_part(url, CURLUPART_PATH, *path ? path : "/", changed);
}

bool url_follow(const char *url, const char *link, char *target)
{
    return change_part(url, CURLUPART_URL, link, target);
}

static void scrub_query(char *query, spool *text)
{
    char *rest;
    for (char *pair = strtok_r(query, "&", &rest); pair; pair = strtok_r(NULL, "&", &rest)) {
        const char *equals = strchr(pair, '=');
        excerpt_scrub(text, equals ? equals + 1 : pair);
    }
}

void url_scrub(const char *url, spool *text)
{
    char part[URL_SIZE];
    CURLU *parts = parse(url);
    for (int decoded = 0; decoded < 2; decoded++) {
        unsigned flags = decoded ? CURLU_URLDECODE : 0;
        /* A user with no password is a token. */
        if (!get_part(parts, CURLUPART_PASSWORD, flags, part) || !*part)
            get_part(parts, CURLUPART_USER, flags, part);
        excerpt_scrub(text, part);
        get_part(parts, CURLUPART_QUERY, flags, part);
        scrub_query(part, text);
    }
    curl_url_cleanup(parts);
}
