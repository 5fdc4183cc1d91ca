#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(rgba8) coherent uniform image2D canvas;
flat in vec4 tint;

// Put your own blend function here.
vec4 blend(vec4 above, vec4 below) {
    return vec4(mix(below.rgb, above.rgb, above.a), 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    beginInvocationInterlockARB();
    vec4 below = imageLoad(canvas, pixel);
    imageStore(canvas, pixel, blend(tint, below));
    endInvocationInterlockARB();
}
