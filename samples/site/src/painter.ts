// Paints a program's frames on a canvas, through WebGL. wasm/picture.cpp makes them.
import { type Artwork, rasterise } from "./art.js";

/** A range of the program's memory. */
interface Bytes {
  address: number;
  length: number;
}

interface FileTexture {
  path: string;
  smooth: boolean;
}

export interface Picture {
  background: [number, number, number];
  vertices: Bytes;
  /** Pairs of 32-bit numbers: a texture, and how many vertices have it. */
  runs: Bytes;
  made: ({ id: number } & (FileTexture | { pixels: Bytes; width: number }))[];
  freed: number[];
}

/** In the display's own pixels. */
export interface Display {
  width: number;
  height: number;
  density: number;
}

/** Two floats of position, two of place in the texture, and four bytes of colour. */
const vertexBytes = 20;

const vertexShader = `#version 300 es
uniform vec2 size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 source;
layout(location = 2) in vec4 color;
out vec2 place;
out vec4 tint;
void main() {
  gl_Position = vec4((position / size - 0.5) * vec2(2, -2), 0, 1);
  place = source;
  tint = vec4(color.rgb * color.a, color.a);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 place;
in vec4 tint;
out vec4 color;
void main() { color = texture(image, place) * tint; }`;

export class Painter {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #art: Artwork[];
  /** What each texture is made from. They are kept because a browser may take the context away. */
  readonly #sources = new Map<number, FileTexture | ImageData>();
  readonly #textures = new Map<number, WebGLTexture>();
  #size: WebGLUniformLocation | null = null;

  constructor(canvas: HTMLCanvasElement, art: Artwork[]) {
    const gl = canvas.getContext("webgl2", { alpha: false, depth: false });
    if (gl === null) throw new Error("This page needs WebGL 2, which the browser does not offer.");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#art = art;
    this.#sources.set(0, new ImageData(new Uint8ClampedArray(4).fill(255), 1));
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#prepare();
    });
    this.#prepare();
  }

  /** Gives the canvas a pixel for each of the display's. */
  fit(): Display {
    const box = this.#canvas.getBoundingClientRect();
    const density = devicePixelRatio;
    const width = Math.max(1, Math.round(box.width * density));
    const height = Math.max(1, Math.round(box.height * density));
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
    return { width, height, density };
  }

  paint(picture: Picture, memory: Uint8Array): void {
    const gl = this.#gl;
    const read = ({ address, length }: Bytes): Uint8Array =>
      memory.subarray(address, address + length);
    for (const made of picture.made) {
      const source =
        "path" in made ? made : new ImageData(new Uint8ClampedArray(read(made.pixels)), made.width);
      this.#sources.set(made.id, source);
    }

    const [red, green, blue] = picture.background;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(this.#size, this.#canvas.width, this.#canvas.height);
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, read(picture.vertices), gl.STREAM_DRAW);
    const runs = new DataView(memory.buffer, picture.runs.address, picture.runs.length);
    for (let at = 0, first = 0; at < runs.byteLength; at += 8) {
      const count = runs.getUint32(at + 4, true);
      this.#bind(runs.getUint32(at, true));
      gl.drawArrays(gl.TRIANGLES, first, count);
      first += count;
    }

    for (const id of picture.freed) {
      gl.deleteTexture(this.#textures.get(id) ?? null);
      this.#textures.delete(id);
      this.#sources.delete(id);
    }
  }

  #prepare(): void {
    const gl = this.#gl;
    const program = gl.createProgram();
    const compile = (kind: GLenum, code: string): void => {
      const shader = gl.createShader(kind);
      if (shader === null) return;
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    };
    compile(gl.VERTEX_SHADER, vertexShader);
    compile(gl.FRAGMENT_SHADER, fragmentShader);
    gl.linkProgram(program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS) === false) {
      throw new Error(`WebGL refused the shaders: ${gl.getProgramInfoLog(program) ?? ""}`);
    }
    gl.useProgram(program);
    this.#size = gl.getUniformLocation(program, "size");

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, vertexBytes, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, vertexBytes, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, vertexBytes, 16);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    // With colours multiplied by their alpha, blending pixels leaves no dark fringe.
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.BLEND);
    this.#textures.clear();
  }

  /** A texture goes to the graphics card when it is first painted. */
  #bind(id: number): void {
    const gl = this.#gl;
    const known = this.#textures.get(id);
    const texture = known ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known !== undefined) return;
    this.#textures.set(id, texture);

    const { source, fine, smooth } = this.#pixelsOf(id);
    const filter = smooth ? gl.LINEAR : gl.NEAREST;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    if (!fine || !smooth) return;
    // Any coarser than the PNG, the frames of a sheet would run into each other.
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 1);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  #pixelsOf(id: number): { source: TexImageSource; fine: boolean; smooth: boolean } {
    const source = this.#sources.get(id);
    if (source instanceof ImageData) return { source, fine: false, smooth: true };
    const artwork = this.#art.find(({ path }) => path === source?.path);
    if (source === undefined || artwork === undefined) throw new Error(`No texture ${String(id)}.`);
    return { ...rasterise(artwork), smooth: source.smooth };
  }
}
