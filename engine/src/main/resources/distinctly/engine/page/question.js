// The form for what the server counts. That is the address's query, whose parameters are the flags of report.

function questionForm() {
  const query = new URLSearchParams(location.search);
  const conditions = [...query.getAll("where"), ""].map((text) => {
    const field = element("input", { value: text, "aria-label": "Condition", placeholder: "column=value", autocapitalize: "off", spellcheck: false });
    // A field drops line breaks, which a key may have.
    const shown = field.value;
    return { field, read: () => (field.value === shown ? text : field.value) };
  });
  const asked = query.get("as-of") ?? query.get("to") ?? "";
  const lastDay = element("input", { type: asked === "" || parseDay(asked) !== null ? "date" : "text", value: asked });

  function onsubmit(event) {
    event.preventDefault();
    ["where", "as-of", "to"].forEach((name) => query.delete(name));
    conditions.map(({ read }) => read()).filter((text) => text.trim()).forEach((text) => query.append("where", text));
    if (lastDay.value) query.set("as-of", lastDay.value);
    writeView();
    location.assign(Object.assign(new URL(location.href), { search: query }));
  }

  return element("form.question", { onsubmit, autocomplete: "off", "aria-label": "What to count", hidden: "" },
    element("div.conditions", element("span.quiet", "Where"), conditions.map(({ field }) => field)),
    element("label", element("span.quiet", "As of"), lastDay),
    element("button", "Apply"));
}
