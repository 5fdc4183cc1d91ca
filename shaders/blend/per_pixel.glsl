// The main function of a fragment shader that blends into the image `canvas`,
// in primitive order. Include it before any declaration, and define shade().
//
// It is for single-sample targets. With multisampling a driver may run several
// invocations for one fragment, and the lock does not keep those apart: use
// per_sample.glsl there.
//
//   BLEND_MODE       one of modes.glsl, or the name of a uniform; BLEND_OVER by default
//   CANVAS_FORMAT    rgba8 by default
#include "interlock.glsl"
#include "canvas.glsl"

layout(CANVAS_FORMAT) coherent restrict uniform image2D canvas;

void main() {
    vec4 source = shade();
    if (source.a == 0.0) discard; // it would change nothing, so it need not wait
    ivec2 pixel = ivec2(gl_FragCoord.xy);

    beginInterlock();
    imageStore(canvas, pixel, blend(BLEND_MODE, source, imageLoad(canvas, pixel)));
    endInterlock();
}
