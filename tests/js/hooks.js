// The addresses that the workbench's server gives to the two folders of scripts.

const FOLDERS = {
  "/play/": new URL("../../src/clew/play/static/", import.meta.url),
  "/scripts/": new URL("../../src/clew/web/static/scripts/", import.meta.url),
};

export function resolve(specifier, context, nextResolve) {
  for (const [prefix, folder] of Object.entries(FOLDERS)) {
    if (specifier.startsWith(prefix)) {
      const file = new URL(specifier.slice(prefix.length), folder);
      return nextResolve(file.href, context);
    }
  }
  return nextResolve(specifier, context);
}
