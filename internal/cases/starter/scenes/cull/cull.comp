#version 450
layout(local_size_x = 64) in;

struct Command { uint vertices, instances, firstVertex, baseInstance; };

layout(std430) readonly buffer Sprites { vec4 sprites[]; };
layout(std430) writeonly buffer Commands { Command commands[]; };
layout(std430) buffer Count { uint count; };

// Put your own test here.
bool visible(vec4 sprite) {
    return all(lessThan(abs(sprite.xy), vec2(1.0 + sprite.z)));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < sprites.length() && visible(sprites[index]))
        commands[atomicAdd(count, 1u)] = Command(4u, 1u, 0u, index);
}
