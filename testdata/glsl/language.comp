#version 450
#include "expect.glsl"
#line 4
layout(local_size_x = 1) in;

// These are uniforms so that nothing is computed at compile time.
uniform int one = 1;
uniform float halfway = 0.5;

struct Part { int id; vec2 ends[2]; };
struct Whole { Part parts[2]; mat2x3 frame; bool flag; };
const int primes[][3] = { { 2, 3, 5 }, { 7, 11, 13 } };
int calls = 0;
int next() { return ++calls; }
void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
void produce(out int whole) { whole = 3; }
int which(int x) { return 1; }
int which(float x) { return 2; }
int which(vec2 x) { return 3; }
float[2] both(float x) { return float[](x, -x); }

int classify(int n) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        switch (n + i) {
        case 0: sum += 1;
        default: sum += 10; break;
        case 2: continue;
        case 5: return -sum;
        }
        sum += 100;
    }
    return sum;
}

void main() {
    EXPECT(primes[one][one + 1] == 13 && primes.length() == 2);
    Whole w = { { { 1, { vec2(0), vec2(1, 2) } }, Part(2, vec2[](vec2(3), vec2(4))) }, mat2x3(2), true }, copy = w;
    w.parts[one].ends[one].yx += vec2(1, 2);
    EXPECT(w.parts[1].ends[1] == vec2(6, 5) && w != copy && w.parts[0] == copy.parts[0]);
    w.frame[one][one + 1] = 7;
    EXPECT(w.frame * vec2(1, 2) == vec3(2, 4, 14) && vec3(1) * w.frame == vec2(2, 9));
    EXPECT(mat3(w.frame) == mat3(2, 0, 0, 0, 2, 7, 0, 0, 1));

    int slots[3] = int[](0, 0, 0);
    slots[next()] += 5;
    EXPECT(calls == 1 && slots[1] == 5);
    bool skipped = one == 0 && next() > 0 || one == 1 || next() > 0;
    EXPECT(skipped && (one > 0 ? 4 : next()) == 4 && calls == 1);
    swap(slots[one], slots[2]);
    EXPECT(slots == int[](0, 0, 5));
    float converted;
    produce(converted);
    EXPECT(converted == 3.0 && both(halfway)[one] == -0.5);
    EXPECT(which(one) == 1 && which(uint(one)) == 2 && which(ivec2(one)) == 3);
    EXPECT(classify(one - 1) == 221 && classify(one + 2) == -220);

    int n = one;
    EXPECT(n++ == 1 && ++n == 3 && (n <<= 2, n) == 12);
    do n -= 5; while (n > 0);
    EXPECT(n == -3 && n >> 1 == -2 && uint(n) >> 31 == 1u && n / 2 == -1 && 0x7fffffff + one == 1 << 31);
    EXPECT(ivec3(vec3(-1.9, 1.9, 0) * one) == ivec3(-1, 1, 0) && bvec2(vec2(0, halfway)) == bvec2(false, true));
    EXPECT(halfway.xxx == vec3(0.5) && (one == 1 ^^ one == 2));

    EXPECT(packHalf2x16(vec2(halfway, -2)) == 0xC0003800u && unpackSnorm4x8(0x8000007Fu * one) == vec4(1, 0, 0, -1));
    EXPECT(bitfieldExtract(0xF0 * one, 4, 4) == -1 && bitfieldInsert(0u, 5u, 29 * one, 3) == 0xA0000000u);
    EXPECT(findMSB(-one) == -1 && findMSB(-5 * one) == 2 && findLSB(one - 1) == -1 && bitCount(-one) == 32);
    NEAR(inverse(mat2(1, 2, 3, 4) * one)[1], vec2(1.5, -0.5));
}
