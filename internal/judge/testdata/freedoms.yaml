version: 1
about: One full-screen draw for each freedom that a whole run may take.
matrix:
  kind:
    - {name: invocations, format: r32ui, code: "atomicAdd(count, 1u); color = uvec4(1);", type: uvec4, state: {}}
    - {name: input mask, format: r32ui, code: "color = uvec4(gl_SampleMaskIn[0]);", type: uvec4, state: {}}
    - {name: resolve, format: rgba8, code: "color = vec4(gl_SampleID) / 5.0;", type: vec4, state: {}}
    - {name: mask with multisampling off, format: rgba8, code: "color = vec4(1); gl_SampleMask[0] = 5;", type: vec4, state: {multisample: false}}
    - {name: half shading, format: r32ui, code: "color = uvec4(gl_SampleMaskIn[0]);", type: uvec4, state: {sample_shading: 0.5}}
buffers:
  count: {length: 1}
images:
  color: {format: "${kind.format}", size: [4, 4], samples: 4}
  resolved: {format: "${kind.format}", size: [4, 4]}
programs:
  main:
    vertex: ../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      layout(std430) buffer Count { uint count; };
      out ${kind.type} color;
      void main() { ${kind.code} }
steps:
  - draw: {program: main, color: [color], vertices: {count: 3}, bind: {Count: count}, state: "${kind.state}"}
  - resolve: {from: color, to: resolved}
