#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require

layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Buffer_0 { int16_t _out0[]; };

void main() {
    _out0[0u] = abs(-1s);
}
