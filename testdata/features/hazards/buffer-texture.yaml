# undefined: MEM-1 add `texture_fetch` to the barrier of step 2
version: 1
buffers:
  b: {length: 4}
  out: {length: 1}
programs:
  store:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Words { uint words[]; };
      void main() { words[3] = 7u; }
  fetch:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Out { uint result; };
      uniform usamplerBuffer source;
      void main() { result = texelFetch(source, 1).y; }
steps:
  - dispatch: {program: store, groups: [1], bind: {Words: b}}
  - barrier: shader_storage
  - dispatch: {program: fetch, groups: [1], bind: {Out: out, source: {buffer: b, format: rg32ui}}}
