// An object is a rectangle that faces the camera. Put your own bounds here.
struct Object { vec4 bounds; float depth; };

layout(std430) readonly buffer Objects { Object objects[]; };
