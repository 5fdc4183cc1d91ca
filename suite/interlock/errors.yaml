# Covers: every sequence of the calls that must not compile or link (IL-8). A call in a function, in flow control or
# after a return need not be refused (IL-14): a driver that links it gets a warning, and fails only by crashing.
# A second program differs only in placing the calls well, so a driver cannot pass by refusing all.
# Leaves out: other stages (wrong-stage), and the wording of the log.
version: 1
about: A wrong sequence of lock calls is an error at compile or link time.
rules: [IL-8, IL-14]
matrix:
  mistake:
    - {name: two-modes, outside: "layout(pixel_interlock_ordered) in; layout(sample_interlock_ordered) in;", main: BEGIN; work(); END;}
    - {name: two-orders, outside: "layout(pixel_interlock_ordered, pixel_interlock_unordered) in;", main: BEGIN; work(); END;}
    - {name: in-function, outside: "void locked() { BEGIN; work(); END; }", main: locked();}
    - {name: in-if, outside: "", main: "if (turns > 0) { BEGIN; work(); END; }"}
    - {name: end-in-if, outside: "", main: "BEGIN; work(); if (turns > 0) { END; }"}
    - {name: in-loop, outside: "", main: "for (int i = 0; i < turns; i++) { BEGIN; work(); END; }"}
    - {name: in-switch, outside: "", main: "switch (turns) { case 1: BEGIN; work(); END; }"}
    - {name: after-return, outside: "", main: "if (turns > 0) return; BEGIN; work(); END;"}
    - {name: twice, outside: "", main: BEGIN; work(); END; BEGIN; work(); END;}
    - {name: two-begins, outside: "", main: BEGIN; BEGIN; work(); END;}
    - {name: two-ends, outside: "", main: BEGIN; work(); END; END;}
    - {name: no-end, outside: "", main: BEGIN; work();}
    - {name: no-begin, outside: "", main: work(); END;}
    - {name: reversed, outside: "", main: END; work(); BEGIN;}
  form: [ARB, NV]
programs:
  wrong:
    expect: link_error
    vertex: ../glsl/layers.vert
    defines: {OUTSIDE: ${mistake.outside}, MAIN: ${mistake.main}}
    fragment: &shader |
      #version 450
      #extension GL_${form}_fragment_shader_interlock : require
      #define BEGIN beginInvocationInterlock${form}()
      #define END endInvocationInterlock${form}()
      layout(std430) coherent buffer Count { uint count; };
      uniform int turns;

      void work() { count++; }
      OUTSIDE
      void main() { MAIN }
  right:
    vertex: ../glsl/layers.vert
    defines: {OUTSIDE: "", MAIN: "if (turns > 0) discard; BEGIN; work(); END;"}
    fragment: *shader
