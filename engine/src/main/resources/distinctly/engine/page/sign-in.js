// The token of the live page. It is in no cookie, which a browser would also send to the host's other ports.

/** One proxy may have several servers behind it. */
const TOKEN_ITEM = `distinctly token for ${location.pathname}`;

/** A browser may forbid storage. A token then lasts until the page is left. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

let token = withStorage((storage) => storage.getItem(TOKEN_ITEM));

/** A token from a link or the form, which is kept only once the server has accepted it. */
let offered = null;
let wasOffered = false;

/** Asks for this page's own address, whatever a proxy has made of it. Without a token, a proxy may add one. */
function ask(bearer, accept, options) {
  // No token is longer or has other characters, and a header could not carry them.
  const headers = bearer === null ? { accept } : { accept, authorization: `Bearer ${bearer.slice(0, 1001).replace(/[^!-~]/g, " ")}` };
  return fetch(location.href, { ...options, headers });
}

/** Tries the offered token. For one that can write, the server gives one to keep that cannot. */
async function tryOffered(signal) {
  if (offered === null) return;
  const reply = await ask(offered, "text/html", { method: "HEAD", signal });
  if (reply.ok) {
    token = reply.headers.get("read-token") ?? offered;
    withStorage((storage) => storage.setItem(TOKEN_ITEM, token));
  }
  if (reply.ok || reply.status === 401) offered = null;
}

function offer(text) {
  offered = text;
  wasOffered = true;
}

/** Takes a link's token out of the address, and returns whether it had one. */
function takeLinkToken() {
  const text = fragment().get("token");
  writeView();
  // A plus sign has been read as a space, which no token has.
  if (text !== null) offer(text.replaceAll(" ", "+"));
  return text !== null;
}

function signOut() {
  withStorage((storage) => storage.removeItem(TOKEN_ITEM));
  location.reload();
}

function signInForm(then) {
  const field = element("input", { type: "password", required: "", "aria-label": "Token", placeholder: "Token", autocomplete: "off" });
  function onsubmit(event) {
    event.preventDefault();
    offer(field.value.trim());
    field.value = "";
    then();
  }
  return element("form.panel.sign-in", { onsubmit, hidden: "" },
    element("h2", "Sign in"),
    element("p.quiet", "Open the link that the server printed when it started, or paste a token. Unless the server was given a token file, it has made one beside the store, whose name ends in .token."),
    element("div", field, element("button", "Sign in")));
}
