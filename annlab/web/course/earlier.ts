/** The reader's own passing answers, as the parts of a later exercise. */
import { pythonLanguage } from "@codemirror/lang-python";
import type { Settings } from "./card";
import { recall } from "./progress";

interface Statement {
  text: string;
  defines: string[];
  uses: string[];
}

const DEFINITIONS = ["FunctionDefinition", "ClassDefinition", "DecoratedStatement"];

function statementsOf(code: string): Statement[] {
  const statements: Statement[] = [];
  for (
    let node = pythonLanguage.parser.parse(code).topNode.firstChild;
    node;
    node = node.nextSibling
  ) {
    const [names, bound] = [[] as string[], [] as string[]];
    node.cursor().iterate(({ name, from, to, node: word }) => {
      if (name !== "VariableName") return;
      const parent = word.parent;
      const lastTarget = parent?.getChildren("AssignOp").at(-1) ?? parent?.getChild("in");
      const isTarget =
        /^(Assign|For)Statement$/.test(parent?.name ?? "") && from < (lastTarget?.from ?? 0);
      const isParameter = parent?.name === "ParamList" && word.prevSibling?.name !== "AssignOp";
      (isTarget || isParameter ? bound : names).push(code.slice(from, to));
    });
    const text = code.slice(node.from, node.to).trimEnd();
    const own = /(?:def|class) (\w+)/.exec(text)?.[1] ?? "";
    const uses = names.filter((name) => !bound.includes(name));
    if (DEFINITIONS.includes(node.name)) statements.push({ text, defines: [own], uses });
    if (node.name === "AssignStatement") statements.push({ text, defines: bound, uses: names });
    if (node.name === "ImportStatement") statements.push({ text, defines: names, uses: [] });
  }
  return statements;
}

/** Return what defines `name` and all that it needs, apart from what is `given` anyway. */
function withoutScratch(code: string, name: string, given: string[]): string {
  const statements = statementsOf(code);
  const kept = new Set<Statement>();
  const needed = new Set([name]);
  for (const wanted of needed) {
    for (const statement of statements.filter(({ defines }) => defines.includes(wanted))) {
      kept.add(statement);
      for (const used of statement.uses) if (!given.includes(used)) needed.add(used);
    }
  }
  const stars = statements.filter(({ text }) => /^from .* import \*/.test(text));
  const wanted = statements.filter((statement) => kept.has(statement) || stars.includes(statement));
  return kept.size ? wanted.map(({ text }) => text).join("\n\n\n") : "";
}

export function personalStarter({ starter, earlier }: Settings): string {
  const nameOf = (code: string) => statementsOf(code).at(-1)?.defines[0] ?? "";
  const given = ["np", ...Object.values(earlier).map(nameOf)];
  return Object.entries(earlier).reduce((code, [id, books]) => {
    const own = withoutScratch(recall(id)?.passed ?? "", nameOf(books), given);
    return code.replace(books, () => own || books);
  }, starter);
}
