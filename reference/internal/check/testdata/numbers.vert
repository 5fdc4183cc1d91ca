#version 450
#extension GL_ARB_gpu_shader_int64 : require
// An array of size -1 is an error, so each EXPECT is a test of constant folding.
#define EXPECT(name, condition) float name[(condition) ? 1 : -1]

EXPECT(keepsPrecision, 1.0lf + 1e-12lf > 1.0lf);
EXPECT(truncates, int(-2.9lf) == -2 && uint64_t(4e18lf) == 4000000000000000000ul);
EXPECT(multiplies, dmat2(1, 2, 3, 4) * dvec2(5, 6) == dvec2(23, 34) && dvec2(5, 6) * dmat2(1, 2, 3, 4) == dvec2(17, 39));
EXPECT(selects, dmat3(dmat2(7))[2].zx == dvec2(1, 0) && dvec3[2](dvec3(1), dvec3(2, 3, 4))[1][2] == 4.0lf);
EXPECT(measures, length(dvec2(3, 4)) == 5.0lf && cross(dvec3(1, 0, 0), dvec3(0, 1, 0)) == dvec3(0, 0, 1));
EXPECT(clamps, clamp(dvec2(-1, 9), 0.0lf, 2.0lf) == dvec2(0, 2) && mod(7.5lf, 2.0lf) == 1.5lf);
EXPECT(divides, -7l / 2l == -3l && 0xFFFFFFFFFFFFFFFFul % 10ul == 5ul && (-8l >> 1) == -4l);
EXPECT(extends, int64_t(-1) == -1l && uint64_t(0xFFFFFFFFu) + 1 == 1ul << 32 && int(0x100000005l) == 5);
EXPECT(isFalse, 0.5lf == 0.25);                     // error: must be greater than zero

int choose(float x) { return 1; }
bool choose(double x) { return true; }
void both(float a, double b) {}
void both(double a, float b) {}
void give(out double d) { d = 1; }
in dvec3 wide;
out vec4 gl_Position;                               // error: only as a member of gl_PerVertex
layout(location = 0, component = 1) out double odd; // error: starts at component 0 or 2

void main() {
    int nearer = choose(1);
    bool exact = choose(1.0lf) && choose(1l);
    dvec3 sum = wide * vec3(1) + 2u;
    both(1.0, 1.0);                                 // error: ambiguous
    float narrow = 1.0lf;                           // error: cannot convert double to float
    float angle = sin(1.0lf);                       // error: no overload of `sin` takes \(double\)
    int small = 1l;                                 // error: cannot convert int64_t to int
    give(nearer);                                   // error: no overload of `give`
    double rest = 1.0lf % 2.0lf;                    // error: does not apply
    float16_t tiny;                                 // error: GL_NV_gpu_shader5
    int vertex = gl_VertexIndex;                    // unsupported: Vulkan GLSL
    vec4 old = gl_Vertex;                           // error: needs the compatibility profile
}
