// Builds annlab/assets: our bundles, and the third-party files that the site serves itself.
// Given a folder of wheels, it also prepares Python for the browser.
import { build } from "esbuild";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import process from "node:process";
import { loadPyodide } from "pyodide";

const SITE = "annlab/assets/site";
const wheels = process.argv[2];

if (wheels) {
  mkdirSync(`${SITE}/python`, { recursive: true });
  for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]) {
    cpSync(`node_modules/pyodide/${name}`, `${SITE}/python/${name}`);
  }
  const python = await loadPyodide();
  for (const name of readdirSync(wheels)) {
    python.FS.writeFile(`/${name}`, readFileSync(`${wheels}/${name}`));
  }
  python.runPython(readFileSync("annlab/web/python/precompile.py", "utf8"));
  for (const name of ["packages.zip", "python_stdlib.zip"]) {
    writeFileSync(`${SITE}/python/${name}`, python.FS.readFile(`/${name}`));
  }
  for (const path of ["tex-chtml.js", "input/tex/extensions", "output/chtml/fonts/woff-v2"]) {
    cpSync(`node_modules/mathjax/es5/${path}`, `${SITE}/mathjax/${path}`, { recursive: true });
  }
  cpSync("node_modules/mathjax/LICENSE", `${SITE}/mathjax/LICENSE`);
}

const pythonBytes = readdirSync(`${SITE}/python`)
  .filter((name) => !name.endsWith(".mjs"))
  .reduce((total, name) => total + statSync(`${SITE}/python/${name}`).size, 0);
const shared = { bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning" };

for (const name of readdirSync(SITE)) {
  if (name.endsWith(".js")) rmSync(`${SITE}/${name}`);
}
await build({
  ...shared,
  entryPoints: [
    "annlab/web/widget.ts",
    "annlab/web/live-widget.ts",
    "annlab/web/marking/marking.ts",
  ],
  entryNames: "[name]",
  outdir: "annlab/assets",
});
await build({
  ...shared,
  entryPoints: ["annlab/web/offline/keeper.ts", "annlab/web/failed-script.ts"],
  entryNames: "[name]",
  outdir: "annlab/assets",
  format: "iife",
});
await build({ ...shared, entryPoints: ["annlab/web/page.ts"], outdir: SITE, splitting: true });
await build({
  ...shared,
  entryPoints: ["annlab/web/python/worker.ts"],
  outdir: SITE,
  define: { PYTHON_BYTES: String(pythonBytes) },
});
