# Covers: the loop that makes a value uniform. In each turn the first active lane names its value, and the lanes that
# share it leave. That lane always leaves, so four values take at most four turns. Column x has the value x % 4.
# Leaves out: which lanes share a turn.
version: 1
about: A lane leaves a waterfall loop with its own value.
rules: [SG-3]
matrix:
  form: [ARB, KHR]
  stage:
    - {name: fragment, vertex: ../glsl/layers.vert, draws: 1}
    - {name: compute, vertex: , draws: 0}
images:
  values: {format: r32ui, size: [8, 4], fill: 777}
programs:
  loop:
    defines: {"FORM_${form}": 1, "IS_${stage.name}": 1}
    vertex: ${stage.vertex}
    ${stage.name}: |
      #version 450
      #include "../glsl/ballot.glsl"
      layout(r32ui) writeonly uniform uimage2D values;
      #ifdef IS_compute
      layout(local_size_x = 8, local_size_y = 4) in;
      #define PIXEL ivec2(gl_LocalInvocationID.xy)
      #else
      #define PIXEL ivec2(gl_FragCoord.xy)
      #endif

      void main() {
          uint own = uint(PIXEL.x) % 4u, named;
          int turns = 0; // a limit, so that a broken driver cannot hang
          do named = fromFirst(own);
          while (named != own && ++turns < 128);
          imageStore(values, PIXEL, uvec4(named));
      }
steps:
  - repeat: {times: ${stage.draws}, steps: [draw: {program: loop, size: [8, 4], bind: {values: values}, vertices: {count: 3}}]}
  - repeat: {times: ${1 - stage.draws}, steps: [dispatch: {program: loop, groups: 1, bind: {values: values}}]}
checks:
  - {image: values, region: [0, 0, 1, 4], equals: 0}
  - {image: values, region: [1, 0, 1, 4], equals: 1}
  - {image: values, region: [6, 0, 1, 4], equals: 2}
  - {image: values, region: [7, 0, 1, 4], equals: 3}
