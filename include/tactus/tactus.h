/* Tactus: physical presence for VR. This header includes all the others; start reading at world.h. */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include "tactus/anatomy.h"
#include "tactus/avatar.h"
#include "tactus/body.h"
#include "tactus/character.h"
#include "tactus/clip.h"
#include "tactus/command.h"
#include "tactus/consent.h"
#include "tactus/core.h"
#include "tactus/environment.h"
#include "tactus/event.h"
#include "tactus/gesture.h"
#include "tactus/interactor.h"
#include "tactus/locomotion.h"
#include "tactus/model.h"
#include "tactus/panel.h"
#include "tactus/player.h"
#include "tactus/recording.h"
#include "tactus/rig.h"
#include "tactus/room.h"
#include "tactus/route.h"
#include "tactus/scene.h"
#include "tactus/skeleton.h"
#include "tactus/skin.h"
#include "tactus/spot.h"
#include "tactus/timing.h"
#include "tactus/touch.h"
#include "tactus/world.h"

#endif
