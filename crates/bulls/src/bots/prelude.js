// Runs before each bot: adds the parts of a browser that bots rely on, and returns the host's tools.
(function (write, random, logLimit) {
  "use strict";
  // Kept now, because a bot may reuse these names for globals of its own.
  const { Array, ArrayBuffer, Date, Error, JSON, Map, Object, Promise, RegExp, Set, String } = globalThis;

  function show(value, parents = []) {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return value + "n";
    if (typeof value === "function") return `[function ${value.name || "anonymous"}]`;
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Error || value instanceof RegExp || value instanceof Date) return String(value);
    if (value instanceof Promise) return "Promise";
    if (parents.includes(value)) return "[circular]";
    if (parents.length > 5) return "…";
    const inner = (item) => show(item, [...parents, value]);
    const list = (items, count, each) => {
      const shown = [];
      for (const item of items) {
        if (shown.length === 1000) return `${shown.join(", ")}, … ${count - 1000} more`;
        shown.push(each(item));
      }
      return shown.join(", ");
    };
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
      return `[${list(value, value.length, inner)}]`;
    }
    if (value instanceof Set) return `Set {${list(value, value.size, inner)}}`;
    if (value instanceof Map) {
      return `Map {${list(value, value.size, ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
    }
    const keys = Object.keys(value);
    return `{${list(keys, keys.length, (key) => `${key}: ${inner(value[key])}`)}}`;
  }

  function plain(value) {
    try {
      return typeof value === "string" ? value : show(value);
    } catch {
      return "[unprintable]";
    }
  }

  // The referee counts bytes and gives the notice. This only saves sending what it would drop.
  let logged = 0;
  function printLog(...values) {
    if (logged > logLimit) return;
    const text = values.map(plain).join(" ").slice(0, logLimit + 1).toWellFormed();
    logged += text.length + 1;
    write(text);
  }

  function log(first, ...rest) {
    if (typeof first !== "string" || rest.length === 0) return printLog(...arguments);
    const filled = first.replace(/%[sdifoOc]/g, (mark) => {
      if (rest.length === 0) return mark;
      const value = rest.shift();
      return mark === "%c" ? "" : plain(value);
    });
    printLog(filled, ...rest);
  }

  function table(rows) {
    if (typeof rows !== "object" || rows === null || Object.keys(rows).length === 0) return printLog(rows);
    printLog(Object.keys(rows).map((key) => `${key}: ${plain(rows[key])}`).join("\n"));
  }

  function structuredClone(value, copies) {
    if (typeof value !== "object" || value === null) return value;
    if (!(copies instanceof Map)) copies = new Map();
    if (copies.has(value)) return copies.get(value);
    if (ArrayBuffer.isView(value)) return value.slice();
    if (value instanceof Date) return new Date(value);
    const copy = value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {};
    copies.set(value, copy);
    const inner = (item) => structuredClone(item, copies);
    if (value instanceof Map) value.forEach((item, key) => copy.set(inner(key), inner(item)));
    else if (value instanceof Set) value.forEach((item) => copy.add(inner(item)));
    else for (const key of Object.keys(value)) copy[key] = inner(value[key]);
    return copy;
  }

  const console = { log, info: log, warn: log, error: log, debug: log, dir: log, trace: log, group: log, table };
  console.assert = (holds, ...values) => void (holds || printLog("Assertion failed:", ...values));
  for (const name of ["clear", "count", "groupCollapsed", "groupEnd", "time", "timeEnd"]) console[name] = () => {};
  Object.assign(globalThis, { printLog, console, structuredClone, alert: printLog, window: globalThis, self: globalThis });
  Math.random = random;

  let scope = {};
  let exported = () => [];

  return {
    brief: (value) => show(value).slice(0, 200).toWellFormed(),

    fewItems(value) {
      const isList = Array.isArray(value) || ArrayBuffer.isView(value);
      return isList && value.length < 100 ? [...value] : undefined;
    },

    pretendToBeNode() {
      const module = { exports: {} };
      const require = (name) => {
        throw new Error(`a bot is one file, so it cannot require ${show(name)}: paste that code in`);
      };
      Object.assign(globalThis, { module, exports: module.exports, require });
      exported = () => [module.exports, module.exports?.default];
    },

    searchIn(readers, namespace) {
      scope = readers;
      if (namespace) exported = () => [namespace, namespace.default];
    },

    // The function of that name, and what its `this` is.
    find(name) {
      for (const owner of exported()) {
        if (typeof owner?.[name] === "function") return [owner[name], owner];
      }
      return [scope[name](), undefined];
    },
  };
});
