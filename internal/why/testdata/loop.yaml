version: 1
about: Invocation n sums the squares below n.
buffers: {sums: {length: 4}}
programs:
  sum:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      layout(std430) buffer Sums { uint sums[]; };
      uniform float three = 3.0;
      uint square(uint x) { return x * x; }
      void main() {
          uint sum = 0u;
          for (uint i = 0u; i < gl_LocalInvocationIndex; i++) sum += square(i);
          vec2 partial;
          partial.x = 1.0;
          vec2 copy = partial;
          int steps = int(1.0 / three * 9.0); // 3 only if a third is not rounded down
          sums[gl_LocalInvocationIndex] = sum;
      }
steps: [dispatch: {program: sum, groups: 1, bind: {Sums: sums}}]
