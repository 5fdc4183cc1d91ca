// A corner, 0 to 5, of the two triangles of a rectangle: left, bottom, right and
// top, in pixels of a target of some size.
vec2 rectangleCorner(int corner, vec4 rectangle, vec2 size) {
    bvec2 far = bvec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner == 4 || corner == 5);
    return mix(rectangle.xy, rectangle.zw, far) / size * 2.0 - 1.0;
}
