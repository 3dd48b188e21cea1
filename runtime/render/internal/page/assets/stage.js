"use strict";

const SHADOW_SIZE = 2048;
const MESHING_BUDGET = [8, 100]; // the least and most milliseconds in a frame
const WIDE_MESHING_BUDGET = [8, 1000]; // for a wide box, whose frames may take that long anyway
const COARSE_BELOW = 3; // pixels to a block, under which a wide box is drawn in cubes of eight blocks

/** Returns the width of a marker, in CSS pixels, where a block is so many wide. */
const markerSize = (block) => clamp((2 * block) / 3, 11, 22);

/** Returns the ends of the twelve edges of a box. */
function edgesOf(low, high) {
  const corner = (bits) => low.map((n, axis) => (bits >> axis & 1 ? high[axis] : n));
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [1, 2, 4].flatMap((bit) => (bits & bit ? [] : [...corner(bits), ...corner(bits | bit)])));
}

/** Repeats each face's two words for its four corners. */
function cornersOf(faces) {
  const corners = new Uint32Array(faces.length * 4);
  for (let i = 0; i < corners.length; i++) corners[i] = faces[(i >> 3) * 2 + (i & 1)];
  return corners;
}

/** Draws a run's blocks and marks with WebGL. */
class Stage {
  indexedFaces = 0;

  constructor(canvas) {
    const gl = (this.gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true }));
    if (!gl) throw new Error("This browser has no WebGL 2, which the picture needs.");
    this.canvas = canvas;
    this.faceProgram = this.program(FACE_VERTEX, FACE_FRAGMENT);
    this.markProgram = this.program(MARK_VERTEX, MARK_FRAGMENT);
    this.markBuffer = gl.createBuffer();
    this.sections = new Map();
    this.sun = new Camera();
    this.textures = { quads: this.texture(0, gl.NEAREST), atlas: this.texture(1, gl.NEAREST), shadows: this.texture(2, gl.LINEAR) };
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.textures.shadows, 0);
    // A texture cannot be read while it is drawn into, so this one stands in meanwhile.
    this.texture(3, gl.NEAREST);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, 1, 1);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Links a program, and returns a function that puts it in use and gives its uniforms by name. */
  program(vertex, fragment) {
    const { gl } = this, program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, PREAMBLE + source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    const uniforms = {};
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name } = gl.getActiveUniform(program, i);
      uniforms[name] = gl.getUniformLocation(program, name);
    }
    return () => {
      gl.useProgram(program);
      return uniforms;
    };
  }

  /** Makes a texture, and leaves it bound to a unit for good. */
  texture(unit, filter) {
    const { gl } = this, texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    return texture;
  }

  show(mesher) {
    this.mesher = mesher;
    for (const section of this.sections.keys()) this.drop(section);
    this.uploadQuads(mesher.run.quads);
    this.uploadAtlas(bytesOf(mesher.run.texels));
  }

  uploadQuads(quads) {
    const { gl } = this, rows = Math.ceil(quads.length / ROW), table = new Float32Array(rows * ROW * 20);
    table.set(quads.flatMap((q) => [...q.origin, q.texture, ...q.u, q.sheet ? 1 : 0, ...q.v, q.glows ? 1 : 0, ...q.normal, 0, ...q.crop]));
    gl.activeTexture(gl.TEXTURE0);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, ROW * 5, rows, 0, gl.RGBA, gl.FLOAT, table);
  }

  uploadAtlas(texels) {
    const { gl } = this, bytes = 8 * 8 * 4, count = texels.length / bytes;
    gl.activeTexture(gl.TEXTURE1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, ROW * 8, Math.ceil(count / ROW) * 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    for (let i = 0; i < count; i++) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, (i % ROW) * 8, Math.floor(i / ROW) * 8, 8, 8, gl.RGBA, gl.UNSIGNED_BYTE, texels, i * bytes);
    }
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 3); // past that, textures would run together
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_LINEAR);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  drop(section) {
    this.gl.deleteBuffer(this.sections.get(section)?.buffer ?? null);
    this.sections.delete(section);
  }

  /** Grows the one list of triangles that all sections share, until it covers a number of faces. */
  indexFaces(count) {
    if (count <= this.indexedFaces) return;
    const { gl } = this, triangles = [0, 1, 2, 2, 1, 3];
    this.indexedFaces = 2 * count;
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(this.indexedFaces * 6).map((_, i) => Math.floor(i / 6) * 4 + triangles[i % 6]), gl.STATIC_DRAW);
  }

  /**
   * Rebuilds the stale sections in view for as long as a frame can spare, and reports whether there were any.
   * The first frame waits for all of them, and where frames are slow anyway each does more.
   */
  refresh(inView) {
    const { gl, mesher } = this, now = performance.now();
    const budget = this.sections.size === 0 ? Infinity : clamp(now - this.lastRefresh, ...(mesher.wide ? WIDE_MESHING_BUDGET : MESHING_BUDGET));
    const deadline = now + budget, wanted = [...mesher.stale].filter(inView);
    for (const section of wanted) {
      if (performance.now() > deadline) break;
      mesher.stale.delete(section);
      this.drop(section);
      const { solid, clear } = mesher.build(section);
      const faces = [].concat(...solid, clear);
      if (faces.length === 0) continue;
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, cornersOf(faces), gl.STATIC_DRAW);
      this.indexFaces(faces.length / 2);
      let end = 0;
      const next = (words, normal) => ({ normal, first: end, end: (end += words.length / 2) });
      this.sections.set(section, { buffer, solid: solid.map((words, side) => next(words, NORMALS[side])), clear: [next(clear)] });
    }
    this.lastRefresh = performance.now();
    this.unfinished = wanted.some((section) => mesher.stale.has(section));
    return wanted.length > 0;
  }

  /** Gives a wide box the grain that suits the zoom, and returns a test of whether a section may be in view. */
  narrow(view, pixelsPerBlock) {
    const { mesher } = this;
    if (!mesher.wide) return () => true;
    const grain = pixelsPerBlock < COARSE_BELOW ? 2 : 1;
    if (grain !== mesher.grain) {
      mesher.setGrain(grain);
      for (const section of this.sections.keys()) this.drop(section);
    }
    const rows = [0, 1].map((row) => [view[row], view[4 + row], view[8 + row]]);
    return (section) => {
      const middle = mesher.cornerOf(section).map((n) => (n + SECTION / 2) * grain);
      return rows.every((row, i) => Math.abs(dot(row, middle) + view[12 + i]) < 1 + Math.hypot(...row) * SECTION * grain);
    };
  }

  /** Draws a frame. The marks are in the run's positions: markers, and boxes to outline. */
  draw(camera, marks) {
    const { gl, canvas } = this, { run, terrain } = this.mesher;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.max(Math.round(n * devicePixelRatio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const uniforms = this.faceProgram(), view = camera.matrix(run, width, height);
    const inView = this.narrow(view, Math.min(width, height) / camera.radius / 2);
    gl.uniform1f(uniforms.grain, this.mesher.grain);
    gl.uniform1i(uniforms.atlas, 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    if (this.refresh(inView)) this.drawShadows(uniforms);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform1i(uniforms.shadows, 2);
    gl.uniform1i(uniforms.shadowed, terrain === "keep");
    const sections = [...this.sections.keys()].filter(inView);
    this.drawFaces(uniforms, sections, "solid", view, camera.eye);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.drawFaces(uniforms, sections, "clear", view, camera.eye);
    this.drawMarks(view, marks, markerSize(Math.min(canvas.clientWidth, canvas.clientHeight) / camera.radius / 2) * devicePixelRatio);
  }

  drawShadows(uniforms) {
    const { gl, sun } = this, { run, levels, terrain } = this.mesher;
    const [width, , depth] = run.size;
    sun.frame(run.toWorld([-1, levels[0] - 1, -1]), run.toWorld([width, levels[1] + 1, depth]), -0.54, 1.04);
    const view = sun.matrix(run, 1, 1);
    gl.uniformMatrix4fv(uniforms.sunView, false, view);
    gl.uniform3fv(uniforms.sun, sun.eye);
    gl.uniform1f(uniforms.lift, 0.02 + (4 * sun.radius) / SHADOW_SIZE);
    if (terrain !== "keep") return;
    gl.uniform1i(uniforms.shadows, 3);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.viewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.drawFaces(uniforms, this.sections.keys(), "solid", view, sun.eye);
  }

  drawFaces(uniforms, sections, part, view, eye) {
    const { gl } = this;
    gl.uniformMatrix4fv(uniforms.view, false, view);
    gl.uniform3fv(uniforms.eye, eye);
    gl.uniform1i(uniforms.blended, part === "clear");
    for (const key of sections) {
      const section = this.sections.get(key);
      for (const { normal, first, end } of section[part]) {
        if (first === end || (normal && dot(normal, eye) <= 0)) continue;
        gl.bindBuffer(gl.ARRAY_BUFFER, section.buffer);
        gl.vertexAttribIPointer(0, 2, gl.UNSIGNED_INT, 0, first * 32);
        gl.drawElements(gl.TRIANGLES, (end - first) * 6, gl.UNSIGNED_INT, 0);
      }
    }
  }

  drawMarks(view, { markers, selected, latest }, crossSize) {
    const { gl } = this, uniforms = this.markProgram(), { run, levels } = this.mesher;
    gl.uniformMatrix4fv(uniforms.view, false, view);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.markBuffer);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    const draw = (mode, points, ink) => {
      if (points.length === 0) return;
      gl.uniform4fv(uniforms.ink, ink);
      gl.uniform1f(uniforms.size, mode === gl.POINTS ? crossSize : 0);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(points), gl.STREAM_DRAW);
      gl.drawArrays(mode, 0, points.length / 3);
    };
    // Lines are one pixel wide, so an outline is several boxes, one inside the next.
    const outline = (block) => (block ? [0.01, 0.025, 0.04].flatMap((gap) => edgesOf(block.map((n) => n - gap), block.map((n) => n + 1 + gap))) : []);
    const floor = edgesOf([0, levels[0], 0], [run.size[0], levels[0], run.size[2]]);
    draw(gl.LINES, floor, [0.45, 0.5, 0.58, 0.35]);
    gl.disable(gl.DEPTH_TEST);
    for (const hollow of [true, false]) {
      gl.uniform1i(uniforms.hollow, hollow);
      draw(gl.POINTS, markers.filter(({ buried }) => buried === hollow).flatMap(({ position }) => position.map((n) => n + 0.5)), [0.85, 0.2, 0.16, 0.92]);
    }
    draw(gl.LINES, outline(latest), [1, 0.72, 0.1, 1]);
    draw(gl.LINES, selected.flatMap(outline), [0.1, 0.55, 1, 1]);
  }
}
