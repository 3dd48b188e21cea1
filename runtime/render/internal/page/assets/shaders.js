"use strict";

const ROW = 64; // textures or quads in each row of their tables

const PREAMBLE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2DShadow;
const int ROW = ${ROW};
`;

// Each face comes four times over, once for each corner; see Mesher.
const FACE_VERTEX = `
layout(location = 0) in uvec2 face;
uniform highp sampler2D quads;
uniform mat4 view, sunView;
uniform vec3 eye, sun;
uniform float lift, grain;
out vec2 uv;
out vec3 fromSun;
out float light;
flat out vec2 tile;
flat out float sunlit;

vec4 field(int n) {
  int quad = int(face.y >> 8);
  return texelFetch(quads, ivec2(quad % ROW * 5 + n, quad / ROW), 0);
}

void main() {
  vec4 origin = field(0), u = field(1), v = field(2), crop = field(4);
  vec3 normal = field(3).xyz;
  bool sheet = u.w > 0.0, glows = v.w > 0.0;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
  vec3 block = vec3(face.x & 1023u, face.x >> 20, face.x >> 10 & 1023u);
  vec3 at = grain * (block + (origin.xyz + corner.x * u.xyz + corner.y * v.xyz) / 16.0);
  gl_Position = sheet || dot(normal, eye) > 0.0 ? view * vec4(at, 1) : vec4(2, 2, 2, 1);

  uv = (crop.xy + corner * crop.zw) / 16.0;
  tile = vec2(int(origin.w) % ROW, int(origin.w) / ROW);
  fromSun = (sunView * vec4(at + normal * lift + sun * lift, 1)).xyz * 0.5 + 0.5;
  sunlit = !glows && dot(normal, sun) > 0.0 ? 1.0 : 0.0;
  light = sheet ? 1.0 : dot(normal * normal, vec3(0.72, normal.y > 0.0 ? 1.08 : 0.6, 0.88));
  light *= 1.0 - 0.12 * float(face.y >> (2 * (gl_VertexID & 3)) & 3u);
  light *= 0.97 + 0.06 * fract(sin(dot(block, vec3(12.99, 78.23, 37.72))) * 437.58);
  if (glows) light = (light + 1.13) / 2.0;
}`;

const FACE_FRAGMENT = `
uniform sampler2D atlas;
uniform sampler2DShadow shadows;
uniform bool blended, shadowed;
in vec2 uv;
in vec3 fromSun;
in float light;
flat in vec2 tile;
flat in float sunlit;
out vec4 color;

void main() {
  vec2 scale = 8.0 / vec2(textureSize(atlas, 0));
  color = textureGrad(atlas, (tile + clamp(uv, 0.01, 0.99)) * scale, dFdx(uv) * scale, dFdy(uv) * scale);
  if (!blended) {
    if (color.a < 0.3) discard;
    color /= color.a;
  }
  float shade = shadowed ? sunlit * (1.0 - texture(shadows, fromSun)) : 0.0;
  color.rgb *= light * mix(vec3(1), vec3(0.69, 0.73, 0.81), shade);
}`;

// Marks are lines of one colour, crosses in rings, or hollow rings of dashes.
const MARK_VERTEX = `
layout(location = 0) in vec3 at;
uniform mat4 view;
uniform float size;

void main() {
  gl_Position = view * vec4(at, 1);
  gl_PointSize = size;
}`;

const MARK_FRAGMENT = `
uniform vec4 ink;
uniform float size;
uniform bool hollow;
out vec4 color;

void main() {
  color = vec4(ink.rgb, 1) * ink.a;
  if (size == 0.0) return;
  vec2 p = abs(gl_PointCoord * 2.0 - 1.0);
  if (length(p) > 1.0) discard;
  if (hollow) {
    if (length(p) < 0.68) discard;
    if (abs(p.x - p.y) < 0.3) color.rgb = vec3(ink.a);
    color *= 0.65;
  } else if (length(p) > 0.84 || abs(p.x - p.y) < 0.17 && length(p) < 0.58) color.rgb = vec3(ink.a);
}`;
