/* This machine's addresses, and the sockets that listen on them. */
#ifndef APP_SERVER_NETWORK_H
#define APP_SERVER_NETWORK_H

#include "tactus/core.h"

#include <netinet/in.h>

#define MAX_ADDRESSES 16

/* IPv4 only: a machine's IPv6 addresses change daily, and each change would mean a new certificate. */
typedef struct lan_addresses {
    char items[MAX_ADDRESSES][INET_ADDRSTRLEN];
    size_t count;
} lan_addresses;

typedef struct listeners {
    int sockets[2]; /* IPv4, and [::1] or -1 where the machine has none */
    int port;
} listeners;

/* Those that another machine might reach, the likeliest first. */
void network_find_addresses(lan_addresses *addresses);

/* Listens on loopback, and with `lan` on every IPv4 address. Port 0 picks a free one. */
bool network_listen(int port, bool lan, listeners *result, tac_error *error);

/* The next connection, set up for small and urgent messages, or -1. */
int network_accept(int listener);

#endif
