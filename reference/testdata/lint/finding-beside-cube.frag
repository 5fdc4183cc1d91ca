#version 450
#extension GL_ARB_fragment_shader_interlock : require
// A cube sampler must not hide the missing `coherent`.
layout(pixel_interlock_ordered) in;
layout(r32ui, binding = 0) uniform uimage2D count;
layout(binding = 1) uniform samplerCube sky;
out vec4 c;
void main() {
    c = texture(sky, vec3(1));
    ivec2 p = ivec2(gl_FragCoord.xy);
    beginInvocationInterlockARB();
    imageStore(count, p, imageLoad(count, p) + 1u);
    endInvocationInterlockARB();
}
