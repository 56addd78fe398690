// A game's images. The program asks for PNG files, but one that was made from an SVG is drawn
// from that, as finely as the display needs.
import { download } from "./dom.js";

export interface Artwork {
  /** As the program knows it. */
  path: string;
  image: HTMLImageElement;
  vector: boolean;
}

async function decode(url: string, name: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = url;
  await image.decode().catch(() => {
    throw new Error(`The image ${name} could not be read.`);
  });
  return image;
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error("An image could not be read."));
    };
    reader.readAsDataURL(blob);
  });
}

/** An SVG that is shown as an image can load nothing, so what it links to goes inside it. */
async function readSvg(name: string): Promise<string> {
  const text = await (await download(`art/${name}`)).text();
  const svg = new DOMParser().parseFromString(text, "image/svg+xml");
  for (const link of svg.querySelectorAll("image")) {
    link.href.baseVal = await dataUrl(await (await download(`art/${link.href.baseVal}`)).blob());
  }
  return dataUrl(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
}

/** Reads all that art.json lists. The program finds them in `folder`. */
export async function loadArt(folder: string): Promise<Artwork[]> {
  const names = (await (await download("art.json")).json()) as string[];
  const load = async (png: string): Promise<Artwork> => {
    const svg = png.replace(/png$/, "svg");
    const vector = names.includes(svg);
    const image = await (vector ? decode(await readSvg(svg), svg) : decode(`art/${png}`, png));
    return { path: `${folder}/${png}`, image, vector };
  };
  return Promise.all(names.filter((name) => name.endsWith(".png")).map(load));
}

/** Twice as fine as the PNG, on a display that can show a game at well over its 720 rows. */
export function rasterise({ image, vector }: Artwork): { source: TexImageSource; fine: boolean } {
  if (!vector) return { source: image, fine: false };
  const fine = Math.min(screen.width, screen.height) * devicePixelRatio > 900;
  const canvas = document.createElement("canvas");
  canvas.width = image.naturalWidth * (fine ? 2 : 1);
  canvas.height = image.naturalHeight * (fine ? 2 : 1);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { source: canvas, fine };
}
