// Gathers what mdBook reads: the pages, the files that they link to, and the reference. Each keeps
// its path in the repository, so that relative links work in both places.
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { posix as path } from "node:path";

import { readModules } from "./interfaces.ts";
import { moduleTable, referencePages } from "./reference.ts";

const contents = "docs/SUMMARY.md";
const reference = "docs/reference";
const linkTarget = /(?<=\]\()[^()\s#:]+(?=[)#])/g;
const picture = /\.(png|svg|jpg|gif|webp)$/;
const languages: Record<string, string> = {
  ".cppm": "cpp",
  ".hpp": "cpp",
  ".h": "c",
  ".mjs": "js",
  ".tmx": "xml",
};

/**
 * The search splits text only at spaces, so it would not find `raycast` in `world.raycast(ray)`.
 * This ends each section with the names in its code, unseen.
 */
function withSearchWords(page: string): string {
  const words = new Set<string>();
  const flush = (): string => {
    const paragraph = words.size > 0 ? `\n<p hidden>${[...words].join(" ")}</p>\n\n` : "";
    words.clear();
    return paragraph;
  };
  const marked = page.replace(/^ *```[^]*?^ *```|`[^`]+`|^#+ /gm, (found) => {
    if (found.startsWith("#")) return flush() + found;
    for (const word of found.match(/(?<=\w(?:\.|::|[(<{]+))[A-Za-z]\w{2,}/g) ?? []) words.add(word);
    return found;
  });
  return marked + flush();
}

export function gather(root: string, book: string): void {
  const read = (file: string): string => readFileSync(`${root}/${file}`, "utf8");
  const find = (file: string): Stats | undefined =>
    statSync(`${root}/${file}`, { throwIfNoEntry: false });
  const write = (file: string, text: string): void => {
    mkdirSync(path.dirname(`${book}/${file}`), { recursive: true });
    writeFileSync(`${book}/${file}`, text);
  };

  /** Makes a link to a source file or a folder lead to a page that shows it. */
  const sources = new Set<string>();
  const relink = (page: string, text: string): string =>
    text.replace(linkTarget, (target) => {
      const file = path.join(path.dirname(page), target).replace(/\/$/, "");
      // What is not there is either code that looks like a link, or left for the check of links.
      if (file.startsWith("..") || file.endsWith(".md") || !find(file)) return target;
      if (picture.test(file)) {
        cpSync(`${root}/${file}`, `${book}/${file}`);
        return target;
      }
      sources.add(file);
      return path.relative(path.dirname(page), `source/${file}.md`);
    });

  let summary = read(contents).replace(linkTarget, (target) => path.join("docs", target));
  const listed = new Set(summary.match(linkTarget));
  const pages = readdirSync(`${root}/docs`, { recursive: true, encoding: "utf8" })
    .map((file) => `docs/${file}`)
    .filter((file) => file.endsWith(".md") && file !== contents);
  const problems = [
    ...pages.filter((page) => !listed.has(page)).map((page) => `${page} is not in ${contents}`),
    ...[...listed].filter((page) => !find(page)).map((page) => `${page} is listed, but missing`),
  ];
  if (problems.length > 0) throw new Error(problems.join("\n"));
  for (const page of listed) write(page, withSearchWords(relink(page, read(page))));

  const modules = readModules(root);
  const generated = referencePages(modules);
  for (const { name, markdown } of generated) write(`${reference}/${name}.md`, markdown);
  write(
    `${reference}.md`,
    `${readFileSync(`${book}/${reference}.md`, "utf8")}\n## Modules\n\n` +
      `The [index](reference/a-to-z.md) has every name.\n\n${moduleTable(modules, "reference/")}\n`,
  );
  const items = generated.map(
    ({ name, title, depth }) => `\n${"  ".repeat(depth)}- [${title}](${reference}/${name}.md)`,
  );
  summary = summary.replace(`(${reference}.md)`, (item) => item + items.join(""));

  // The set grows as folders are listed.
  for (const file of sources) {
    let body: string;
    if (find(file)?.isDirectory()) {
      const entries = readdirSync(`${root}/${file}`, { withFileTypes: true })
        .filter((entry) => entry.isFile() && !picture.test(entry.name))
        .map(({ name }) => name)
        .filter((name) => !name.endsWith(".md") && !read(`${file}/${name}`).includes("\0"));
      for (const name of entries) sources.add(`${file}/${name}`);
      body = entries.map((name) => `- [${name}](${path.basename(file)}/${name}.md)`).join("\n");
    } else {
      const extension = path.extname(file);
      const language = file.endsWith("CMakeLists.txt") ? "cmake" : extension.slice(1);
      body = `~~~~~~${languages[extension] ?? language}\n${read(file)}\n~~~~~~`;
    }
    write(`source/${file}.md`, `# ${file}\n\n${body}\n`);
  }
  if (sources.size > 0) summary += "- [Source files]()\n";
  for (const file of [...sources].sort()) summary += `  - [${file}](source/${file}.md)\n`;
  write("SUMMARY.md", summary);
}
