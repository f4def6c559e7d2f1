import { execSync } from "node:child_process";

/** The bytes of the installed package, as its tarball and as files. */
export function packageSize() {
  const cwd = new URL(".", import.meta.resolve("swath/package.json"));
  const [{ size, unpackedSize }] = JSON.parse(execSync("npm pack --dry-run --json", { cwd }));
  return { packed: size, unpacked: unpackedSize };
}
