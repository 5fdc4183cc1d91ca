// A corner of a counter-clockwise triangle that covers the whole target, at a window depth.
vec4 coverTarget(int corner, float depth) {
    return vec4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, depth * 2.0 - 1.0, 1.0);
}
