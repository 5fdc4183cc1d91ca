#version 130
#extension GL_ARB_texture_gather : enable
#extension GL_VENDOR_unheard_of : require           // unsupported: the extension GL_VENDOR_unheard_of
varying vec2 uv;
uniform sampler2D maps[2];
uniform int sample, buffer, shared;
in int index;                                       // error: must be `flat`
in flat int order;                                  // error: order of qualifiers needs `#version 420`
uniform Block { int member; };                      // error: GL_ARB_uniform_buffer_object
float grid[2][2];                                   // error: GL_ARB_arrays_of_arrays
layout(location = 0) out vec4 placed;               // error: GL_ARB_explicit_attrib_location

void main() {
    gl_FragColor = texture2D(maps[1], uv) * textureGather(maps[0], uv);
    gl_FragData[1] = vec4(0);                       // error: cannot write both
    uint u = 1;                                     // error: cannot convert int to uint
    vec2 list = { 1.0, 2.0 };                       // error: GL_ARB_shading_language_420pack
    const float local = uv.x;                       // error: must be a constant expression
    int bits = bitCount(1);                         // error: needs `#version 400` or `#extension GL_ARB_gpu_shader5
    int id = gl_SampleID;                           // error: GL_ARB_sample_shading
    vec4 chosen = texture(maps[sample], uv);        // error: variable index into samplers
}
