#version 130
#extension GL_ARB_shader_subroutine : require
int layout, sample, patch, buffer, shared, resource, coherent, nonuniformEXT;
layout(packed, row_major) uniform;
int packed;                     // error: `packed` is a reserved word
int row_major;                  // error: `row_major` is a reserved word
int image2DShadow;              // error: is a reserved word
int volatile;                   // error: is a reserved word
int subroutine;                 // error: expected a name
int filter;                     // error: is a reserved word
