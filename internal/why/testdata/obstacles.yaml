version: 1
about: Each draw after the first is stopped in another way at sample 3 of pixel (1, 2).
images:
  color: {format: r32ui, size: [4, 4], samples: 4}
  depth: {format: depth32f_stencil8, size: [4, 4], samples: 4, fill: 1}
  faded: {format: rgba8, size: [4, 4], samples: 4}
  resolved: {format: rgba8, size: [4, 4]}
programs:
  id:
    vertex: &cover |
      #version 450
      uniform float z, top = 3.0;
      void main() { gl_Position = vec4(gl_VertexID == 1 ? 99.0 : -1.0, gl_VertexID == 2 ? -99.0 : top, z, 1); }
    fragment: |
      #version 450
      uniform int mask = 15;
      uniform bool isDiscarded;
      out uint id;
      void main() {
          if (isDiscarded) discard;
          gl_SampleMask[0] = mask;
          id = 1u;
      }
  clear:
    vertex: *cover
    fragment: |
      #version 450
      out vec4 color;
      void main() { color = vec4(1, 1, 1, 0); }
steps:
  - draw: &draw {program: id, color: [color], depth: depth, vertices: {count: 3}, state: {depth_test: less}}
  - draw: {<<: *draw, uniforms: {z: 0.5}}
  - draw: {<<: *draw, state: {stencil: {test: equal, ref: 5}}}
  - draw: {<<: *draw, state: {sample_mask: 7}}
  - draw: {<<: *draw, state: {sample_coverage: 0}}
  - draw: {<<: *draw, state: {}, uniforms: {mask: 7}}
  - draw: {<<: *draw, state: {}, uniforms: {isDiscarded: 1}}
  - draw: {<<: *draw, state: {scissor: [2, 0, 2, 4]}}
  - draw: {<<: *draw, state: {}, uniforms: {top: 0.25}} # up to the middle of row 2; sample 3 lies near its top
  - draw: {program: clear, color: [faded], vertices: {count: 3}, state: {alpha_to_coverage: true}}
  - resolve: {from: faded, to: resolved}
