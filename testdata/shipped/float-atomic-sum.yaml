version: 1
about: Masses are added to the cells of a grid by compare-and-swap. A swap fails only if another succeeded, so nothing waits.
# The mistake: the swap is tried once, so an addition is lost whenever two collide.
matrix:
  twin: [{name: sound, open: "do {", close: "} while (seen != expected);"}, {name: mistaken, open: "{", close: "}"}]
buffers:
  masses: {type: float, length: 128, random: {seed: 2, min: 0.1, max: 2}}
  cells: {type: float, length: 8}
programs:
  splat:
    compute: |
      #version 450
      layout(local_size_x = 32) in;
      layout(std430) readonly buffer Masses { float masses[]; };
      layout(std430) coherent buffer Cells { uint cells[]; };
      void main() {
          uint i = gl_GlobalInvocationID.x, cell = i * 5u % 8u;
          uint seen = cells[cell], expected;
          ${twin.open}
              expected = seen;
              seen = atomicCompSwap(cells[cell], expected, floatBitsToUint(uintBitsToFloat(expected) + masses[i]));
          ${twin.close}
      }
steps:
  - dispatch: {program: splat, groups: [4, 1, 1], bind: {Masses: masses, Cells: cells}}
