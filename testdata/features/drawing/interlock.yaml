version: 1
about: Points and lines of a counted draw enter an ordered interlock in the order of their primitives.
matrix:
  of: [{name: points, count: 3, corners: [4.5, 4.5, 4.5, 4.5, 4.5, 4.5]}, {name: line_strip, count: 4, corners: [0.5, 4.5, 7.5, 4.5, 0.5, 4.5, 7.5, 4.5]}]
buffers:
  corners: {type: float, data: ${of.corners}}
  records: {data: ["${of.count}", 1, 0, 0, "${of.count}", 1, 0, 0]}
  count: {data: [1]}
images:
  digits: {format: r32ui, size: [8, 8]}
programs:
  p:
    vertex: pixels.vert
    fragment: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : require
      layout(pixel_interlock_ordered) in;
      layout(r32ui) coherent uniform uimage2D digits;
      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInvocationInterlockARB();
          imageStore(digits, pixel, imageLoad(digits, pixel) * 10u + uint(gl_PrimitiveID + 1));
          endInvocationInterlockARB();
      }
steps:
  - draw: {program: p, bind: {digits: digits}, size: [8, 8], topology: ${of.name}, attributes: {at: {buffer: corners, components: 2}}, indirect: {commands: records, count: count, max: 2}}
checks:
  - {image: digits, pixel: [4, 4], equals: 123}
