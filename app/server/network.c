#define _GNU_SOURCE /* for accept4 and the interfaces' flags */

#include "server/network.h"

#include "wire/failure.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#define PORT_ATTEMPTS 8

/* Bytes that the kernel queues unsent. Frames that wait there go stale, and can't be skipped. */
#define MAX_UNSENT 16384

/* Bridges for containers and virtual machines, and tunnels: a headset is seldom behind one. */
static bool is_virtual(const struct ifaddrs *interface)
{
    static const char *const prefixes[] = {"docker", "br-", "virbr", "veth", "vmnet", "vboxnet", "lxc", "podman"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(interface->ifa_name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return interface->ifa_flags & IFF_POINTOPOINT;
}

static void add_addresses(lan_addresses *addresses, const struct ifaddrs *interfaces, bool virtual)
{
    for (const struct ifaddrs *at = interfaces; at && addresses->count < MAX_ADDRESSES; at = at->ifa_next) {
        bool usable = (at->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (usable && at->ifa_addr && at->ifa_addr->sa_family == AF_INET && is_virtual(at) == virtual)
            inet_ntop(AF_INET, &((const struct sockaddr_in *)at->ifa_addr)->sin_addr,
                      addresses->items[addresses->count++], INET_ADDRSTRLEN);
    }
}

void network_find_addresses(lan_addresses *addresses)
{
    struct ifaddrs *interfaces;
    addresses->count = 0;
    if (getifaddrs(&interfaces) != 0)
        return;
    add_addresses(addresses, interfaces, false);
    add_addresses(addresses, interfaces, true);
    freeifaddrs(interfaces);
}

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

/* Returns the socket or a negative errno, and fills in the port that the address got. */
static int open_listener(struct sockaddr *address, socklen_t size)
{
    int listener = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -errno;
    set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1);
    if (bind(listener, address, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, address, &size) == 0)
        return listener;
    int code = errno;
    close(listener);
    return -code;
}

/* Returns an errno. The port must be free on [::1] too, or "localhost" would lead to another program. */
static int open_both(int port, bool lan, listeners *result)
{
    struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    v4.sin_addr.s_addr = htonl(lan ? INADDR_ANY : INADDR_LOOPBACK);
    int first = open_listener((struct sockaddr *)&v4, sizeof v4);
    if (first < 0)
        return -first;

    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = v4.sin_port, .sin6_addr = in6addr_loopback};
    int second = open_listener((struct sockaddr *)&v6, sizeof v6);
    if (second == -EADDRINUSE) {
        close(first);
        return EADDRINUSE;
    }
    *result = (listeners){{first, second < 0 ? -1 : second}, ntohs(v4.sin_port)};
    return 0;
}

bool network_listen(int port, bool lan, listeners *result, tac_error *error)
{
    int code = open_both(port, lan, result);
    for (int attempt = 1; code == EADDRINUSE && port == 0 && attempt < PORT_ATTEMPTS; attempt++)
        code = open_both(port, lan, result);
    if (code == EADDRINUSE)
        return failure(error, TAC_ERROR_IO,
                       "port %d is in use: stop the program that has it, or pick another with --port", port);
    return code == 0 || failure(error, TAC_ERROR_IO, "can't listen on port %d: %s", port, strerror(code));
}

int network_accept(int listener)
{
    int connection = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection >= 0) {
        set_option(connection, IPPROTO_TCP, TCP_NODELAY, 1);
        set_option(connection, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MAX_UNSENT);
    }
    return connection;
}
