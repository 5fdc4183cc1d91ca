# Covers: pixels that an edge cuts, a sixteenth of a pixel further along in each row or
# column. The input masks are added up, and must equal the samples that got the colour.
# Leaves out: samples on the edge itself (watertight); these edges lie between sixteenths.
version: 1
about: The input mask holds the covered samples, and an output mask of all ones adds none.
rules: [SM-7, SM-2, SM-15]
matrix:
  edge:
    - {name: right, part: "vec4(0.0, row, cut, row + 1.0)", size: [2, 16]}
    - {name: left, part: "vec4(cut, row, 2.0, row + 1.0)", size: [2, 16]}
    - {name: top, part: "vec4(row, 0.0, row + 1.0, cut)", size: [16, 2]}
    - {name: bottom, part: "vec4(row, cut, row + 1.0, 2.0)", size: [16, 2]}
  shading: [0, 1]
  samples: [2, 4, 8, 16]
buffers:
  agreeing: {length: 1}
images:
  color: {format: rgba8, size: ${edge.size}, samples: ${samples}}
  sums: {format: r32ui, size: ${edge.size}}
programs:
  look:
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"

      void main() {
          float row = float(gl_InstanceID);
          float cut = row / 16.0 + 1.0 / 32.0;
          gl_Position = vec4(rectangleCorner(gl_VertexID, ${edge.part}, vec2(${edge.size})), 0.0, 1.0);
      }
    fragment: |
      #version 450
      layout(r32ui) uniform uimage2D sums;
      out vec4 color;

      void main() {
          color = vec4(1.0);
          gl_SampleMask[0] = -1;
          imageAtomicAdd(sums, ivec2(gl_FragCoord.xy), uint(gl_SampleMaskIn[0]));
      }
  assess:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DMS color;
      uniform usampler2D sums;
      layout(std430) buffer Agreeing { uint agreeing; };

      void main() {
          ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
          uint colored = 0u;
          for (int index = 0; index < textureSamples(color); index++) colored |= uint(texelFetch(color, pixel, index).x > 0.5) << index;
          if (colored == texelFetch(sums, pixel, 0).x) atomicAdd(agreeing, 1u);
      }
steps:
  - draw: {program: look, color: color, state: {sample_shading: ${shading}}, bind: {sums: sums}, vertices: {count: 6, instances: 16}}
  - barrier: texture_fetch
  - dispatch: {program: assess, groups: ${edge.size}, bind: {color: color, sums: sums, Agreeing: agreeing}}
checks:
  - {buffer: agreeing, equals: 32} # all 2 * 16 pixels
