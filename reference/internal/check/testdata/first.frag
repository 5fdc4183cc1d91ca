#version 110
uniform sampler2D map;
varying vec2 uv;
varying int count;                                  // error: must be `flat`
in vec2 modern;                                     // error: `in` outside a function needs `#version 130`

void main() {
    float a[2], b[2];
    gl_FragColor = texture2D(map, uv) * gl_Color;
    float suffixed = 1.0f;                          // error: needs `#version 120`
    float converted = 1;                            // error: cannot convert int to float
    a = b;                                          // error: storing a whole array needs `#version 120`
    mat2 small = mat2(mat3(1.0));                   // error: a matrix made from a matrix
    gl_FragColor = texture2DLod(map, uv, 1.0);      // error: GL_ARB_shader_texture_lod
}
