#version 300 es                         // unsupported: GLSL ES
#version 100                            // unsupported: GLSL ES
#version 450 es                         // error: there is no profile `es`
#version 300                            // error: no GLSL version 300
#version 130 core                       // error: profiles start with version 150
#define TWO 2
#version 450                            // error: must come before everything else
#extension GL_unknown : enable
#extension GL_unknown : require         // unsupported: the extension GL_unknown
#extension GL_KHR_vulkan_glsl : require // unsupported: Vulkan GLSL
#extension GL_loud : please             // error: the behavior is
#extension GL_loud                      // error: should read
#define TWO 2
#define TWO 3                           // error: already defined differently
#undef __LINE__                         // error: is reserved
#define GLUE ## a                       // error: needs a token on either side
#line TWO "file                         // error: expected an integer
#line 1 / (TWO - 2)                     // error: division by zero
#else                                   // error: has no #if
#if TWO                                 // error: has no #endif
