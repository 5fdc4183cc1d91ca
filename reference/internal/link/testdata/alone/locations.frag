#version 450
layout(location = 0) flat in dvec3 wide;
layout(location = 1, component = 2) flat in double beside;
layout(location = 1) flat in double under;                  // error: overlaps `wide` at location 1
layout(location = 2) in vec2 uv;
layout(location = 2, component = 2) flat in float unlike;   // error: shares location 2
layout(location = 40) in float far;                         // error: GL_MAX_FRAGMENT_INPUT_COMPONENTS
layout(location = 0) out vec4 colors[2];
layout(location = 0, index = 1) out vec4 second;
layout(location = 1) out vec4 inside;                       // error: overlaps `colors` at location 1
layout(location = 2, index = 1) out vec4 third;             // error: only location 0
layout(location = 3) uniform mat4 matrices[2];
layout(location = 4) uniform float scale;                   // error: overlaps `matrices`
layout(binding = 1000) uniform sampler2D map;               // error: GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS
void main() {}
