// Draws one pixel for each draw in "draws.inc", with no display, and prints its RGBA bytes and its depth.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdio.h>
#include <stdlib.h>

// A counter-clockwise triangle that faces a right-handed camera. Z = 0 has depth 0.5, and Z = -2 has 0.6.
static const char *VERTEX =
    "uniform mat4 world;\n"
    "const vec2 corners[3] = vec2[](vec2(-9, -9), vec2(9, -9), vec2(0, 9));\n"
    "void main() { gl_Position = world * vec4(corners[gl_VertexID], 0, 1) * vec4(1, 1, -0.1, 1); }\n";

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        exit(1);
    }
}

static void attach(GLuint program, GLenum stage, const char *functions, const char *entry) {
    const char *pieces[] = {"#version 330 core\nuniform sampler2D picture;\n", functions, entry};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, pieces, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[4096] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(compiled, log);
    glAttachShader(program, shader);
}

static GLuint one_texel(GLenum format, GLenum channels, GLenum type, const void *value) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, channels, type, value);
    return texture;
}

// Sets none of the state that the generated code is meant to set.
static void draw(GLenum target_format, GLenum texture_format, GLenum topology, const GLfloat *world,
                 const char *functions, const char *entry, const GLubyte *texel, const GLubyte *destination) {
    GLfloat depth = 0.5f;
    GLuint target = one_texel(target_format, GL_RGBA, GL_UNSIGNED_BYTE, destination);
    GLuint depths = one_texel(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
    one_texel(texture_format, GL_RGBA, GL_UNSIGNED_BYTE, texel);

    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", VERTEX);
    attach(program, GL_FRAGMENT_SHADER, functions, entry);
    glLinkProgram(program);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "world"), 1, GL_FALSE, world);
    glDrawArrays(topology, 0, 3);

    GLubyte pixel[4];
    glBindTexture(GL_TEXTURE_2D, target);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    require(glGetError() == GL_NO_ERROR, "OpenGL refused a call");
    printf("%d %d %d %d %f\n", pixel[0], pixel[1], pixel[2], pixel[3], depth);
}

int main(void) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API), "no surfaceless EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "no OpenGL 3.3 context");

    GLuint framebuffer, vertices;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glViewport(0, 0, 1, 1);

    // For untextured draws; the others declare their own.
    const GLenum texture_format = GL_RGBA8;
#include "draws.inc"
    return 0;
}
