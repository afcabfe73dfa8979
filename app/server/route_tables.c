/* Every module's routes. The first that fits is taken, so the client's files come last. */
#include "server/routes.h"

extern const route room_routes[];
extern const route shown_routes[], avatar_routes[], place_routes[], mind_routes[], catalogue_routes[], leaving_routes[];
extern const route account_routes[], invitation_routes[], user_routes[];
extern const route history_routes[];
extern const route video_routes[];
extern const route credit_routes[];
extern const route metrics_routes[];
extern const route page_routes[];

const route *const route_tables[] = {
    room_routes,    shown_routes,   avatar_routes,     place_routes, mind_routes,    catalogue_routes,
    leaving_routes, account_routes, invitation_routes, user_routes,  history_routes, video_routes,
    credit_routes,  metrics_routes, page_routes,       NULL,
};
