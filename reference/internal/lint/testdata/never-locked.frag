#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(rgba8) coherent uniform image2D canvas;

void main() {
    imageStore(canvas, ivec2(0), imageLoad(canvas, ivec2(0)));  // IL-6: never begins
}
