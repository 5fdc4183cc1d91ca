# Covers: the one difference between the two extensions. A second program adds the
# missing qualifier, so a driver cannot pass by refusing both.
# Leaves out: the wording of the log.
version: 1
about: EXT's post_depth_coverage does not link without early_fragment_tests.
rules: [SM-10]
programs:
  wrong:
    expect: link_error
    vertex: ../glsl/layers.vert
    defines: {EARLY: ""}
    fragment: &shader |
      #version 450
      #extension GL_EXT_post_depth_coverage : require
      EARLY
      layout(post_depth_coverage) in;
      out vec4 color;

      void main() { color = vec4(gl_SampleMaskIn[0]); }
  right: {vertex: ../glsl/layers.vert, fragment: *shader, defines: {EARLY: "layout(early_fragment_tests) in;"}}
