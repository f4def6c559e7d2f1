export function summarise(times) {
  const sorted = Float64Array.from(times).sort();
  const at = (share) => sorted[Math.floor(share * sorted.length)];
  return { median_ms: at(0.5), p99_ms: at(0.99) };
}
