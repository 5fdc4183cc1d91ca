version: 1
about: Two layers are drawn by two programs. Each kind is legal but fragile, and has a twin that is not.
rules: ["${kind.rule}"]
matrix:
  twin: [{name: sound, fragile: 0}, {name: fragile, fragile: 1}]
  kind:
    - {name: depth-tie, rule: NUM-7, test: less, samples: 1, cull: off, both: "",
       second: "z -= FRAGILE ? 1e-7 : 0.2;", color: "vec4(1)"}
    - {name: variance, rule: RAS-7, test: equal, samples: 1, cull: off, both: "#define IS_INVARIANT !FRAGILE_BIT",
       second: "", color: "vec4(1)"}
    - {name: truncation, rule: RAS-4, test: always, samples: 1, cull: off, both: "",
       second: "", color: "vec4(int(id + (FRAGILE ? 0.0 : 0.5)) == 100 ? 1.0 : 0.0)"}
    - {name: shading-rate, rule: SM-8, test: always, samples: 4, cull: off, both: "",
       second: "", color: "vec4(gl_SampleMaskIn[0] == 15 || !FRAGILE && gl_SampleMaskIn[0] != 0)"}
    - {name: nothing-drawn, rule: CHK-1, test: always, samples: 1, cull: back, both: "",
       second: "if (FRAGILE) p = p.yx;", color: "vec4(1)"}
images:
  color: {format: rgba8, size: [8, 8], samples: "${kind.samples}"}
  depth: {format: depth32f, size: [8, 8], samples: "${kind.samples}", fill: 1}
programs:
  first:
    defines: {FRAGILE_BIT: "${twin.fragile}", IS_SECOND: 0}
    vertex: &vertex |
      #version 450
      #define FRAGILE (FRAGILE_BIT == 1)
      ${kind.both}
      #ifdef IS_INVARIANT
      #if IS_INVARIANT
      invariant gl_Position;
      #endif
      #endif
      uniform float slope = 0.1;
      out float id;
      void main() {
          vec2 p = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
          float z = slope * (p.x + 0.3);
          if (IS_SECOND == 1) { ${kind.second} }
          id = 100.0;
          gl_Position = vec4(p, z, 1.0);
      }
    fragment: |
      #version 450
      void main() {}
  second:
    defines: {FRAGILE_BIT: "${twin.fragile}", IS_SECOND: 1}
    vertex: *vertex
    fragment: |
      #version 450
      #define FRAGILE (FRAGILE_BIT == 1)
      in float id;
      out vec4 color;
      void main() { color = ${kind.color}; }
steps:
  - draw: {program: first, depth: depth, vertices: {count: 3}, state: {depth_test: less}}
  - draw: {program: second, color: color, depth: depth, vertices: {count: 3}, state: {depth_test: "${kind.test}", cull: "${kind.cull}"}}
