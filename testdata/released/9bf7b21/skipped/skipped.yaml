version: 1
about: One include is under a false condition, and includes another that has been seen.
buffers: {total: {length: 1}}
programs:
  fill:
    compute: |
      #version 450
      #include "common.glsl"
      #ifdef DEBUG
      #include "debug.glsl"
      #endif
      void main() { total = 7u; }
steps:
  - dispatch: {program: fill, groups: [1, 1, 1], bind: {Total: total}}
