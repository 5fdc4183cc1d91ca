// What per_pixel.glsl, per_sample.glsl and kbuffer.glsl have in common.
#include "modes.glsl"

#ifndef BLEND_MODE
#define BLEND_MODE BLEND_OVER
#endif
#ifndef CANVAS_FORMAT
#define CANVAS_FORMAT rgba8
#endif

// A late depth test comes after the image store, too late to hide anything.
layout(early_fragment_tests) in;

// The fragment's colour, with straight alpha. It runs before the lock, and may discard.
vec4 shade();
