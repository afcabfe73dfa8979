/* Sound, wherever it passes through the app, is one channel of 16-bit samples. */
#ifndef APP_SPEECH_AUDIO_H
#define APP_SPEECH_AUDIO_H

/* Samples a second. */
#define MICROPHONE_RATE 16000
#define VOICE_RATE 24000

#endif
