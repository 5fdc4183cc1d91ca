version: 1
about: A strip bends with two bones, whose matrices each vertex blends by its weights.
# The mistake: an unused joint is 255, on the belief that a weight of zero makes the index harmless.
matrix:
  twin: [{name: sound, none: 0}, {name: mistaken, none: 255}]
buffers:
  positions: {type: float, data: [-0.3, 0, 0.3, 0, -0.3, 0.8, 0.3, 0.8, -0.3, 1.6, 0.3, 1.6]}
  joints: {type: ubyte, data: [0, "${twin.none}", 0, "${twin.none}", 0, 1, 0, 1, 1, "${twin.none}", 1, "${twin.none}"]}
  weights: {type: ubyte, data: [255, 0, 255, 0, 128, 127, 128, 127, 255, 0, 255, 0]}
  bones:
    type: float
    data:
      - [0.96, 0, -0.28, 0, 0, 1, 0, 0, 0.28, 0, 0.96, 0, 0, 0, 0, 1]
      - [0.8, 0.6, 0, 0, -0.6, 0.8, 0, 0, 0, 0, 1, 0, 0.48, 0.16, 0, 1]
images:
  color: {format: rgba8, size: [64, 64]}
programs:
  main:
    vertex: |
      #version 450
      #include "glsl/camera.glsl"
      layout(std140) uniform Bones { mat4 bones[2]; };
      in vec2 position, weights;
      in uvec2 joints;
      out vec3 normal, albedo;
      void main() {
          mat4 skin = weights.x * bones[joints.x] + weights.y * bones[joints.y];
          normal = transpose(inverse(mat3(skin))) * vec3(0, 0, 1);
          albedo = vec3(weights, 0.8);
          gl_Position = projection() * view() * skin * vec4(position, 0.0, 1.0);
      }
    fragment: glsl/lambert.frag
steps:
  - draw:
      program: main
      color: [color]
      topology: triangle_strip
      vertices: {count: 6}
      bind: {Bones: bones}
      attributes:
        position: {buffer: positions, components: 2}
        joints: {buffer: joints, components: 2}
        weights: {buffer: weights, components: 2, normalized: true}
