/* The self-signed certificate for --lan. WebXR needs HTTPS anywhere but on loopback. */
#ifndef APP_SERVER_CERTIFICATE_H
#define APP_SERVER_CERTIFICATE_H

#include "server/network.h"

#include <limits.h>
#include <time.h>

typedef struct certificate {
    char path[PATH_MAX];
    char key_path[PATH_MAX];
    char fingerprint[32 * 3]; /* SHA-256, as browsers show it */
} certificate;

/* Keeps the one in `folder`, which a person may have accepted already, while it is in date and names every address.
 * Otherwise makes a new one, and the folder if need be. */
bool certificate_prepare(const char *folder, const lan_addresses *addresses, time_t now, certificate *result,
                         tac_error *error);

#endif
