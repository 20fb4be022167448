// The files of a drop, and the requests that can carry them.

const PART_BYTES = 1000;

async function within(entry) {
  if (entry.isFile) return [{ file: await new Promise((...settle) => entry.file(...settle)), path: entry.fullPath }];
  const reader = entry.createReader();
  const found = [];
  // A folder is listed a part at a time.
  for (let part; (part = await new Promise((...settle) => reader.readEntries(...settle))).length > 0;) {
    for (const child of part) if (!child.name.startsWith(".")) found.push(...(await within(child)));
  }
  return found;
}

/** Return the dropped files, and all those in dropped folders. Namesakes get their folders before their names. */
export async function dropped({ items }) {
  const reading = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => (item.webkitGetAsEntry() ? within(item.webkitGetAsEntry()) : { file: item.getAsFile(), path: "" }));
  const found = (await Promise.all(reading)).flat();
  const namesakes = Map.groupBy(found, ({ file }) => file.name);
  return found.map(({ file, path }) =>
    path && namesakes.get(file.name).length > 1 ? new File([file], path.slice(1).replaceAll("/", " - ")) : file,
  );
}

/** Share files among requests of at most `limit` bytes and `most` files, and set aside those that fit in none. */
export function batched(files, limit, most = 500) {
  const [batches, oversized] = [[], []];
  let room = 0;
  for (const file of files) {
    const size = file.size + PART_BYTES;
    if (size > limit) {
      oversized.push(file);
      continue;
    }
    if (size > room || batches.at(-1).length === most) {
      batches.push([]);
      room = limit;
    }
    batches.at(-1).push(file);
    room -= size;
  }
  return { batches, oversized };
}
