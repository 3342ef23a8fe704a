// As much of an element tree as events and observers need. Nothing is parsed, styled or drawn.
const { describeClass } = require("internal/classes");
const { recordMutation } = require("internal/dom/mutations");
const { notProvided } = require("internal/failures");
const { DOMException } = require("internal/web/dom_exception");
const {
  Event,
  EventTarget,
  LISTENED,
  PARENT,
  defineHandler,
} = require("internal/web/event_target");
const { noteListener, window } = require("internal/window");

/** @param {unknown} item */
const nodeOf = (item) => (item instanceof Node ? item : new Text(`${item}`));

class Node extends EventTarget {
  /** @type {Node | null} */
  #parent = null;
  /** @type {Node[]} */
  #children = [];

  get parentNode() {
    return this.#parent;
  }

  /** @returns {Element | null} */
  get parentElement() {
    return this.#parent instanceof Element ? this.#parent : null;
  }

  get childNodes() {
    return [...this.#children];
  }

  get children() {
    return this.#children.filter((child) => child instanceof Element);
  }

  get firstChild() {
    return this.#children[0] ?? null;
  }

  /** @returns {Node | null} */
  get lastChild() {
    return this.#children.at(-1) ?? null;
  }

  get nextSibling() {
    return this.#sibling(1);
  }

  get previousSibling() {
    return this.#sibling(-1);
  }

  /** @param {number} step @returns {Node | null} */
  #sibling(step) {
    const all = this.#parent ? this.#parent.#children : [];
    return all[all.indexOf(this) + step] ?? null;
  }

  /** @returns {string} */
  get textContent() {
    return this.#children.map((child) => child.textContent).join("");
  }

  set textContent(text) {
    this.replaceChildren(...(text === "" || text == null ? [] : [`${text}`]));
  }

  /** @param {Node | null} node */
  contains(node) {
    while (node && node !== this) node = node.#parent;
    return node === this;
  }

  /** Every change to the children. @param {() => number} place @param {number} count @param {Node[]} addedNodes */
  #splice(place, count, addedNodes) {
    if (addedNodes.some((node) => node.contains(this))) {
      throw new DOMException("The new child element contains the parent.", "HierarchyRequestError");
    }
    for (const node of addedNodes) node.remove();
    const start = place();
    const removedNodes = this.#children.splice(start, count, ...addedNodes);
    for (const node of removedNodes) node.#parent = null;
    for (const node of addedNodes) node.#parent = this;
    if (addedNodes.length + removedNodes.length === 0) return;
    const previousSibling = this.#children[start - 1] ?? null;
    const nextSibling = this.#children[start + addedNodes.length] ?? null;
    recordMutation("childList", this, { addedNodes, removedNodes, previousSibling, nextSibling });
  }

  /** @param {Node} child */
  #placeOf(child) {
    if (child.#parent !== this)
      throw new DOMException("The node is not a child of this node.", "NotFoundError");
    return () => this.#children.indexOf(child);
  }

  /** @param {Node} node @param {Node | null} next */
  insertBefore(node, next) {
    if (next === node) next = node.nextSibling;
    this.#splice(next ? this.#placeOf(next) : () => this.#children.length, 0, [node]);
    return node;
  }

  /** @param {Node} node */
  appendChild(node) {
    return this.insertBefore(node, null);
  }

  /** @param {Node} child */
  removeChild(child) {
    this.#splice(this.#placeOf(child), 1, []);
    return child;
  }

  /** @param {...unknown} items */
  append(...items) {
    this.#splice(() => this.#children.length, 0, items.map(nodeOf));
  }

  /** @param {...unknown} items */
  prepend(...items) {
    this.#splice(() => 0, 0, items.map(nodeOf));
  }

  /** @param {...unknown} items */
  replaceChildren(...items) {
    this.#splice(() => 0, Infinity, items.map(nodeOf));
  }

  remove() {
    this.#parent?.removeChild(this);
  }

  /** @param {string} selector @returns {Element[]} */
  querySelectorAll(selector) {
    return this.children.flatMap((child) => [
      ...(child.matches(selector) ? [child] : []),
      ...child.querySelectorAll(selector),
    ]);
  }

  /** @param {string} selector */
  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null;
  }

  /** @param {string} _type @returns {object | null} */
  [PARENT](_type) {
    return this.#parent;
  }
}
defineHandler(Node.prototype, "click");

class Text extends Node {
  nodeType = 3;
  nodeName = "#text";
  #data;

  constructor(data = "") {
    super();
    this.#data = `${data}`;
  }

  get data() {
    return this.#data;
  }

  set data(data) {
    recordMutation("characterData", this, { oldValue: this.#data });
    this.#data = `${data}`;
  }
}
for (const alias of ["nodeValue", "textContent"]) {
  Object.defineProperty(Text.prototype, alias, {
    ...Object.getOwnPropertyDescriptor(Text.prototype, "data"),
  });
}

class Element extends Node {
  nodeType = 1;
  style = {};
  /** @type {Map<string, string>} */
  #attributes = new Map();

  /** @param {string} name */
  constructor(name) {
    super();
    this.tagName = this.nodeName = name.toUpperCase();
  }

  /** @param {string} name */
  getAttribute(name) {
    return this.#attributes.get(name.toLowerCase()) ?? null;
  }

  /** @param {string} name */
  hasAttribute(name) {
    return this.#attributes.has(name.toLowerCase());
  }

  /** @param {string} name @param {unknown} value */
  setAttribute(name, value) {
    this.#recordAttribute(name);
    this.#attributes.set(name.toLowerCase(), `${value}`);
  }

  /** @param {string} name */
  removeAttribute(name) {
    if (this.hasAttribute(name)) this.#recordAttribute(name);
    this.#attributes.delete(name.toLowerCase());
  }

  /** @param {string} name */
  #recordAttribute(name) {
    recordMutation("attributes", this, {
      attributeName: name.toLowerCase(),
      oldValue: this.getAttribute(name),
    });
  }

  get classList() {
    const names = () => new Set(this.getAttribute("class")?.match(/\S+/g));
    const store = (/** @type {Set<string>} */ changed) =>
      this.setAttribute("class", [...changed].join(" "));
    const list = {
      contains: (/** @type {string} */ name) => names().has(name),
      add: (/** @type {string[]} */ ...added) => store(names().union(new Set(added))),
      remove: (/** @type {string[]} */ ...removed) => store(names().difference(new Set(removed))),
      /** @param {string} name @returns {boolean} */
      toggle(name, isWanted = !names().has(name)) {
        if (isWanted !== names().has(name)) list[isWanted ? "add" : "remove"](name);
        return isWanted;
      },
    };
    return list;
  }

  /** Knows tags, ids, classes and the descendant combinator. @param {string} selector @returns {boolean} */
  matches(selector) {
    if (/[^\w\s#.*-]/.test(selector)) throw notProvided(`the selector "${selector}"`);
    const steps = selector.trim().split(/\s+/);
    const isMatch = (steps.pop() ?? "").split(/(?=[#.])/).every((part) => {
      if (part[0] === "#") return this.getAttribute("id") === part.slice(1);
      if (part[0] === ".") return this.classList.contains(part.slice(1));
      return part === "*" || part.toUpperCase() === this.tagName;
    });
    return isMatch && (steps.length === 0 || Boolean(this.parentElement?.closest(steps.join(" "))));
  }

  /** @param {string} selector @returns {Element | null} */
  closest(selector) {
    return this.matches(selector) ? this : (this.parentElement?.closest(selector) ?? null);
  }

  get innerHTML() {
    throw notProvided("innerHTML");
  }

  /** Only text without markup. @param {string} text */
  set innerHTML(text) {
    if (/[<&]/.test(text)) throw notProvided("markup in innerHTML");
    this.textContent = text;
  }

  click() {
    this.dispatchEvent(new Event("click", { bubbles: true, cancelable: true }));
  }
}
for (const [property, name] of Object.entries({ id: "id", className: "class", title: "title" })) {
  Object.defineProperty(Element.prototype, property, {
    get() {
      return this.getAttribute(name) ?? "";
    },
    set(value) {
      this.setAttribute(name, value);
    },
  });
}
Object.defineProperty(Element.prototype, "innerText", {
  ...Object.getOwnPropertyDescriptor(Node.prototype, "textContent"),
});

class Document extends Node {
  nodeType = 9;
  nodeName = "#document";
  readyState = "loading";
  documentElement = new Element("html");
  head = new Element("head");
  body = new Element("body");

  constructor() {
    super();
    this.documentElement.append(this.head, this.body);
    this.append(this.documentElement);
  }

  /** @param {string} name */
  createElement(name) {
    return new Element(name);
  }

  /** @param {string} data */
  createTextNode(data) {
    return new Text(data);
  }

  /** @param {string} id */
  getElementById(id) {
    return this.querySelectorAll("*").find((element) => element.getAttribute("id") === id) ?? null;
  }

  /** @param {string} type */
  [PARENT](type) {
    return type === "load" ? null : window;
  }

  /** @param {string} type */
  [LISTENED](type) {
    noteListener(type);
  }
}
describeClass(Text, ["data"]);
describeClass(Element, ["tagName"]);
describeClass(Document);

module.exports = { Document, Element, HTMLElement: Element, Node, Text, document: new Document() };
