// Blend modes. The source has straight alpha, as a material gives it. The
// backdrop and the result are premultiplied. Channels lie between 0 and 1.
#ifndef BLEND_MODES_GLSL
#define BLEND_MODES_GLSL

const int BLEND_OVER = 0;
const int BLEND_ADD = 1;
const int BLEND_MULTIPLY = 2;
const int BLEND_SCREEN = 3;
const int BLEND_OVERLAY = 4;
const int BLEND_DARKEN = 5;
const int BLEND_LIGHTEN = 6;
const int BLEND_COLOR_DODGE = 7;
const int BLEND_COLOR_BURN = 8;
const int BLEND_HARD_LIGHT = 9;
const int BLEND_SOFT_LIGHT = 10;
const int BLEND_DIFFERENCE = 11;
const int BLEND_EXCLUSION = 12;

// Dividing by no less than this gives each mode's limit where it would divide by zero.
const float BLEND_TINY = 1.0e-12;

vec3 hardLight(vec3 top, vec3 below) {
    return mix(2.0 * top * below, 1.0 - 2.0 * (1.0 - top) * (1.0 - below), greaterThan(top, vec3(0.5)));
}

vec3 softLight(vec3 top, vec3 below) {
    vec3 lifted = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), greaterThan(below, vec3(0.25)));
    return below + (2.0 * top - 1.0) * mix(below * (1.0 - below), lifted - below, greaterThan(top, vec3(0.5)));
}

// The colour where two opaque colours meet.
vec3 separableBlend(int mode, vec3 top, vec3 below) {
    switch (mode) {
    case BLEND_MULTIPLY: return top * below;
    case BLEND_SCREEN: return top + below - top * below;
    case BLEND_OVERLAY: return hardLight(below, top);
    case BLEND_DARKEN: return min(top, below);
    case BLEND_LIGHTEN: return max(top, below);
    case BLEND_COLOR_DODGE: return min(below / max(1.0 - top, BLEND_TINY), 1.0);
    case BLEND_COLOR_BURN: return 1.0 - min((1.0 - below) / max(top, BLEND_TINY), 1.0);
    case BLEND_HARD_LIGHT: return hardLight(top, below);
    case BLEND_SOFT_LIGHT: return softLight(top, below);
    case BLEND_DIFFERENCE: return abs(top - below);
    case BLEND_EXCLUSION: return top + below - 2.0 * top * below;
    }
    return top;
}

// With a constant mode, compilers keep only the one formula.
vec4 blend(int mode, vec4 source, vec4 backdrop) {
    if (mode == BLEND_ADD) return min(backdrop + vec4(source.rgb, 1.0) * source.a, 1.0);
    vec3 color = source.rgb;
    if (mode != BLEND_OVER) {
        vec3 below = clamp(backdrop.rgb / max(backdrop.a, BLEND_TINY), 0.0, 1.0);
        color = mix(color, separableBlend(mode, color, below), backdrop.a);
    }
    return mix(backdrop, vec4(color, 1.0), source.a);
}

#endif
