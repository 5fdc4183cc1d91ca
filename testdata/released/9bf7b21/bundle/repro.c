/*
 * Wrong depth or stencil with a multisample target, GL_MULTISAMPLE off and the depth test.
 *
 * Seen in 20 of 20 runs on llvmpipe (LLVM 15.0.6, 256 bits), OpenGL 4.5 (Core Profile) Mesa 22.3.6.
 *
 * Build:  cc repro.c -lEGL -o repro              headless; ./repro N picks EGL device N
 *    or:  cc repro.c -DUSE_GLFW -lglfw -o repro  in a hidden window
 * Exit:   1 where the bug is present, 0 on a correct driver, 2 if the test cannot run
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <GL/glcorearb.h>

#define FUNCTIONS(F) \
    F(glAttachShader, ATTACHSHADER) F(glBindBufferBase, BINDBUFFERBASE) F(glBindFramebuffer, BINDFRAMEBUFFER) \
    F(glBindImageTextures, BINDIMAGETEXTURES) F(glBindTextureUnit, BINDTEXTUREUNIT) F(glBindVertexArray, BINDVERTEXARRAY) \
    F(glCheckNamedFramebufferStatus, CHECKNAMEDFRAMEBUFFERSTATUS) F(glClearTexImage, CLEARTEXIMAGE) \
    F(glCompileShader, COMPILESHADER) F(glCreateBuffers, CREATEBUFFERS) F(glCreateFramebuffers, CREATEFRAMEBUFFERS) \
    F(glCreateProgram, CREATEPROGRAM) F(glCreateShader, CREATESHADER) F(glCreateTextures, CREATETEXTURES) \
    F(glCreateVertexArrays, CREATEVERTEXARRAYS) F(glDepthFunc, DEPTHFUNC) F(glDisable, DISABLE) \
    F(glDispatchCompute, DISPATCHCOMPUTE) F(glDrawArraysInstancedBaseInstance, DRAWARRAYSINSTANCEDBASEINSTANCE) \
    F(glEnable, ENABLE) F(glFinish, FINISH) F(glGetError, GETERROR) F(glGetNamedBufferSubData, GETNAMEDBUFFERSUBDATA) \
    F(glGetProgramInfoLog, GETPROGRAMINFOLOG) F(glGetProgramiv, GETPROGRAMIV) F(glGetShaderInfoLog, GETSHADERINFOLOG) \
    F(glGetString, GETSTRING) F(glGetTextureLevelParameteriv, GETTEXTURELEVELPARAMETERIV) F(glLinkProgram, LINKPROGRAM) \
    F(glMemoryBarrier, MEMORYBARRIER) F(glNamedBufferStorage, NAMEDBUFFERSTORAGE) \
    F(glNamedFramebufferDrawBuffers, NAMEDFRAMEBUFFERDRAWBUFFERS) F(glNamedFramebufferReadBuffer, NAMEDFRAMEBUFFERREADBUFFER) \
    F(glNamedFramebufferTexture, NAMEDFRAMEBUFFERTEXTURE) F(glPixelStorei, PIXELSTOREI) F(glShaderSource, SHADERSOURCE) \
    F(glTextureStorage2DMultisample, TEXTURESTORAGE2DMULTISAMPLE) F(glUseProgram, USEPROGRAM) F(glViewport, VIEWPORT)
#define DECLARE(name, type) static PFNGL##type##PROC name;
FUNCTIONS(DECLARE)

static int wrong;

#ifdef USE_GLFW
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define get_function glfwGetProcAddress

static int open_context(int device, int minor) {
    (void)device;
    if (!glfwInit()) return 0;
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    glfwMakeContextCurrent(glfwCreateWindow(1, 1, "repro", NULL, NULL));
    return glfwGetCurrentContext() != NULL;
}
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#define get_function eglGetProcAddress

static int open_context(int device, int minor) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)get_function("eglQueryDevicesEXT");
    EGLDeviceEXT devices[64];
    EGLint count, attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, minor,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
    if (!query_devices || !query_devices(64, devices, &count)) return 0;
    for (int i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if ((device >= 0 && device != i) || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
        if (context) return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    }
    return 0;
}
#endif

typedef union { GLuint u; GLint i; GLfloat f; GLushort us; GLubyte ub; } Word;

static void cannot_run(const char *why) {
    printf("cannot run here: %s\n", why);
    exit(2);
}

static void expect(const char *what, double observed, double low, double high) {
    int right = low <= observed && observed <= high;
    printf(low == high ? "%s: expected %.10g" : "%s: expected %.10g to %.10g", what, low, high);
    printf(", observed %.10g%s\n", observed, right ? "" : "  <-- wrong");
    wrong += !right;
}

static void add_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    char log[4096] = "";
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stdout);
    glAttachShader(program, shader);
}

static GLint link_program(GLuint program) {
    GLint linked = 0;
    char log[4096] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fputs(log, stdout);
    return linked;
}

static GLuint new_buffer(GLsizeiptr size, const void *content) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, size, content, GL_DYNAMIC_STORAGE_BIT);
    return buffer;
}

static GLuint new_multisample_texture(GLenum format, int width, int height, int samples) {
    GLuint texture;
    GLint given = 0;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &texture);
    glTextureStorage2DMultisample(texture, samples, format, width, height, GL_TRUE);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_SAMPLES, &given);
    if (given != samples) cannot_run("the driver lacks this sample count");
    return texture;
}

static Word *read_buffer(GLuint buffer, GLsizeiptr size) {
    Word *words = calloc(size + 4, 1);
    glGetNamedBufferSubData(buffer, 0, size, words);
    return words;
}

/* Returns four words for each sample: sample 0 of every pixel, then sample 1. `kind` is "", "i" or "u". */
static Word *read_samples(GLuint texture, const char *kind, int width, int height, int samples) {
    char source[512];
    snprintf(source, sizeof source, "#version 450\n"
        "layout(local_size_x = 1) in;\n"
        "layout(binding = 0) uniform %ssampler2DMS source;\n"
        "layout(std430, binding = 0) writeonly buffer Samples { %svec4 samples[]; };\n"
        "void main() {\n"
        "    ivec3 at = ivec3(gl_WorkGroupID), size = ivec3(gl_NumWorkGroups);\n"
        "    samples[(at.z * size.y + at.y) * size.x + at.x] = texelFetch(source, at.xy, at.z);\n"
        "}\n", kind, kind);
    GLsizeiptr size = (GLsizeiptr)16 * width * height * samples;
    GLuint program = glCreateProgram(), buffer = new_buffer(size, NULL);
    add_shader(program, GL_COMPUTE_SHADER, source);
    if (!link_program(program)) cannot_run("the shader that reads samples does not link");
    glUseProgram(program);
    glBindTextureUnit(0, texture);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glDispatchCompute(width, height, samples);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    return read_buffer(buffer, size);
}

static const char main_vertex[] =
    "#version 450\n"
    "void main() {\n"
    "    int corner = gl_VertexID % 3;\n"
    "    gl_Position = vec4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);\n"
    "}\n";

static const char main_fragment[] =
    "#version 450\n"
    "void main() {\n"
    "}\n";

static void run(void) {
    GLuint depth_texture = new_multisample_texture(GL_DEPTH_COMPONENT32F, 1, 1, 4);
    glClearTexImage(depth_texture, 0, GL_DEPTH_COMPONENT, GL_FLOAT, (GLfloat[]){1});

    GLuint main_program = glCreateProgram();
    add_shader(main_program, GL_VERTEX_SHADER, main_vertex);
    add_shader(main_program, GL_FRAGMENT_SHADER, main_fragment);
    if (!link_program(main_program)) cannot_run("a program does not link");

    GLuint frame_buffer;
    glCreateFramebuffers(1, &frame_buffer);
    glNamedFramebufferDrawBuffers(frame_buffer, 1, (GLenum[]){GL_NONE});
    glNamedFramebufferReadBuffer(frame_buffer, GL_NONE);
    glNamedFramebufferTexture(frame_buffer, GL_DEPTH_ATTACHMENT, depth_texture, 0);
    if (glCheckNamedFramebufferStatus(frame_buffer, GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) cannot_run("a framebuffer is incomplete");
    GLuint vertex_array;
    glCreateVertexArrays(1, &vertex_array);
    glFinish();

    /* step 1: draw */
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame_buffer);
    glViewport(0, 0, 1, 1);
    glDisable(GL_MULTISAMPLE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glUseProgram(main_program);
    glBindVertexArray(vertex_array);
    glDrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, 3, 1, 0);

    /* the results */
    glFinish();
    glBindImageTextures(0, 8, NULL); /* the least MAX_IMAGE_UNITS */
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    Word *depth_result = read_samples(depth_texture, "", 1, 1, 4);
    expect("depth, pixel (0, 0), sample 1", depth_result[4].f, 0.4999, 0.5001);
    expect("depth, pixel (0, 0), sample 2", depth_result[8].f, 0.4999, 0.5001);
    expect("depth, pixel (0, 0), sample 3", depth_result[12].f, 0.4999, 0.5001);
    if (glGetError() != GL_NO_ERROR && !wrong) cannot_run("a call raised an error");
}

int main(int argc, char **argv) {
    int device = argc > 1 ? atoi(argv[1]) : -1, minor = 6;
    setvbuf(stdout, NULL, _IONBF, 0);
    if (!open_context(device, minor) && !open_context(device, --minor)) cannot_run("no OpenGL 4.5 core context");
#define LOAD(name, type) name = (PFNGL##type##PROC)get_function(#name);
    FUNCTIONS(LOAD)
    printf("%s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    run();
    puts(wrong ? "FAIL: the bug is present" : "PASS");
    return wrong > 0;
}
