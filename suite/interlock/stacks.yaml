# Covers: large targets. Sixteen stacks of small squares run from corner to corner,
# each drawn in one go so that its layers are in flight together. A last layer
# then covers everything.
# Leaves out: multisampling.
version: 1
about: The lock holds far from the origin, and between small triangles and a huge one.
rules: [IL-1, IL-2]
matrix:
  size:
    - {name: 256x256, width: 256, height: 256}
    - {name: 4096x8, width: 4096, height: 8}
    - {name: 8x4096, width: 8, height: 4096}
    - {name: 1024x512, width: 1024, height: 512}
  order: [ordered, unordered]
when: ${size.width * size.height < 100000 || order == "ordered"}
images:
  ledger: {format: r32ui, size: &size [${size.width}, ${size.height}]}
programs:
  sign:
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: pixel_interlock_${order}, ORDERED: ${order == "ordered"}}
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"
      uniform ivec2 size;
      flat out uint layer;

      void main() {
          int stack = gl_VertexID / (6 * 32);
          ivec2 corner = (size - 5) * stack / 15;
          layer = stack < 16 ? uint(gl_VertexID / 6 % 32 + 1) : 33u;
          ivec4 rectangle = stack < 16 ? ivec4(corner, corner + 5) : ivec4(0, 0, size);
          gl_Position = vec4(rectangleCorner(gl_VertexID % 6, vec4(rectangle), vec2(size)), 0.0, 1.0);
      }
steps:
  - draw: {program: sign, size: *size, uniforms: {size: *size}, vertices: {count: ${6 * (16 * 32 + 1)}}, bind: {ledger: ledger}}
checks:
  - {image: ledger, region: [0, 0, 5, 5], equals: 33033}
  - {image: ledger, region: [${size.width - 5}, ${size.height - 5}, 5, 5], equals: 33033}
  - {image: ledger, pixel: [0, ${size.height - 1}], equals: 1033}
control: {defines: {INTERLOCK_NONE: 1}}
