# Covers: the number of invocations on fully covered pixels, for each thing that sets
# a minimum. The number is free above it, so a second pass keeps only whether it is legal.
# Leaves out: partly covered pixels, where the minimum is ambiguous (SM-9).
version: 1
about: A fragment gets at least the invocations that were asked for, and at most one for each sample.
rules: [SM-8, SM-9]
matrix:
  samples: [1, 2, 4, 8, 16]
  cause:
    - {name: none, fraction: 0, least: 1, qualifier: "", use: 0.0}
    - {name: quarter, fraction: 0.25, least: ${(samples + 3) / 4}, qualifier: "", use: 0.0}
    - {name: over-half, fraction: 0.51, least: ${samples / 2 + 1}, qualifier: "", use: 0.0}
    - {name: half, fraction: 0.5, least: ${(samples + 1) / 2}, qualifier: "", use: 0.0}
    - {name: full, fraction: 1, least: ${samples}, qualifier: "", use: 0.0}
    - {name: sample-id, fraction: 0, least: ${samples}, qualifier: "", use: float(gl_SampleID)}
    - {name: sample-position, fraction: 0, least: ${samples}, qualifier: "", use: gl_SamplePosition.y}
    - {name: sample-input, fraction: 0, least: ${samples}, qualifier: sample, use: place.x}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  counts: {format: r32ui, size: [4, 4]}
  legal: {format: r32ui, size: [4, 4]}
programs:
  count:
    vertex: ../glsl/rectangle.vert
    defines: {PLACE_QUALIFIER: ${cause.qualifier}}
    fragment: |
      #version 450
      ${cause.qualifier} in vec2 place;
      layout(r32ui) uniform uimage2D counts;
      out vec4 color;

      void main() {
          imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), 1u);
          color = vec4(${cause.use} + 2.0);
      }
  assess:
    compute: |
      #version 450
      layout(local_size_x = 4, local_size_y = 4) in;
      layout(r32ui) readonly uniform uimage2D counts;
      layout(r32ui) writeonly uniform uimage2D legal;
      uniform uint least, most;

      void main() {
          ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
          uint count = imageLoad(counts, pixel).x;
          imageStore(legal, pixel, uvec4(least <= count && count <= most));
      }
steps:
  # The target lies in a corner of one triangle that needs no clipping, so no pixel is split.
  - draw:
      program: count
      color: color
      state: {sample_shading: ${cause.fraction}, viewport: [-11, -1, 16, 16]}
      uniforms: {rectangle: [0, 0, 16, 16], size: [16, 16]}
      bind: {counts: counts}
      vertices: {count: 3}
  - barrier: shader_image_access
  - dispatch: {program: assess, groups: 1, uniforms: {least: ${cause.least}, most: ${samples}}, bind: {counts: counts, legal: legal}}
checks:
  - {image: counts, ignore: true}
  - {image: legal, equals: 1}
