#!/bin/sh
# Prints the name and the value of each enumerant of OpenGL's core profile, and of the
# few extensions that scenes use. It reads the Khronos headers (Debian: libgl-dev).
set -eu
awk '
    /^#ifndef GL_/ { core = FILENAME ~ /corearb/ && $2 ~ /^GL_VERSION_/ }
    $1 == "#define" && $3 ~ /^(0x[0-9A-F]+|[01])$/ && $2 !~ /^GL_VERSION_/ && (core || $2 ~ /S3TC_DXT._EXT$/) { print $2, $3 }
' /usr/include/GL/glcorearb.h /usr/include/GL/glext.h | LC_ALL=C sort -u
