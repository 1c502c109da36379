// Builds elements. Text from the data reaches the page as text nodes and attribute values only.

/** Makes an element from a tag with classes, such as "p.quiet". A plain object among the children gives attributes and handlers. */
function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.classList.add(...classes);
  for (const child of children.flat().filter(Boolean)) {
    if (child.constructor !== Object) node.append(child);
    else for (const [key, value] of Object.entries(child)) {
      if (key.startsWith("on")) node[key] = value;
      // The live page's policy forbids the style attribute, but not the property.
      else if (key === "style") node.style.cssText = value;
      else node.setAttribute(key, value);
    }
  }
  return node;
}

const button = (label, onclick, attributes) => element("button", { type: "button", onclick }, attributes, label);

/** A disabled button would drop the keyboard's focus, so one that has nothing to do only looks it. */
const dim = (node, idle) => node.setAttribute("aria-disabled", idle);

/** Makes a row of buttons for [label, value] pairs. Its mark(value) shows which is in force. */
function choices(label, options, choose) {
  const buttons = options.map(([text, value]) => button(text, () => choose(value)));
  const mark = (chosen) => buttons.forEach((node, place) => node.setAttribute("aria-pressed", options[place][1] === chosen));
  return Object.assign(element("div.switch", { role: "group", "aria-label": label }, buttons), { mark });
}

/** Returns the CSS variable that holds the colour of a window of this length. */
function colorOf(length) {
  return report.windows.includes(length) ? `--series-${report.windows.indexOf(length) % 5}` : "--daily";
}

const colored = (length) => ({ style: `--series: var(${colorOf(length)})` });

const notes = (sentences) => sentences.length > 0 && element("ul.notes", sentences.map((sentence) => element("li", sentence)));
