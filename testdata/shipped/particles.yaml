version: 1
about: Particles move and bounce, and those that live are appended to a list and drawn as soft sprites.
# The mistake: they are blended with `over`, whose result follows the order of the list, so the picture flickers.
matrix:
  twin: [{name: sound, dst: one}, {name: mistaken, dst: one_minus_src_alpha}]
buffers:
  particles: {type: float, length: 512, random: {seed: 8, min: -1, max: 1}}
  alive: {length: 64}
  command: {data: [6, 0, 0, 0]}
images:
  color: {format: rgba16f, size: [64, 64]}
programs:
  move:
    compute: |
      #version 450
      layout(local_size_x = 32) in;
      struct Particle { vec3 position; float life; vec3 velocity; float hue; };
      layout(std430) buffer Particles { Particle particles[]; };
      layout(std430) writeonly buffer Alive { uint alive[]; };
      layout(std430) buffer Command { uint vertices, instances; };
      uniform float dt;
      void main() {
          Particle p = particles[gl_GlobalInvocationID.x];
          p.velocity += dt * (vec3(0, -9.8, 0) - 0.3 * length(p.velocity) * p.velocity);
          p.position += dt * p.velocity;
          if (p.position.y < 0.0) {
              p.position.y *= -1.0;
              p.velocity.y *= -0.6;
          }
          p.life -= dt;
          particles[gl_GlobalInvocationID.x] = p;
          if (p.life > 0.0) alive[atomicAdd(instances, 1u)] = gl_GlobalInvocationID.x;
      }
  show:
    vertex: |
      #version 450
      #include "glsl/camera.glsl"
      struct Particle { vec3 position; float life; vec3 velocity; float hue; };
      layout(std430) readonly buffer Particles { Particle particles[]; };
      layout(std430) readonly buffer Alive { uint alive[]; };
      out vec2 offset;
      out vec4 tint;
      void main() {
          Particle p = particles[alive[gl_InstanceID]];
          offset = QUAD[gl_VertexID] * 2.0 - 1.0;
          tint = vec4(0.5 + 0.5 * p.hue, 0.4, 0.5 - 0.5 * p.hue, p.life);
          gl_Position = projection() * (view() * vec4(p.position, 1.0) + vec4(0.3 * offset, 0, 0));
      }
    fragment: |
      #version 450
      in vec2 offset;
      in vec4 tint;
      out vec4 color;
      void main() { color = vec4(tint.rgb, tint.a * max(1.0 - dot(offset, offset), 0.0)); }
steps:
  - dispatch: {program: move, groups: [2, 1, 1], uniforms: {dt: 0.016}, bind: {Particles: particles, Alive: alive, Command: command}}
  - barrier: [shader_storage, command]
  - draw: {program: show, color: [color], bind: {Particles: particles, Alive: alive}, indirect: {commands: command, max: 1}, state: {blend: [src_alpha, "${twin.dst}"]}}
checks:
  - {buffer: alive, unordered: {record: 1, count: command, count_at: 1}}
