version: 1
about: White noise from an integer hash that rotates by its own top bits, made a float through its mantissa.
# The mistake: a rotation by 0 shifts the other way by 32.
matrix:
  twin: [{name: sound, back: "(-by & 31u)"}, {name: mistaken, back: "(32u - by)"}]
images:
  noise: {format: r32f, size: [64, 64]}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 8, local_size_y = 8) in;
      layout(r32f) writeonly uniform image2D noise;
      uint rotate(uint x, uint by) { return x >> by | x << ${twin.back}; }
      void main() {
          uint h = gl_GlobalInvocationID.x * 0x9E3779B9u ^ gl_GlobalInvocationID.y * 0x85EBCA6Bu;
          h = rotate(h ^ h >> 15, h >> 27) * 0x2C1B3C6Du;
          imageStore(noise, ivec2(gl_GlobalInvocationID.xy), vec4(uintBitsToFloat(0x3F800000u | h >> 9) - 1.0));
      }
steps:
  - dispatch: {program: main, groups: [8, 8, 1], bind: {noise: noise}}
checks:
  - {image: noise, pixel: [0, 0], equals: 0}  # every step keeps 0
