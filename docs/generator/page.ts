// Runs on every page of the manual, after mdBook's own scripts, which declare the first two names.
declare const path_to_root: string;
declare const elasticlunr: { tokenizer: { setSeperator(separator: RegExp): void } };
declare const mermaid: {
  initialize(options: object): void;
  run(options: { nodes: HTMLElement[] }): Promise<void>;
};

function linkToSamples(): void {
  const link = document.createElement("a");
  link.href = `${path_to_root}../index.html`;
  link.className = "samples";
  link.textContent = "Samples";
  document.querySelector(".right-buttons")?.append(link);
}

/** Mermaid is large, so only a page with a diagram loads it. Until then, the diagram is its text. */
function drawDiagrams(): void {
  const blocks = [...document.querySelectorAll("pre:has(> .language-mermaid)")];
  if (blocks.length === 0) return;
  const script = document.createElement("script");
  script.src = `${path_to_root}mermaid.js`;
  script.addEventListener("load", () => {
    const nodes = blocks.map((block) => {
      const diagram = document.createElement("div");
      diagram.className = "diagram";
      diagram.textContent = block.querySelector("code")?.textContent ?? "";
      block.replaceWith(diagram);
      return diagram;
    });
    mermaid.initialize({ startOnLoad: false, theme: "neutral" });
    void mermaid.run({ nodes });
  });
  document.head.append(script);
}

// So that `World::raycast` and `world.raycast` are searches for both words.
elasticlunr.tokenizer.setSeperator(/[\s\-:.()]+/);
linkToSamples();
drawDiagrams();
