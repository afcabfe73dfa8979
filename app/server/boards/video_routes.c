/* Adding, listing, fetching and deleting videos, and putting one on a room's screen. */
#include "server/api_call.h"
#include "server/boards/videos.h"
#include "server/lobby/lobby.h"
#include "server/spill.h"
#include "store/folder.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <errno.h>
#include <string.h>

static bool refuse_unknown(api_call *self)
{
    return failure(&self->error, TAC_ERROR_NOT_FOUND, "there is no such video");
}

static bool find_own_video(api_call *self, const char *id, kept_video *video)
{
    return store_get_video(self->served->saved, id, video, &self->error) &&
           (video->owner == self->who.user.id || refuse_unknown(self));
}

static bool may_enter(api_call *self)
{
    return lobby_admits(self->served->rooms, &self->who, address_get_room(&self->address)) >= STANDING_VISITOR;
}

static bool list_videos(api_call *self)
{
    kept_videos own;
    if (!store_get_videos(self->served->saved, self->who.user.id, &own, &self->error))
        return false;
    jtext_open(jtext_key(self->reply, "videos"), '[');
    for (size_t i = 0; i < own.count; i++) {
        jtext_open(self->reply, '{');
        video_describe(&own.items[i], self->reply);
        jtext_close(self->reply, '}');
    }
    jtext_close(self->reply, ']');
    jtext_uint(jtext_key(self->reply, "max_count"), MAX_VIDEOS);
    jtext_uint(jtext_key(self->reply, "max_size"), MAX_VIDEO_SIZE);
    jtext_uint(jtext_key(self->reply, "max_total"), (uint64_t)MAX_OWN_VIDEO_GIB << 30);
    return true;
}

static bool keep_video(api_call *self)
{
    kept_video video = {.owner = self->who.user.id};
    const char *name = address_get(&self->address, "name");
    file_name_get_stem(name ? name : "", "Video", video.name, sizeof video.name);
    if (!videos_add(self->served->videos, spill_get_path(self->spilled), &video, &self->error))
        return false;
    video_describe(&video, self->reply);
    self->status = 201;
    return true;
}

static bool receive_video(const request *asked)
{
    const char *folder = videos_get_folder(asked->served->videos);
    if (!folder)
        return request_answer_text(asked, 507, "Videos can't be added, since the data folder can't be written.");
    return request_call(asked, &(api_def){.handler = keep_video, .spill_folder = folder});
}

static bool send_video(api_call *self)
{
    const char *id = self->address.words[0];
    videos *shelf = self->served->videos;
    kept_video video;
    bool shown = may_enter(self) && videos_get_shown(shelf, address_get_room(&self->address), &video) &&
                 strcmp(video.id, id) == 0;
    if (!shown && !find_own_video(self, id, &video))
        return false;
    char path[PATH_MAX];
    FILE *file = fopen(videos_get_path(shelf, id, path), "rbe");
    return file ? api_send_file(self, video_get_type(&video), file)
                : folder_fail(&self->error, errno, "read", "the video's file");
}

static bool delete_video(api_call *self)
{
    kept_video video;
    if (!find_own_video(self, self->address.words[0], &video) ||
        !videos_remove(self->served->videos, video.id, &self->error))
        return false;
    jtext_string(jtext_key(self->reply, "id"), video.id);
    return true;
}

static bool show_video(api_call *self)
{
    const char *id = "";
    kept_video video;
    if (!may_enter(self))
        return failure(&self->error, TAC_ERROR_NOT_FOUND, "there is no such room");
    if (lobby_mutes(self->served->rooms, self->who.user.id, address_get_room(&self->address)))
        return api_refuse(self, 403, "you can't work the screen while you are muted");
    if (!fields_check(self->body, "video", &self->error) || !fields_get_text(self->body, "video", &id, &self->error) ||
        !find_own_video(self, id, &video))
        return false;
    if (!videos_show(self->served->videos, address_get_room(&self->address), &video))
        return api_refuse(self, 409, "nobody is in that room");
    video_describe(&video, self->reply);
    return true;
}

const route video_routes[] = {
    {METHOD_GET, "/videos", ROLE_MEMBER, .call = list_videos},
    {METHOD_POST, "/videos", ROLE_MEMBER, .answer = receive_video, .max_body = MAX_VIDEO_SIZE, .rate = RATE_UPLOAD},
    {METHOD_GET, "/videos/{}", ROLE_GUEST, .call = send_video},
    {METHOD_DELETE, "/videos/{}", ROLE_MEMBER, .call = delete_video, .rate = RATE_WRITE},
    {METHOD_POST, "/screen", ROLE_MEMBER, .call = show_video, .rate = RATE_WRITE},
    {0},
};
