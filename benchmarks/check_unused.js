// Print tsc's unused imports and variables for each script in a folder, as JSON.
// node check_unused.js TYPESCRIPT FOLDER
const ts = require(process.argv[2]);

const options = {
  noUnusedLocals: true, allowJs: true, checkJs: true, noResolve: true, noLib: true, types: [],
  moduleDetection: ts.ModuleDetectionKind.Force, jsx: ts.JsxEmit.Preserve, noEmit: true,
  target: ts.ScriptTarget.ESNext,
};
const UNUSED = [6133, 6192, 6198, 6199];

function declaredNames(node, found = []) {
  const declaration = node.parent;
  if (ts.isIdentifier(node) && declaration?.name === node) {
    const root = ts.isBindingElement(declaration) && ts.walkUpBindingElementsAndPatterns(declaration);
    if (ts.findAncestor(node, ts.isImportDeclaration)) found.push(["orphan-import", node]);
    else if (ts.isVariableDeclaration(root || declaration)) found.push(["dead-variable", node]);
  }
  ts.forEachChild(node, (child) => void declaredNames(child, found));
  return found;
}

const report = {};
for (const path of ts.sys.readDirectory(process.argv[3])) {
  if (!/\.[cm]?[jt]sx?$/.test(path)) continue;
  const program = ts.createProgram([path], options);
  const file = program.getSourceFile(path);
  if (!file || program.getSyntacticDiagnostics(file).length) {
    report[path] = null;
    continue;
  }
  const spans = program.getSemanticDiagnostics(file).filter((d) => UNUSED.includes(d.code));
  const isNamed = (node) => (d) => d.start <= node.getStart() && node.end <= d.start + d.length
    && (d.code !== 6133 || String(d.messageText).includes(`'${node.text}'`));
  report[path] = declaredNames(file)
    .filter(([, node]) => spans.some(isNamed(node)))
    .map(([rule, node]) => [rule, node.text]);
}
console.log(JSON.stringify(report));
