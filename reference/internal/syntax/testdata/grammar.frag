#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_NV_shader_buffer_load : require
int packed, row_major, image2DShadow;;
int layout;                                     // error: expected a name
int resource;                                   // error: is a reserved word
subroutine(A, B) void f(void) {}
subroutine() void g() {}                        // error: expected a name, found `\)`
layout(a, b = 1 + 2) layout(shared) in Block { flat int[2] i[3], j; } blocks[];
layout() in;                                    // error: expected a layout qualifier
struct Empty {};                                // error: expected a type
uniform vec4 *pointer;                          // unsupported: pointers
int list[] = { 1, { 2, }, };
int none[] = {};                                // error: expected an expression
int price = $1;                                 // error: has no place in GLSL

void main() {
    nonuniformEXT int i = nonuniformEXT(j);
    [[unroll, dependency_length(4)]] for (T[2] t; bool more = next(); ) a[1][2] = T[](b)[0].length();
    [[unroll] while (true);                     // error: expected `]`
    do i++; while (i < 2) {}                    // error: expected `;`
    else return;                                // error: has no `if`
    goto end;                                   // error: is a reserved word
}
