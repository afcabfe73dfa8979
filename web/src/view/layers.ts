// Who sees what. Layer 0 is seen by all, and three.js keeps 1 and 2 for a headset's eyes.

/** Seen by the player's own eyes, and not in a mirror. */
export const DIRECT = 3;
/** Seen in a mirror and by its shadow, and not by the player's own eyes. */
export const REFLECTED = 4;
