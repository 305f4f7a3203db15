// Web storage that never throws. What cannot be stored is held until the page closes.
function shelf(name) {
  const held = new Map();
  const attempt = (action, fallback) => {
    try {
      return action(window[name]);
    } catch {
      return fallback;
    }
  };
  return {
    get: (key) => JSON.parse(held.get(key) ?? attempt((store) => store.getItem(key), null)),
    set(key, value) {
      const text = JSON.stringify(value);
      held.set(key, text);
      attempt((store) => {
        store.setItem(key, text);
        held.delete(key);
      });
    },
    remove(key) {
      held.delete(key);
      attempt((store) => store.removeItem(key));
    },
    keys: (prefix) =>
      [...new Set([...held.keys(), ...attempt(Object.keys, [])])].filter((key) =>
        key.startsWith(prefix),
      ),
    isOnlyHeld: (key) => held.has(key),
  };
}

export const phone = shelf("localStorage");
export const tab = shelf("sessionStorage");
export const session = document.body.dataset;
