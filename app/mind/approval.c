/* Asking the host whether a tool may run. Only minds_approve can say yes, and no words ever reach it. */
#include "mind/minds_parts.h"

#include <string.h>

#define APPROVAL_SECONDS 180.0

tool_approval mind_ask_host(void *user, const char *server_name, const char *tool_name, const char *arguments)
{
    mind *self = user;
    minds *all = self->all;
    open_approval *asked = &self->approval;
    pthread_mutex_lock(&all->lock);
    *asked = (open_approval){++all->last_approval, server_name, tool_name, arguments, .answer = MINDS_DENY};
    mind_set_state(self, MIND_APPROVING, NULL);
    mind_send_approval(self, "asked");
    double until = clock_now() + APPROVAL_SECONDS;
    while (!asked->answered && !self->ending && clock_now() < until)
        clock_wait_until(&all->stirred, &all->lock, until);

    minds_answer answer = self->ending ? MINDS_DENY : asked->answer;
    mind_send_approval(self, answer != MINDS_DENY               ? "allowed"
                             : asked->answered && !self->ending ? "denied"
                                                                : "expired");
    *asked = (open_approval){0};
    mind_set_state(self, MIND_THINKING, NULL);
    pthread_mutex_unlock(&all->lock);
    return answer == MINDS_ALWAYS ? TOOL_ALWAYS : answer == MINDS_ONCE ? TOOL_ONCE : TOOL_DENY;
}

bool minds_approve(minds *self, const char *player, int64_t id, minds_answer answer)
{
    pthread_mutex_lock(&self->lock);
    const attendee *host = minds_find_host(self);
    mind *asker = id != 0 && host && strcmp(host->name, player) == 0 ? self->first : NULL;
    while (asker && (asker->approval.id != id || asker->approval.answered))
        asker = asker->next;
    if (asker) {
        asker->approval.answered = true;
        asker->approval.answer = answer;
        pthread_cond_broadcast(&self->stirred);
    }
    pthread_mutex_unlock(&self->lock);
    return asker != NULL;
}
