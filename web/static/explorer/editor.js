// Puts the Ace editor in place of a textarea, which stays in the form and holds the same text. Ace has no Cypher of its own.

const KEYWORDS = `ALL AND ANY AS ASC BY CALL CASE COLLECT CONTAINS COUNT DESC DISTINCT ELSE END ENDS EXISTS IN IS LIMIT
  MATCH NOT OFFSET OPTIONAL OR ORDER RETURN SHORTEST SHOW SKIP STARTS THEN UNION UNWIND WHEN WHERE WITH XOR YIELD`.split(/\s+/);
const TOKENS = {
  include: /^[ \t]*\/\/ include \w+[ \t]*$/,
  comment: /\/\/.*/,
  parameter: /\$\w+|"\w+"(?=\s*:)/,
  string: /'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?/,
  identifier: /`[^`]*`|\.[a-z_]\w*|\b[a-z_]\w*(?=: )/,
  name: /[:|][a-z_]\w*/,
  keyword: new RegExp(`\\b(?:${KEYWORDS.join("|")})\\b(?!\\()`),
  constant: /\b(?:\d+(?:\.\d+)?(?:e-?\d+)?|true|false|null)\b/,
};

ace.config.set("useStrictCSP", true); // Its styles then come from a file.

class Highlighting extends ace.require("ace/mode/text_highlight_rules").TextHighlightRules {
  $rules = {
    start: [
      { token: "comment", regex: /\/\*/, next: "comment", caseInsensitive: true },
      ...Object.entries(TOKENS).map(([token, regex]) => ({ token, regex })),
    ],
    comment: [{ token: "comment", regex: /\*\//, next: "start" }, { defaultToken: "comment" }],
  };
}

class Cypher extends ace.require("ace/mode/text").Mode {
  HighlightRules = Highlighting;
  lineCommentStart = "//";
}

const form = document.getElementById("question");
const [labels, types] = JSON.parse(form.dataset.schema).map((all) => all.map(([name, , properties]) => ({ name, properties })));

// The names that can follow `before`, which is the query up to the word that is being typed, and what they are.
function candidates(before, query, word) {
  const names = (entries) => entries.map(({ name }) => name);
  const propertiesOf = (name) => [...labels, ...types].find((entry) => entry.name === name)?.properties;
  const anyProperty = () => [...labels, ...types].flatMap(({ properties }) => properties);
  const [, variable] = before.match(/(?<![\w.$])([a-z_]\w*)\.$/i) ?? [];
  if (variable) return [propertiesOf(query.match(`[(\\[]\\s*${variable}\\s*:\\s*(\\w+)`)?.[1]) ?? anyProperty(), "property"];
  const [inMap, owner] = before.match(/[(\[]\s*\w*\s*:\s*(\w+)\s*\{(?:[^{}]*,)?\s*$/) ?? [];
  if (inMap) return [propertiesOf(owner) ?? anyProperty(), "property"];
  if (/-\s*\[\s*\w*\s*:[\w\s|!]*$/.test(before) && /[:|!]\s*$/.test(before)) return [names(types), "type"];
  if (/(?:\(\s*\w*|\b(?:WHERE|AND|OR|NOT|WHEN)\s+\w+)(?:\s*[:|&]!?\w*)*[:|&]!?$/i.test(before)) return [names(labels), "label"];
  if (before.endsWith("$")) return [[...form.elements.parameters.value.matchAll(/"(\w+)"\s*:/g)].map(([, name]) => name), "parameter"];
  // Small letters begin a variable, which Enter must not turn into a keyword.
  return [word === word.toUpperCase() && !/[.:]\s*$/.test(before) ? KEYWORDS : [], "keyword"];
}

const completer = {
  identifierRegexps: [/\w/],
  triggerCharacters: [":", ".", "|", "$"],
  getCompletions(editor, session, { row, column }, word, done) {
    const before = session.getTextRange({ start: { row: Math.max(row - 5, 0), column: 0 }, end: { row, column: column - word.length } });
    const isProse = ["comment", "string", "include"].includes(session.getTokenAt(row, column)?.type);
    const [names, meta] = isProse ? [[]] : candidates(before, editor.getValue(), word);
    const found = [...new Set(names)].filter((name) => name.toLowerCase().startsWith(word.toLowerCase()));
    done(null, found.includes(word) ? [] : found.map((value) => ({ value, meta })));
  },
};

customElements.define("code-editor", class extends HTMLElement {
  connectedCallback() {
    const field = this.querySelector("textarea");
    const editor = ace.edit(this.appendChild(document.createElement("div")), {
      value: field.value,
      placeholder: field.placeholder,
      readOnly: field.readOnly,
      textInputAriaLabel: field.ariaLabel,
      mode: new Cypher(),
      theme: { cssClass: "ace-graphrec" },
      minLines: matchMedia("(width < 56rem)").matches ? 3 : 6,
      maxLines: 18,
      wrap: true,
      tabSize: 2,
      showGutter: field.name === "query", // Neo4j's errors give the line.
      showFoldWidgets: false,
      showPrintMargin: false,
      displayIndentGuides: false,
      highlightActiveLine: false,
    });
    editor.renderer.setScrollMargin(8, 8);
    editor.renderer.setPadding(10);
    if (field.name === "query") editor.setOptions({ enableBasicAutocompletion: [completer], enableLiveAutocompletion: [completer] });
    editor.commands.removeCommands(["indent", "outdent"]); // Tab moves on, as it does in any field.
    editor.commands.addCommand({ name: "run", bindKey: "Ctrl-Enter|Command-Enter", exec: () => field.form?.requestSubmit() });
    editor.on("change", () => {
      field.value = editor.getValue();
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
    field.addEventListener("change", () => editor.setValue(field.value, 1));
    field.labels[0]?.addEventListener("click", () => editor.focus());
    field.hidden = true;
  }
});

document.addEventListener("answered", () => (form.querySelector(".popover").open = false));

// A download leaves the page where it is, so its form must not be marked as busy.
document.addEventListener("submit", (event) => event.target.matches(".exports") && event.stopPropagation(), true);
