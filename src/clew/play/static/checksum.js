// What lets a page that holds no answers tell a right one.

/** FNV-1a over the code points, as in publishing/items.py. */
export function checksum(text) {
  let total = 0x811c9dc5;
  for (const character of text) total = Math.imul(total ^ character.codePointAt(0), 0x01000193);
  return total >>> 0;
}
