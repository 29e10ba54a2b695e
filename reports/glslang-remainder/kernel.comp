#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Buffer_0 { int64_t _out0[]; };

void main() {
    _out0[0u] = 70368744177664l % 70368744177664l;
}
