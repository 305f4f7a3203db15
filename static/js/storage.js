// Web storage that never throws. What cannot be stored stays in memory until the page closes.
function safeStorage(name) {
  const inMemory = new Map();
  const attempt = (action, fallback) => {
    try {
      return action(window[name]);
    } catch {
      return fallback;
    }
  };
  return {
    get: (key) => JSON.parse(inMemory.get(key) ?? attempt((store) => store.getItem(key), null)),
    set(key, value) {
      const text = JSON.stringify(value);
      inMemory.set(key, text);
      attempt((store) => {
        store.setItem(key, text);
        inMemory.delete(key);
      });
    },
    remove(key) {
      inMemory.delete(key);
      attempt((store) => store.removeItem(key));
    },
    keys: (prefix) =>
      [...new Set([...inMemory.keys(), ...attempt(Object.keys, [])])].filter((key) =>
        key.startsWith(prefix),
      ),
    isOnlyInMemory: (key) => inMemory.has(key),
  };
}

export const phone = safeStorage("localStorage");
export const tab = safeStorage("sessionStorage");
export const session = document.body.dataset;
