/* Texts that use every key, and a record of warnings. */
#ifndef TESTS_IMPORT_SAMPLES_H
#define TESTS_IMPORT_SAMPLES_H

#include "support/check.h"
#include "tactus/tactus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* JSON without the backslashes. */
#define JSON(...) #__VA_ARGS__

// clang-format off
#define FULL_SCENE JSON({"version": 1, "tick_rate": 120, "floor": false, "characters": [], \
    "bodies": [ \
        {"name": "table", "shape": {"box": [1.6, 0.05, 0.8]}, "pose": [0, 0.75, -0.6], "friction": 0}, \
        {"name": "bål", "shape": {"sphere": 0.02}, "mass": 0.0027, "pose": [0, 1, -0.5, 0, 2, 0, 0], \
         "velocity": [-0.0, 0, -1], "spin": [1, 2, 3], "restitution": 0.9, "drag": 0.1, "grabbable": false, \
         "color": "#ff8800", "material": "plastic", "caption": "say \"hi\" 🏓"}, \
        {"name": "hammer", "mass": 1, "shape": {"parts": [ \
            {"capsule": [0.02, 0.3], "material": "wood"}, \
            {"cylinder": [0.03, 0.1], "pose": [0, 0.15, 0], "color": "#333333"}, \
            {"hull": [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0], [0, 0, 0.1]]}]}}], \
    "players": [{"name": "ada", "rig": "full", "pose": [1, 0, 2], "eye_height": 1.6, "arm_length": 0.5, \
                 "tuning": {"hand_force": 600, "break_seconds": 0}}]})

#define FULL_LINE JSON({"version": 1, "time": 0.5, "hash": "00000000000000ff", "start": {"tick": 3}, \
    "players": {"ada": {"head": [0, 1.6, 0, 0, 0, 0, 1], "left": null, \
        "right": {"pose": [0.2, 1, -0.3, 0, 0, 0, 1], "aim": [0, 1, 0, 0, 1, 0, 0], "grip": 1, "trigger": 0.5, \
                  "stick": [0.25, -1], "buttons": ["primary", "menu"], "joints": null}}}, \
    "commands": [{"do": "remove", "body": "ball", "immediate": true}, \
        {"do": "spawn", "body": {"name": "cube", "shape": {"box": [1, 1, 1]}}}, \
        {"do": "join", "player": {"name": "bo"}}, {"do": "leave", "player": "bo"}, \
        {"do": "tune", "player": "ada", "tuning": {"hand_force": 5, "hand_torque": 0}}]})

#define SMALL_IWER JSON({"schema": [[0, {"handedness": "right", "hasGrip": true, "hasHand": false, \
        "hasGamepad": true, "mapping": "xr-standard", "numButtons": 6, "numAxes": 4}]], \
    "frames": [[1000, 0, 1.6, 0, 0, 0, 0, 1, [0, 0.1, 1, -0.4, 0, 0, 0, 1, [0.2, 1, -0.3, 0, 0, 0, 1], \
                [[0, 1, 0.25], [1, 1, 0.75], null, [0, 0, 0], [1, 1, 1], [0, 0, 0], null, null, 0.5, -1]]], \
               [1250, 0, 1.7, 0, 0, 0, 0, 1]]})
// clang-format on

typedef struct warning_log {
    size_t count;
    char last[sizeof(tac_error)];
} warning_log;

static inline void log_warning(void *user, const char *message)
{
    warning_log *log = user;
    log->count++;
    snprintf(log->last, sizeof log->last, "%s", message);
}

#define LOGGING(source, log) (&TAC_DEF(tac_load_options, .name = (source), .warn = log_warning, .user = (log)))

#endif
