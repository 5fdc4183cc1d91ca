version: 1
about: Atomics on a buffer image count in a range, and a barrier hands the counts to a buffer texture
buffers: {counts: {length: 68}, out: {length: 3}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(r32ui) uniform uimageBuffer bins;
      uniform usamplerBuffer totals;
      uniform bool reads;
      layout(std430) buffer Out { uint v[]; };
      void main() {
        int i = int(gl_LocalInvocationIndex);
        if (!reads) imageAtomicAdd(bins, i % 3, 1u);
        else if (i < 3) v[i] = texelFetch(totals, i).r;
      }
steps:
  - dispatch: &count
      program: main
      groups: [1]
      bind: {Out: out, bins: &range {buffer: counts, offset: 256, format: r32ui}, totals: *range}
  - barrier: texture_fetch
  - dispatch: {<<: *count, uniforms: {reads: 1}}
checks:
  - {buffer: out, equals: [22, 21, 21]} # 64 = 3 × 21 + 1
