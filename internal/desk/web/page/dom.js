// Builds elements. Every string goes in as a text node, so nothing an agent wrote can become markup.

/** @typedef {Node | string | false | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * The element that a selector names, going by the tag that it starts with.
 *
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag extends keyof HTMLElementTagNameMap}.${string}` ? HTMLElementTagNameMap[Tag]
 *   : Selector extends `${infer Tag extends keyof HTMLElementTagNameMap}#${string}` ? HTMLElementTagNameMap[Tag]
 *   : Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector] : HTMLElement} ElementOf
 */

// What draws nothing, passes for a space or reorders its neighbours. Plain spaces, tabs and newlines show as themselves.
const unseen = /((?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (typeof child === "string") {
    return visible(child);
  }
  return Array.isArray(child) ? child.flatMap(nodes) : child ? [child] : [];
}

/** @param {string} text */
function visible(text) {
  return text.split(unseen).map((part, i) => {
    const code = () => "U+" + part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return i % 2 ? el("span.unseen", code()) : part;
  });
}

/**
 * el("p.note", {title: "x"}, "text", child) makes an element. Falsy children are left out.
 *
 * @template {string} Spec
 * @param {Spec} spec
 * @param {Partial<ElementOf<Spec>> | Child} [first]
 * @param {Children} rest
 * @returns {ElementOf<Spec>}
 */
export function el(spec, first, ...rest) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (first?.constructor === Object) {
    Object.assign(element, first);
  } else {
    rest.unshift(/** @type {Child} */ (first));
  }
  for (const node of nodes(rest).filter(Boolean)) {
    element.append(node);
  }
  return /** @type {ElementOf<Spec>} */ (element);
}

/**
 * find returns an element that is known to be there.
 *
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} [parent]
 */
export function find(selector, parent = document) {
  return /** @type {ElementOf<Selector>} */ (parent.querySelector(selector));
}

/**
 * fill gives an element its children, and leaves it alone if it has the same.
 *
 * @param {HTMLElement} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  const fresh = el("div", children);
  if (fresh.innerHTML !== element.innerHTML) {
    element.replaceChildren(...fresh.childNodes);
  }
}

/**
 * @param {string} style
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [key] that presses it
 * @returns {HTMLButtonElement}
 */
export function button(style, label, onclick, key) {
  const element = el(/** @type {const} */ (`button.${style}`), { type: "button", onclick }, label, key && el("kbd", { ariaHidden: "true" }, key));
  element.ariaKeyShortcuts = key ?? null;
  return element;
}

/**
 * sync makes a list show items. An element whose key stays is left alone, with its focus and what was typed in it.
 *
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} build
 */
export function sync(list, items, keyOf, build) {
  const keys = new Set(items.map(keyOf));
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...list.children])) {
    const key = child.dataset.key ?? "";
    if (keys.has(key)) {
      kept.set(key, child);
    } else {
      child.remove();
    }
  }
  let next = list.firstElementChild;
  return items.map((item) => {
    const child = kept.get(keyOf(item)) ?? build(item);
    child.dataset.key = keyOf(item);
    kept.delete(child.dataset.key);
    if (child === next) {
      next = next.nextElementSibling;
    } else {
      list.insertBefore(child, next);
    }
    return child;
  });
}

/** @param {string} path */
export function baseName(path) {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
