import { h } from "../view/dom.js";

const KEYS = {
  api: { header: "Authorization", prefix: "Bearer ", label: "API token", help: "Whoever runs this server set it as HANDOFFLINT_API_TOKEN." },
  figma: { header: "X-Figma-Access-Token", prefix: "", label: "Figma access token", help: "Make one in Figma under Settings, Security, with read access to file content." },
  gemini: { header: "X-Google-Generative-Ai-Api-Key", prefix: "", label: "Gemini API key", help: "Without a key, only the structure is reviewed." },
};
/** @typedef {keyof typeof KEYS} KeyName */

/** @type {Map<KeyName, string>} */
const typed = new Map();

/**
 * Uses the tab's own storage, which ends with the tab. A browser may refuse it; a key then lasts until a reload.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** @param {KeyName} name */
export function keyValue(name) {
  return typed.get(name) ?? withStorage((storage) => storage.getItem(`handofflint.${name}`)) ?? "";
}

/**
 * The headers for those of the keys that were typed.
 * @param {KeyName[]} names
 */
export function keyHeaders(names) {
  return Object.fromEntries(names.filter(keyValue).map((name) => {
    const { header, prefix, label } = KEYS[name];
    if (/[^ -~]/.test(keyValue(name))) {
      throw Object.assign(new Error(`The ${label} holds a character that no key has`), { hint: "Copy it again, and paste only the key.", key: name });
    }
    return [header, prefix + keyValue(name)];
  }));
}

/** @param {KeyName} name */
export function keyField(name) {
  const input = h("input", {
    type: "password",
    name: `${name}Key`,
    autocomplete: "off",
    oninput() {
      typed.set(name, input.value.trim());
      withStorage((storage) => storage.setItem(`handofflint.${name}`, keyValue(name)));
    },
  });
  input.value = keyValue(name);
  return h("label", { class: "field key" }, h("span", {}, KEYS[name].label), input, h("small", {}, `${KEYS[name].help} Kept for this tab only.`));
}
