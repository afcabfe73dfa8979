#include "touch/scene.h"

#include "base/text.h"
#include "base/vecmath.h"

tac_vec3 scene_skin_velocity(const touch_scene *scene, tac_bone bone, tac_vec3 point)
{
    tac_vec3 before = pose_apply(scene->joints_before[bone], pose_unapply(scene->joints[bone], point));
    return vec3_scale(vec3_sub(point, before), 1 / scene->dt);
}

const tac_vec3 *scene_face_of(const touch_scene *scene, tac_player player)
{
    for (size_t i = 0; player.generation && i < scene->face_count; i++)
        if (scene->faces[i].player.index == player.index && scene->faces[i].player.generation == player.generation)
            return &scene->faces[i].place;
    return NULL;
}

tac_event *feeler_add_event(feeler self, tac_event_type type)
{
    tac_event *event = events_add(self.events, type);
    event->character = self.id;
    text_copy(event->character_name, sizeof event->character_name, self.name);
    return event;
}
