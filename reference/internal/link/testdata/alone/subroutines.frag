#version 450
subroutine vec4 Shade(float t);
subroutine void Other();
layout(index = 1) subroutine(Shade) vec4 red(float t) { return vec4(t, 0, 0, 1); }
layout(location = 0) subroutine uniform Shade shades[2];
layout(location = 0) uniform float apart;
layout(index = 1) subroutine(Shade) vec4 blue(float t) { return vec4(0); } // error: another subroutine has the index 1
subroutine(Shade) vec4 green(int t) { return vec4(0); }                    // error: differs from the subroutine type
subroutine(float) void plain() {}                                          // error: not a subroutine type
subroutine(Shade) vec4 again(float t) { return shades[0](t); }             // error: is recursive
vec4 red(int t) { return vec4(0); }                                        // error: cannot be overloaded
uniform Other unmarked;                                                    // error: must be declared `subroutine uniform`
out vec4 color;

void main() {
    color = shades[1](1) + red(apart);
    color = shades(1.0);                                                   // error: needs an index
    color = shades[0](true);                                               // error: does not take \(bool\)
    color = Shade(1.0);                                                    // error: has no constructor
}
