#version 450 compatibility
layout(quads, fractional_odd_spacing, cw, point_mode) in;
layout(ccw) in;                                     // error: differs from the earlier cw
patch in float area;

void main() {
    gl_Position = gl_ModelViewProjectionMatrix * gl_in[0].gl_Position * gl_TessCoord.x * area;
    gl_TexCoord[1] = gl_in[1].gl_FrontColor * gl_LightSource[0].diffuse;
    gl_TessLevelOuter[0] = 1.0;                     // error: is read-only
    barrier();                                      // error: does not exist in tessellation evaluation shaders
}
