version: 1
about: Random triangles off the sub-pixel grid, with each of the things that a driver may do its own way.
matrix:
  kind:
    - {name: ids, format: r32ui, samples: 1, type: uint, code: "color = id;", state: {}}
    - {name: nearest ids, format: r32ui, samples: 4, type: uint, code: "color = id;", state: {depth_test: less}}
    - {name: input mask, format: r32ui, samples: 4, type: uint, code: "color = uint(gl_SampleMaskIn[0]);", state: {sample_mask: 0xD}}
    - {name: gradient, format: rgba32f, samples: 1, type: vec4, code: "color = shade;", state: {}}
    - {name: gradient under multisampling, format: rgba8, samples: 4, type: vec4, code: "color = shade;", state: {}}
    - {name: curve, format: rgba16f, samples: 1, type: vec4, code: "color = exp(shade) / (1.5 + sin(shade * 3.0));", state: {}}
    - {name: over, format: rgba8, samples: 1, type: vec4, code: "color = tint;", state: {blend: [src_alpha, one_minus_src_alpha]}}
    - {name: over in halves, format: rgba16f, samples: 4, type: vec4, code: "color = tint;", state: {blend: [src_alpha, one_minus_src_alpha]}}
    - {name: exclusion, format: rgba8, samples: 1, type: vec4, code: "color = tint;", state: {blend: [one_minus_dst_color, one_minus_src_color]}}
    - {name: alpha to coverage, format: rgba8, samples: 4, type: vec4, code: "color = tint;", state: {alpha_to_coverage: true}}
    - {name: sample coverage, format: rgba8, samples: 4, type: vec4, code: "color = tint;", state: {sample_coverage: 0.6}}
  seed: [1]
buffers:
  corners: {type: float, length: 270, random: {seed: "${seed}", min: -1.2, max: 1.2}}
  tints: {type: float, length: 360, random: {seed: "${seed + 100}", min: 0.2, max: 0.9}}
images:
  color: {format: "${kind.format}", size: [48, 48], samples: "${kind.samples}"}
  depth: {format: depth24_stencil8, size: [48, 48], samples: "${kind.samples}", fill: [1]}
programs:
  main:
    vertex: |
      #version 450
      in vec3 corner;
      in vec4 paint;
      out vec4 shade;
      flat out vec4 tint;
      flat out uint id;

      void main() {
          shade = tint = paint;
          id = uint(gl_VertexID / 3 + 1);
          gl_Position = vec4(corner.xy, corner.z * 0.8, 1.0) * (1.0 + paint.x);
      }
    fragment: |
      #version 450
      in vec4 shade;
      flat in vec4 tint;
      flat in uint id;
      out ${kind.type} color;
      void main() { ${kind.code} }
steps:
  - draw:
      program: main
      color: [color]
      depth: depth
      attributes: {corner: {buffer: corners, components: 3}, paint: {buffer: tints, components: 4}}
      vertices: {count: 90}
      state: ${kind.state}
