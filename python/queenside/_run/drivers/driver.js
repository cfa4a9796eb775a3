// Goes after a solver, and calls its function of n, whose name takes the place of CALL.
import("node:fs").then((fs) => {
  const result = CALL(Number(fs.readFileSync(0, "utf8")));
  const json = (value) => JSON.stringify(value ?? null, (_, part) => (typeof part === "bigint" ? Number(part) : part));
  const isList = typeof result === "object" && result !== null && Symbol.iterator in result;
  const items = isList ? [...result] : [];
  const head = isList ? { one_object: items.length > 1 && new Set(items).size === 1 } : { value: result ?? null };
  fs.writeFileSync("result.jsonl", [head, ...items].map(json).join("\n"));
});
