/* A thousand small draws into a multisampled target. One of them meets a bug of Mesa's llvmpipe:
 * a shader that writes gl_SampleMask switches alpha-to-one off (docs/driver-bugs.md). */
#include "app.h"

enum { DRAWS = 1000, COLUMNS = 40, UNLUCKY = 637 };

static const char *tile_vs =
    "uniform vec4 place;\n"
    "void main() { gl_Position = vec4(place.xy + place.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1), 0.0, 1.0); }\n";

static const char *plain_fs =
    "uniform vec4 colour;\n"
    "layout(location = 0) out vec4 result;\n"
    "void main() { result = colour; }\n";

static const char *masked_fs =
    "uniform vec4 colour;\n"
    "layout(location = 0) out vec4 result;\n"
    "void main() { result = colour; gl_SampleMask[0] = 15; }\n";

int main(int argc, char **argv) {
    const char *mistakes[] = {NULL};
    GLFWwindow *window = app_open(argc, argv, mistakes);
    GLuint plain = draw_program(tile_vs, plain_fs), masked = draw_program(tile_vs, masked_fs);
    GLuint vao, target, fbo;
    glCreateVertexArrays(1, &vao);
    glBindVertexArray(vao);
    glCreateRenderbuffers(1, &target);
    glNamedRenderbufferStorageMultisample(target, 4, GL_RGBA8, WIDTH, HEIGHT);
    glCreateFramebuffers(1, &fbo);
    glNamedFramebufferRenderbuffer(fbo, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);

    glBindFramebuffer(GL_FRAMEBUFFER, fbo);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = 0; i < DRAWS; i++) {
        GLuint program = i == UNLUCKY ? masked : plain;
        const float size[2] = {2.0f * 4 / WIDTH, 2.0f * 4 / HEIGHT};
        glUseProgram(program);
        glUniform4f(glGetUniformLocation(program, "place"), i % COLUMNS * size[0] - 1, i / COLUMNS * size[1] - 1, size[0], size[1]);
        glUniform4f(glGetUniformLocation(program, "colour"), 1, noise(i, 1), noise(i, 2), 0.25f);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glBlitNamedFramebuffer(fbo, 0, 0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window);
    return app_close();
}
