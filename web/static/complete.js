// Completes concepts' names and searches, as an ARIA combobox. Picking a concept sends its URI, so that namesakes stay apart.

function complete(box) {
  const searching = box.matches("[role=search]"); // A search takes the name, and starts at once.
  const [input, uri] = searching ? [box.elements.q, {}] : box.querySelectorAll("input");
  const list = box.querySelector("[role=listbox]");
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
  input.setAttribute("aria-controls", list.id);

  function show(concepts) {
    list.replaceChildren(...concepts.map(option));
    list.hidden = !concepts.length;
    input.ariaExpanded = !list.hidden;
    input.removeAttribute("aria-activedescendant");
  }

  function option(concept, place) {
    const row = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
    row.append(concept.label, Object.assign(document.createElement("small"), { textContent: concept.note }));
    row.addEventListener("click", () => {
      [input.value, uri.value] = [concept.label, concept.uri];
      show([]);
      input.dispatchEvent(new Event("picked"));
      if (searching) box.requestSubmit();
    });
    return row;
  }

  input.addEventListener("input", async () => {
    const text = input.value;
    uri.value = "";
    const address = `${box.dataset.complete}?q=${encodeURIComponent(text)}`;
    const concepts = text.trim().length < 2 ? [] : await fetch(address).then((found) => found.json()).catch(() => []);
    if (text === input.value && input.matches(":focus")) show(concepts);
  });

  input.addEventListener("keydown", (event) => {
    const rows = [...list.children];
    const chosen = list.querySelector("[aria-selected=true]");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && rows.length) {
      event.preventDefault();
      const next = rows.at(chosen ? (rows.indexOf(chosen) + step) % rows.length : Math.min(step, 0));
      for (const row of rows) row.ariaSelected = row === next;
      input.setAttribute("aria-activedescendant", next.id);
    } else if (event.key === "Enter" && chosen) {
      event.preventDefault();
      chosen.click();
    } else if (event.key === "Escape") {
      show([]);
    }
  });

  input.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
}

document.querySelectorAll("[data-complete]").forEach(complete);

// A card that is drawn again brings a new field.
document.addEventListener("focusin", ({ target }) => {
  const box = target.closest("[data-complete]");
  if (box && !box.querySelector("[role=combobox]")) complete(box);
});
