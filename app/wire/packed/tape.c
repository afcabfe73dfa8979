#include "wire/packed/tape.h"

#include "wire/posed.h"

#include <math.h>
#include <string.h>

/* A decoder's doubles then hold every sum and product of steps exactly. */
#define MOST_STEPS 0x1p46

/* Metres from an anchor, beyond which the rounding of its rotation would show. */
#define ANCHOR_REACH 1.5f

/* A quaternion whose w is lower is negated, which makes its numbers jump. Nothing tends to rest at this angle. */
#define LEAST_W (-0.3f)

jtext *tape_begin(tape *self)
{
    jtext_clear(&self->words);
    self->left_over = self->bodies;
    self->bodies = (tape_stamp){0};
    memset(self->marked, 0, sizeof self->marked);
    self->depth = 0;
    self->key = NULL;
    self->writer = (jtext){.tape = self};
    return &self->writer;
}

void tape_free(tape *self)
{
    jtext_free(&self->words);
    jtext_free(&self->scratch);
}

static char *copy_padded(char *to, const void *bytes, size_t size)
{
    if (size > 0) {
        memset(to + tape_pad(size) - 8, 0, 8);
        memcpy(to, bytes, size);
    }
    return to + tape_pad(size);
}

static void add_item(tape *self, tape_item item, const void *inside, size_t size)
{
    item.key_size = (uint16_t)(self->key ? strlen(self->key) : 0);
    item.size = (uint32_t)(sizeof item + tape_pad(item.key_size) + size);
    char *at = jtext_extend(&self->words, tape_pad(item.size));
    if (at) {
        memcpy(at, &item, sizeof item);
        copy_padded(copy_padded(at + sizeof item, self->key, item.key_size), inside, size);
    }
    self->key = NULL;
}

void tape_open(tape *self, tape_kind kind)
{
    self->words.failed |= self->depth == TAPE_MAX_DEPTH;
    if (self->words.failed)
        return;
    self->open[self->depth++] = self->words.size;
    add_item(self, (tape_item){.kind = (uint8_t)kind}, NULL, 0);
}

void tape_close(tape *self)
{
    if (self->words.failed)
        return;
    size_t start = self->open[--self->depth];
    ((tape_item *)(self->words.data + start))->size = (uint32_t)(self->words.size - start);
}

void tape_add_text(tape *self, const char *json, size_t size)
{
    add_item(self, (tape_item){.kind = TAPE_TEXT}, json, size);
}

void tape_add_scratch(tape *self)
{
    tape_add_text(self, self->scratch.data, self->scratch.size);
    self->words.failed |= self->scratch.failed;
    jtext_clear(&self->scratch);
}

/* False if one isn't finite, or is too large. */
static bool add_numbers(tape *self, tape_item item, const double *values)
{
    int64_t rounded[TAPE_MAX_NUMBERS];
    for (int i = 0; i < item.count; i++) {
        double steps = values[i] * (i < 3 ? item.steps : item.turn_steps);
        if (!(fabs(steps) < MOST_STEPS))
            return false;
        rounded[i] = (int64_t)(steps + copysign(0.5, steps));
    }
    add_item(self, item, rounded, item.count * sizeof *rounded);
    return true;
}

void tape_add_number(tape *self, double value, uint32_t steps)
{
    if (add_numbers(self, (tape_item){.kind = TAPE_NUMBER, .count = 1, .steps = steps}, &value))
        return;
    jtext_double(&self->scratch, value);
    tape_add_scratch(self);
}

void tape_add_pair(tape *self, float x, float y, uint32_t steps)
{
    if (add_numbers(self, (tape_item){.kind = TAPE_PAIR, .count = 2, .steps = steps}, (double[]){x, y}))
        return;
    jtext_pair(&self->scratch, x, y);
    tape_add_scratch(self);
}

/* Takes `pose` into its anchor's frame, and returns the anchor; or zero if that is missing or far away. */
static uint8_t apply_anchor(const tape *self, uint8_t anchor, tac_pose *pose)
{
    if (!anchor || !self->marked[anchor])
        return 0;
    /* The difference comes first, which loses nothing far from the origin. */
    tac_vec3 from = self->marks[anchor].position, to = pose->position;
    tac_pose local = posed_compose(posed_invert((tac_pose){.rotation = self->marks[anchor].rotation}),
                                   (tac_pose){{to.x - from.x, to.y - from.y, to.z - from.z}, pose->rotation});
    tac_vec3 at = local.position;
    if (!(at.x * at.x + at.y * at.y + at.z * at.z < ANCHOR_REACH * ANCHOR_REACH))
        return 0;
    *pose = local;
    return anchor;
}

void tape_add_point(tape *self, tac_vec3 point, jtext_grain grain)
{
    tac_pose local = {.position = point};
    tape_item item = {.kind = TAPE_POINT, .count = 3, .steps = grain.steps};
    item.anchor = apply_anchor(self, grain.anchor, &local);
    if (add_numbers(self, item, (double[]){local.position.x, local.position.y, local.position.z}))
        return;
    jtext_vec3(&self->scratch, point);
    tape_add_scratch(self);
}

/* A rotation is the three modified Rodrigues parameters, which are as even as angles and need no fourth. */
static bool add_rigid(tape *self, tac_pose pose, jtext_grain grain)
{
    tape_item item = {
        .kind = TAPE_POSE, .count = 6, .steps = grain.steps, .turn_steps = grain.turn_steps, .mark = grain.mark};
    item.anchor = apply_anchor(self, grain.anchor, &pose);
    tac_vec3 p = pose.position;
    tac_quat q = pose.rotation;
    double scale = 1.0 / (q.w < LEAST_W ? q.w - 1.0 : q.w + 1.0);
    return add_numbers(self, item, (double[]){p.x, p.y, p.z, q.x * scale, q.y * scale, q.z * scale});
}

void tape_add_pose(tape *self, tac_pose pose, jtext_grain grain)
{
    tac_quat q = pose.rotation;
    float excess = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1, fix = 1 - excess / 2;
    tac_pose unit = {pose.position, {q.x * fix, q.y * fix, q.z * fix, q.w * fix}};
    bool added = fabsf(excess) < 2e-3f && add_rigid(self, unit, grain);
    self->marked[grain.mark] = added;
    self->marks[grain.mark] = unit;
    if (added)
        return;
    jtext_pose(&self->scratch, pose);
    tape_add_scratch(self);
}
