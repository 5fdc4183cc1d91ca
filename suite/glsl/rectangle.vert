#version 450
// A rectangle of six vertices, and the place within the target in pixels. GLSL lets
// `sample` and `centroid` differ between the stages, but not every linker does.
#include "rectangle.glsl"
uniform vec4 rectangle;
uniform vec2 size;
#ifdef PLACE_QUALIFIER
PLACE_QUALIFIER
#endif
out vec2 place;

void main() {
    vec2 corner = rectangleCorner(gl_VertexID, rectangle, size);
    place = (corner + 1.0) * 0.5 * size;
    gl_Position = vec4(corner, 0.0, 1.0);
}
