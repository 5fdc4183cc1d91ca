#version 450
struct Light { vec3 color; float range; };
uniform Light light;
uniform sampler2D sky;
in vec4 tint;
out vec4 color;

void main() {
    int i = 1; uint u = 2u; float f = .5; bool b = true;
    vec2 v2 = vec2(1); vec3 v3 = vec3(v2, 1); ivec3 iv = ivec3(v3);
    mat2x3 m23 = mat2x3(1); mat3x2 m32 = transpose(m23); mat3 m3 = m23 * m32;
    float a[3] = float[](1, 2, 3);

    f = i; u = i; f += u; v3 = iv * 2.0; v2 = v3 * m23; v3 = m23 * v2; v3 *= m3;
    i = 0x7fffffff + 017 + 4294967295; f = 1e3 + 1.e-2f + .1E+1F; iv <<= u; i = (f, i);
    v2 = f.xx; v3.zx = v2; v3.rgb.g++; b = a == a && light != light; i = a.length() + m23.length();
    f = b ? i : f;

    i = f;                       // error: cannot convert float to int
    i = u;                       // error: cannot convert uint to int
    b = 1;                       // error: cannot convert int to bool
    i += f;                      // error: cannot be stored
    f *= v2;                     // error: cannot be stored
    v2 = v2 + v3;                // error: does not apply to the types vec2 and vec3
    v3 = m23 * v3;               // error: does not apply to the types mat2x3 and vec3
    m3 = m23 * m23;              // error: does not apply
    f = f % 2.0;                 // error: does not apply
    i = i << iv;                 // error: does not apply
    b = v2 < v2;                 // error: does not apply
    b = b + b;                   // error: does not apply
    b = i && b;                  // error: does not apply
    b = !i;                      // error: does not apply to the type int
    f = ~f;                      // error: does not apply to the type float
    b = sky == sky;              // error: does not apply
    f = texture((i, sky), v2).x; // error: `,` does not apply
    f = i ? 1.0 : 2.0;           // error: must be a bool
    f = b ? f : v2;              // error: cannot choose between
    f = v2.z;                    // error: not a swizzle of a vec2
    v2 = v3.xg;                  // error: not a swizzle
    v2.xx = v2;                  // error: repeats a component
    f = light.rang;              // error: has no member `rang`
    f = a[3];                    // error: index 3 is out of range
    f = a[2 - 3];                // error: index -1 is out of range
    f = a[f];                    // error: must be an int or a uint
    f = f[0];                    // error: cannot be indexed
    i = f.length();              // error: has no length
    light.range = 1.0;           // error: `light.range` is read-only
    tint.x = 1.0;                // error: `tint` is read-only
    gl_FragCoord.x++;            // error: read-only
    (f + f) = 1.0;               // error: cannot be assigned to
    color = colour;              // error: did you mean `color`
    i = gl_VertexID;             // error: does not exist in fragment shaders
    i = 4294967296;              // error: does not fit in 32 bits
    i = 09;                      // error: not a number
    f = 1f;                      // error: not a number
    v3 = vec3(v2);               // error: takes 3 components, not 2
    v2 = vec2(v2, f);            // error: one too many
    m3 = mat3(m23, v3);          // error: must be the only argument
    f = float(light);            // error: cannot be made from the type Light
    f = Light(v3).range;         // error: takes 2 values, not 1
    a = float[](1.0, 2.0);       // error: cannot convert float\[2\] to float\[3\]
}
